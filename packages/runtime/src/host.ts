import { type InspectionQuery, type JobReply, type JobRequest, type RecoveryOptions, UsageError } from '@millrace/core';
import { setExecutor } from './current-executor.ts';
import { digestOfLaunch } from './digest.ts';
import { decode } from './encoded.ts';
import { type Journal, record } from './journal.ts';
import { Runner, type RunnerOptions } from './runner.ts';
import { NEVER_EXECUTED } from './script-executor.ts';
import { onWorkerThreads } from './threads/worker-threads.ts';

export interface HostOptions extends Omit<RunnerOptions, 'cancel' | 'launch'> {
  /** A module that calls `runWorker`. */
  readonly workerFile: URL;
  /** The job's script, for the workers to evaluate. */
  readonly bundleUrl: string;
  /** Passed on to the workers. */
  readonly filesDir: string;
  readonly parallelism?: number;
}

export interface JobHost {
  /** The running execution, and any later one, rejects with `JobCanceledError`. */
  cancel(): void;
  /** Settles before the event that the request leads to. A rejection's message is for users. */
  request(request: JobRequest): Promise<JobReply>;
  inspect(query: InspectionQuery): Promise<unknown>;
  /** For when the script has ended. Throws if it executed nothing, or not all that it declared. */
  assertExecuted(): void;
}

/** Makes this thread the coordinator of a job's process. Call it before importing the job's script. */
export function hostJob({ workerFile, bundleUrl, filesDir, parallelism, ...options }: HostOptions): JobHost {
  const journal: Journal = { setUps: [], executions: [] };
  const unexecuted = new Set<object>();
  const canceling = new AbortController();
  const runner = new Runner({ ...options, cancel: canceling.signal, launch: digestOfLaunch(new URL(bundleUrl)) });

  setExecutor({
    parallelism,
    execute: (plan, quit) =>
      record(journal.executions, (execution) => {
        const setup = { bundleUrl, filesDir, parallelism, journal, execution };
        return runner.execute(plan, onWorkerThreads(workerFile, setup), quit);
      }),
    once: async <T>(setUp: () => T | Promise<T>, recovery: RecoveryOptions, keeps?: boolean) =>
      decode(await record(journal.setUps, () => runner.once(setUp, recovery, keeps))) as T,
    setUnexecuted: (environment, isUnexecuted) => void unexecuted[isUnexecuted ? 'add' : 'delete'](environment),
  });
  return {
    cancel: () => canceling.abort(),
    request: (request) => runner.request(request),
    inspect: (query) => runner.inspect(query),
    assertExecuted() {
      if (unexecuted.size > 0) throw new UsageError(NEVER_EXECUTED);
      if (journal.executions.length === 0) throw new UsageError('The script ended without calling env.execute()');
    },
  };
}
