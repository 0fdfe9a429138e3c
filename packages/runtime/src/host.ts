import { decodeValue, encodeValue, type JobEvent, UsageError } from '@millrace/core';
import { coordinate } from './coordinator/coordinator.ts';
import { setExecutor } from './current-executor.ts';
import { type Journal, record } from './journal.ts';
import { NEVER_EXECUTED } from './script-executor.ts';
import { onWorkerThreads } from './threads/worker-threads.ts';

export interface HostOptions {
  /** A module that calls `runWorker`. */
  readonly workerFile: URL;
  /** The job's script, for the workers to evaluate. */
  readonly bundleUrl: string;
  readonly parallelism?: number;
  readonly droppedRecordsDir?: string;
  readonly onEvent: (event: JobEvent) => void;
}

export interface JobHost {
  /** The running execution, and any later one, rejects with `JobCanceledError`. */
  cancel(): void;
  /** For when the script has ended. Throws if it executed nothing, or not all that it declared. */
  assertExecuted(): void;
}

/** Makes this thread the coordinator of a job's process. Call it before importing the job's script. */
export function hostJob({ workerFile, bundleUrl, parallelism, droppedRecordsDir, onEvent }: HostOptions): JobHost {
  const journal: Journal = { setUps: [], executions: [] };
  const unexecuted = new Set<object>();
  const canceling = new AbortController();

  setExecutor({
    parallelism,
    execute: (plan) =>
      record(journal.executions, (execution) => {
        const setup = { bundleUrl, script: process.argv[1], parallelism, journal, execution };
        return coordinate(
          { ...plan, droppedRecordsDir: plan.droppedRecordsDir ?? droppedRecordsDir },
          { startThreads: onWorkerThreads(workerFile, setup), onEvent, cancel: canceling.signal },
        );
      }),
    once: <T>(setUp: () => T | Promise<T>) =>
      record(journal.setUps, async () => encodeValue(await setUp(), 'The result of env.once')).then(
        decodeValue,
      ) as Promise<T>,
    setUnexecuted: (environment, isUnexecuted) => void unexecuted[isUnexecuted ? 'add' : 'delete'](environment),
  });
  return {
    cancel: () => canceling.abort(),
    assertExecuted() {
      if (unexecuted.size > 0) throw new UsageError(NEVER_EXECUTED);
      if (journal.executions.length === 0) throw new UsageError('The script ended without calling env.execute()');
    },
  };
}
