import { describeDropped, type Executor, EXIT_LATE_RECORDS, type JobEvent } from '@millrace/core';
import { coordinate } from './coordinator/coordinator.ts';
import { onCallingThread } from './threads/calling-thread.ts';

export const NEVER_EXECUTED = 'The job was declared but never run. End the script with: await env.execute()';

/** Runs jobs on the calling thread, and tells the user directly what a launcher would otherwise pass on. */
export function scriptExecutor(): Executor {
  const unexecuted = new Set<object>();
  const tell = (message: string): void => void process.stderr.write(`${message}\n`);

  function onEvent(event: JobEvent): void {
    if (event.type === 'warning') tell(event.message);
    if (event.type !== 'finished') return;
    const dropped = describeDropped(event.result);
    if (dropped) tell(dropped);
    if (event.result.lateRecords > 0) process.exitCode ||= EXIT_LATE_RECORDS;
  }

  process.once('beforeExit', () => {
    if (unexecuted.size === 0) return;
    tell(NEVER_EXECUTED);
    process.exitCode ||= 1;
  });
  return {
    parallelism: undefined,
    execute: (plan) => coordinate(plan, { startThreads: onCallingThread(plan), onEvent }),
    once: async (setUp) => setUp(),
    setUnexecuted: (environment, isUnexecuted) => void unexecuted[isUnexecuted ? 'add' : 'delete'](environment),
  };
}
