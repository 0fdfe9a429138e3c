import { UsageError, type JobEvent } from '@millrace/core';
import { hostJob } from '@millrace/runtime';
import { engineFiles } from '../engine-files.ts';
import type { StartRequest } from '../messages.ts';
import { endProcess, failProcess, report } from './process-end.ts';

/** How long open handles may keep the process once a script that awaited its job has run its last line. */
const lingerMs = 1000;
/** The same for a script that did not await it at the top level, as with `main()`: it may well have more to do. */
const unawaitedLingerMs = 10_000;

export interface RunningScript {
  cancel(): void;
}

/** Runs the job's script, and ends the process when the script is done. */
export function runScript({ bundleUrl, parallelism, droppedRecordsDir }: StartRequest): RunningScript {
  let evaluated = false;
  let started = 0;
  let running = 0;
  let canceled = false;
  let linger: NodeJS.Timeout | undefined;

  const host = hostJob({ workerFile: engineFiles.worker, bundleUrl, parallelism, droppedRecordsDir, onEvent });

  function onEvent(event: JobEvent): void {
    report({ type: 'event', event });
    if (event.type === 'sample' || event.type === 'warning') return;
    clearTimeout(linger);
    if (event.type === 'started') {
      started++;
      running++;
    } else {
      running = Math.max(0, running - 1);
      if (running === 0 && evaluated) after(canceled ? lingerMs : unawaitedLingerMs, abandon);
    }
  }

  function onEvaluated(): void {
    evaluated = true;
    if (running > 0) return;
    if (started > 0) after(lingerMs, finish);
    else after(unawaitedLingerMs, () => warn('The script has not called env.execute() yet, so no job is running'));
  }

  function after(ms: number, action: () => void): void {
    linger = setTimeout(action, ms).unref();
  }

  function abandon(): void {
    if (!canceled) warn('The job has ended, so its script is stopped. Await at the top level what must finish first');
    finish();
  }

  function finish(): void {
    try {
      if (!evaluated) throw new UsageError('The script awaits a promise that never settles');
      host.assertExecuted();
      void endProcess();
    } catch (error) {
      failProcess(error);
    }
  }

  process.once('beforeExit', finish);
  import(bundleUrl).then(onEvaluated, failProcess);

  return {
    cancel() {
      canceled = true;
      host.cancel();
      if (running === 0) void endProcess();
    },
  };
}

function warn(message: string): void {
  report({ type: 'event', event: { type: 'warning', message } });
}
