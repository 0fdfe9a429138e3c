import { describeDropped, type JobLanguage, toFailure } from '@millrace/core';
import {
  launchJob,
  type JobOutcome,
  type JobProcess,
  type LaunchOptions,
  type LocatedJobEvent,
} from '@millrace/launcher';
import type { OutputStream } from '@millrace/protocol';
import type { StoredCode } from '../storage/job-record.ts';
import type { Job } from './job.ts';
import { logEvent } from './log-event.ts';

export type Supervised = Pick<JobProcess, 'outcome' | 'request' | 'inspect' | 'push' | 'suspend' | 'cancel'> &
  Partial<Pick<JobProcess, 'pid'>>;

/**
 * Starts a job's process, and keeps `job` and its files up with it. The outcome comes once all output is stored.
 * With `stdio: 'inherit'` the output is copied to ours.
 */
export function supervise(job: Job, launch: LaunchOptions): Supervised {
  const {
    folder: { output },
    diversion,
  } = job;
  job.diversion = undefined;
  const child = launchJob({ ...launch, stdio: 'pipe', onEvent });
  let language: JobLanguage | undefined;
  // The job has no events before it has its bundle, and fails by itself if that does not come.
  Promise.resolve(launch.bundle).then(
    (bundle: StoredCode) => (language = bundle.sql && 'sql'),
    () => {},
  );

  function endProcess(): void {
    diversion?.release();
    child.cancel();
  }

  function cancel(): void {
    job.beginCancel();
    endProcess();
  }

  function onEvent(event: LocatedJobEvent): void {
    if (event.type === 'warning') warn(job, event.message);
    else note(job, event);
    const dropped = event.type === 'finished' ? describeDropped(event.result, language) : undefined;
    if (dropped !== undefined) warn(job, dropped);
    launch.onEvent(event);
  }

  async function store(name: OutputStream, stream: AsyncIterable<Buffer>): Promise<void> {
    const log = output[name];
    // Whoever reads the copy may go, as `head` does.
    const copy = launch.stdio === 'inherit' ? process[name].on('error', cancel) : undefined;
    await log.endLine();
    for await (const chunk of stream) {
      const wasWhole = log.deletedBytes === 0;
      await log.append(chunk);
      if (wasWhole && log.deletedBytes > 0) {
        warn(job, `The job's ${name} has outgrown its limit: the oldest is deleted.`);
      }
      if (copy) await new Promise((written) => copy.write(chunk, written));
    }
  }

  async function run(): Promise<JobOutcome> {
    try {
      const stdout = diversion?.filter(child.stdout!) ?? child.stdout!;
      await Promise.all([store('stdout', stdout), store('stderr', child.stderr!)]);
    } catch (error) {
      endProcess();
      throw new Error(`The job's output could not be written: ${toFailure(error).message}`, { cause: error });
    } finally {
      await child.outcome;
      await Promise.all([output.stdout.close(), output.stderr.close()]);
    }
    return child.outcome;
  }

  return {
    outcome: run().catch((error: unknown): JobOutcome => ({ state: 'FAILED', failure: toFailure(error) })),
    cancel: endProcess,
    request: (request) => child.request(request),
    inspect: (query) => child.inspect(query),
    push: (input, push) => child.push(input, push),
    suspend: () => child.suspend(),
    get pid() {
      return child.pid;
    },
  };
}

function note(job: Job, event: LocatedJobEvent): void {
  job.apply(event);
  logEvent(job.folder.log, event);
}

export function warn(job: Job, message: string): void {
  note(job, { type: 'warning', message });
  // The job's details have the warning even if the disk cannot take it.
  job.folder.output.stderr.append(Buffer.from(`${message}\n`)).catch(() => {});
}
