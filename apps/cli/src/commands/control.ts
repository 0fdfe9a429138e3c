// Checkpoints, savepoints and ending a job. Each waits for its result; standard output gets that alone, for scripts.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { ApiError, hasEnded, type JobState } from '@millrace/protocol/client';
import { action, badUsage, CommandError, type Result } from '../output/result.ts';
import {
  jobCommand,
  jobHelp,
  serverCommand,
  withJob,
  withServer,
  type RemoteJob,
  type RemoteOptions,
} from '../remote.ts';
import { storagePath } from '../values.ts';
import { pollMs } from '../waiting.ts';

interface StopOptions extends RemoteOptions {
  readonly drain?: boolean;
  readonly savepointDir?: string;
}

interface CancelOptions extends RemoteOptions {
  /** A folder, or true for the server's own. */
  readonly withSavepoint?: string | true;
}

const folderHelp = "where the savepoint goes (default: savepoints/ in the server's data folder)";

export function addControlCommands(program: Command): void {
  jobCommand(program, 'checkpoint', 'take a checkpoint now, and print its number').action(action(checkpoint));

  serverCommand(program, 'savepoint', 'take a savepoint and print its path, or delete one')
    .usage('<job> [dir] [options] | --dispose <path> [options]')
    .argument('[job]', jobHelp)
    .argument('[dir]', folderHelp, storagePath)
    .option('--dispose <path>', 'delete this savepoint', storagePath)
    .action(action(savepoint));

  jobCommand(program, 'stop', 'stop a job with a savepoint, and print its path')
    .option('--drain', 'first fire all windows and event-time timers, for a job that will not go on')
    .option('--savepoint-dir <dir>', folderHelp, storagePath)
    .action(action(stop));

  jobCommand(program, 'cancel', 'cancel a job')
    .option('--with-savepoint [dir]', 'first take a savepoint, and print its path', storagePath)
    .action(action(cancel));
}

function checkpoint(given: string, options: RemoteOptions): Promise<Result> {
  return withJob(given, options, async ({ client, jobId, show }) => {
    show('Taking a checkpoint');
    const checkpointId = await client.checkpoint(jobId);
    return { json: { jobId, checkpointId }, text: String(checkpointId) };
  });
}

function savepoint(
  given: string | undefined,
  directory: string | undefined,
  options: RemoteOptions & { readonly dispose?: string },
): Promise<Result> {
  const { dispose } = options;
  if (given === undefined && dispose !== undefined) {
    return withServer(options, async ({ client }) => {
      await client.disposeSavepoint(dispose);
      return { json: { disposed: dispose }, note: `Deleted the savepoint ${dispose}` };
    });
  }
  if (given === undefined || dispose !== undefined) throw badUsage('Give either a job or --dispose <path>');
  return withJob(given, options, async ({ client, jobId, show }) => {
    show('Taking a savepoint');
    const savepoint = await client.savepoint(jobId, { directory });
    return { json: { jobId, savepoint }, text: savepoint };
  });
}

function stop(given: string, options: StopOptions): Promise<Result> {
  return withJob(given, options, async (job) => {
    job.show('Stopping with a savepoint');
    const savepoint = await job.client.stop(job.jobId, { directory: options.savepointDir, drain: options.drain });
    return { ...(await awaitEnd(job, 'FINISHED', savepoint)), note: `Job ${job.jobId} has stopped` };
  });
}

function cancel(given: string, options: CancelOptions): Promise<Result> {
  const { withSavepoint } = options;
  return withJob(given, options, async (job) => {
    const { client, jobId } = job;
    job.show('Cancelling');
    const directory = withSavepoint === true ? undefined : withSavepoint;
    const savepoint = withSavepoint ? await client.savepoint(jobId, { directory, cancel: true }) : undefined;
    if (!withSavepoint) await client.cancel(jobId);
    return { ...(await awaitEnd(job, 'CANCELED', savepoint)), note: `Job ${jobId} is cancelled` };
  });
}

async function awaitEnd({ client, jobId }: RemoteJob, expected: JobState, savepoint?: string): Promise<Result> {
  for (; ; await sleep(pollMs)) {
    // No job outlives its server, and that of `run --ui` goes when its job does. So does a Flink cluster in
    // application mode, which the server in front of it then cannot reach.
    const state = await client.status(jobId).catch((error: unknown) => {
      if (error instanceof ApiError && error.status !== 502 && error.status !== 503) throw error;
      return expected;
    });
    const json = { jobId, state, savepoint };
    if (state === expected) return { json, text: savepoint };
    const kept = savepoint ? `. Its savepoint is ${savepoint}` : '';
    if (hasEnded(state)) throw new CommandError(`Job ${jobId} has ended as ${state}, not as ${expected}${kept}`, json);
  }
}
