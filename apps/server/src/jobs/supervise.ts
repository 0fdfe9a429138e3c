import type { Readable } from 'node:stream';
import { describeDropped, toFailure, type JobEvent } from '@millrace/core';
import { launchJob, type JobOutcome, type JobProcess, type LaunchOptions } from '@millrace/launcher';
import type { OutputStream } from '@millrace/protocol';
import type { Job } from './job.ts';

export interface Launch extends Pick<LaunchOptions, 'bundle' | 'cwd' | 'args' | 'parallelism'> {
  readonly name?: string;
  /** For a job that the server only shows: the program that runs it keeps its folders, events and output. */
  readonly owner?: Pick<LaunchOptions, 'workDir' | 'droppedRecordsDir' | 'stdio' | 'onEvent'>;
}

export type Supervised = Pick<JobProcess, 'outcome' | 'cancel'>;

/** Starts a job's process, and keeps `job` and its files up with it. The outcome comes once all output is stored. */
export function supervise(job: Job, launch: Launch): Supervised {
  const { bundle, cwd, args, parallelism, owner } = launch;
  const { workDir, droppedRecordsDir } = owner ?? job.folder;
  const { output } = job.folder;
  let child: JobProcess | undefined;

  function cancel(): void {
    if (job.beginCancel()) child?.cancel();
  }

  function warn(message: string): void {
    job.apply({ type: 'warning', message });
    // The job's details have the warning even if the disk cannot take it.
    output.stderr.append(Buffer.from(`${message}\n`)).catch(() => {});
  }

  function onEvent(event: JobEvent): void {
    if (event.type === 'warning') warn(event.message);
    else job.apply(event);
    const dropped = event.type === 'finished' ? describeDropped(event.result) : undefined;
    if (dropped !== undefined) warn(dropped);
    owner?.onEvent(event);
  }

  async function store(name: OutputStream, stream: Readable): Promise<void> {
    const log = output[name];
    // Whoever reads the copy may go, as `head` does.
    const copy = owner?.stdio === 'inherit' ? process[name].on('error', cancel) : undefined;
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      const wasWhole = log.deletedBytes === 0;
      await log.append(chunk);
      if (wasWhole && log.deletedBytes > 0) warn(`The job's ${name} has outgrown its limit: the oldest is deleted.`);
      if (copy) await new Promise((written) => copy.write(chunk, written));
    }
  }

  async function run(): Promise<JobOutcome> {
    child = launchJob({ bundle, cwd, args, parallelism, workDir, droppedRecordsDir, stdio: 'pipe', onEvent });
    try {
      await Promise.all([store('stdout', child.stdout!), store('stderr', child.stderr!)]);
    } catch (error) {
      child.cancel();
      throw new Error(`The job's output could not be written: ${toFailure(error).message}`, { cause: error });
    } finally {
      await child.outcome;
      await Promise.all([output.stdout.close(), output.stderr.close()]);
    }
    return child.outcome;
  }

  return {
    outcome: run()
      .catch((error: unknown): JobOutcome => ({ state: 'FAILED', failure: toFailure(error) }))
      .then((outcome) => {
        job.end(outcome);
        return outcome;
      }),
    cancel,
  };
}
