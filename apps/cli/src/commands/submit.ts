// The commands that send a job's code to a server.

import { Option, type Command } from 'commander';
import { bundleJob } from '@millrace/launcher';
import type { DryRun, JobDetails, Submitted, UpgradeRequest } from '@millrace/protocol/client';
import { resultOfDryRun } from '../dry-run.ts';
import { exitCodes } from '../exit-codes.ts';
import { clusterPath, flinkOption } from '../flink/options.ts';
import { addJobFile, fromSavepointOption, type JobOptions } from '../options.ts';
import { action, badUsage, print, type Result } from '../output/result.ts';
import {
  jobCommand,
  jobPage,
  serverCommand,
  withJob,
  withServer,
  type RemoteJob,
  type RemoteOptions,
} from '../remote.ts';
import { byteSize } from '../values.ts';
import { awaitChange, awaitFinish, awaitSound } from '../waiting.ts';
import { resultOfChange, saveTimeoutOption, type ChangeOptions } from './change.ts';

interface UpgradeOptions extends JobOptions, RemoteOptions, ChangeOptions {
  readonly memoryLimit?: number;
}

interface SubmitOptions extends UpgradeOptions {
  readonly name?: string;
  readonly upgrade?: boolean;
  readonly allowDuplicateName?: boolean;
  readonly wait?: boolean;
  readonly attach?: boolean;
  readonly flink?: string;
  readonly checkpointDir?: string;
}

export function addSubmitCommands(program: Command): void {
  const withCode = (command: Command): Command =>
    addJobFile(command)
      .option(
        '--memory-limit <size>',
        "the most memory that it may use, such as 2GiB (default: the server's)",
        byteSize,
      )
      .addOption(saveTimeoutOption);

  withCode(serverCommand(program, 'submit', 'bundle a job with its imports and hand it to a server'))
    .usage('<file> [options] [-- args]')
    .addOption(fromSavepointOption)
    .option('--name <text>', 'a name in place of the one that the job gives itself')
    .option('--upgrade', 'upgrade the job of that name, if there is one and it differs; implies --wait')
    .addOption(new Option('--allow-duplicate-name', 'run it beside a job of the same name').conflicts('upgrade'))
    .option('--wait', 'wait until it has run for two seconds and completed a checkpoint, or has finished')
    .option('--attach', 'wait until it has ended, and exit as `run` would')
    .addOption(flinkOption)
    .option('--checkpoint-dir <dir>', "with --flink: where checkpoints go (default: the cluster's)", clusterPath)
    .action(action(submit));

  withCode(jobCommand(program, 'upgrade', "run new code on a job's state, and go back if it fails"))
    .usage('<job> <file> [options] [-- args]')
    .action(action(upgrade));
}

async function submit(file: string, args: string[], options: SubmitOptions): Promise<Result> {
  const { flink } = options;
  if (flink !== undefined) return (await import('../flink/submit.ts')).submitFile(file, args, { ...options, flink });
  if (options.checkpointDir !== undefined)
    throw badUsage('A server keeps the checkpoints itself, so --checkpoint-dir needs --flink');
  const { name, upgrade, allowDuplicateName, fromSavepoint: savepointPath } = options;
  return withServer(options, async (remote) => {
    const body = { ...(await requestOf(file, args, options)), name, upgrade, allowDuplicateName, savepointPath };
    const reply: Submitted | DryRun = await remote.client.call('POST /jobs', { body });
    if (!('jobid' in reply)) return resultOfDryRun(reply);
    const { jobid: jobId, outcome = 'submitted', 'request-id': triggerId } = reply;
    const job = { ...remote, jobId };
    const dashboard = jobPage(remote.url, jobId);
    // At once, so that a script has the id even if the wait fails.
    print({ text: jobId, note: `Dashboard: ${dashboard}` }, options);

    const change = triggerId === undefined ? undefined : await awaitChange(job, triggerId);
    const details = await waitAsAsked(job, outcome, options);
    const { note, exitCode } = details ? verdictOn(details) : {};
    const done = outcome === 'unchanged' ? 'The job has this code and these settings already.' : change?.message;
    return {
      json: { jobId, outcome, dashboard, state: details?.state, ...change },
      note: [done, note].filter(Boolean).join('\n') || undefined,
      exitCode,
    };
  });
}

function waitAsAsked(
  job: RemoteJob,
  outcome: Submitted['outcome'],
  options: SubmitOptions,
): Promise<JobDetails> | undefined {
  if (options.attach) return awaitFinish(job);
  // The server has put an upgrade on trial itself.
  if (outcome === 'upgrading') return job.client.job(job.jobId);
  return options.wait || options.upgrade ? awaitSound(job, outcome === 'submitted') : undefined;
}

export function verdictOn({ jid, name, state, 'dropped-records': dropped }: JobDetails): Result {
  const late = dropped?.late ?? 0;
  const note = `"${name}" is ${state}`;
  if (state === 'FAILED' || state === 'CANCELED' || state === 'RESTARTING') return { note, exitCode: exitCodes.failed };
  if (state !== 'FINISHED' || late === 0) return { note };
  return {
    note: `${note}, but dropped late records: ${late}. See: millrace doctor ${jid}`,
    exitCode: exitCodes.lateRecords,
  };
}

function upgrade(given: string, file: string, args: string[], options: UpgradeOptions): Promise<Result> {
  return withJob(given, options, async (job) => {
    const body = await requestOf(file, args, options);
    job.show('Checking the code against the state');
    const reply = await job.client.call('POST /jobs/:jobId/upgrade', { params: { jobId: job.jobId }, body });
    return 'request-id' in reply ? resultOfChange(job, reply) : resultOfDryRun(reply);
  });
}

async function requestOf(file: string, args: string[], options: UpgradeOptions): Promise<UpgradeRequest> {
  const { parallelism, checkpointInterval, stateBackend, allowNonRestoredState, memoryLimit, dryRun } = options;
  const { code: bundle, files } = await bundleJob({ file, paths: options.file });
  return {
    ...{ bundle, files, parallelism, checkpointInterval, stateBackend, allowNonRestoredState, memoryLimit, dryRun },
    cwd: process.cwd(),
    // An upgrade keeps the arguments unless it is given some, or a bare `--`.
    args: args.length > 0 || process.argv.includes('--') ? args : undefined,
    timeout: options.saveTimeout,
  };
}
