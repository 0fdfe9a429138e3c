import {
  describeDropped,
  describeFailure,
  type Executor,
  EXIT_LATE_RECORDS,
  formatDuration,
  type JobEvent,
} from '@millrace/core';
import { digestOfLaunch } from './digest.ts';
import { decode } from './encoded.ts';
import { type LastExecutions, Runner, type RunnerOptions } from './runner.ts';
import { onCallingThread } from './threads/calling-thread.ts';

export const NEVER_EXECUTED = 'The job was declared but never run. End the script with: await env.execute()';

const unexecuted = new Set<object>();
const lastExecutions: LastExecutions = new Map();
let launch: string | undefined;

/** Runs one environment's jobs on the calling thread. */
export function callingThreadExecutor(options: RunnerOptions): Executor & Pick<Runner, 'request'> {
  const runner = new Runner({ ...options, releasesFolders: true });
  return {
    parallelism: undefined,
    execute: (plan, quit) => runner.execute(plan, onCallingThread(plan), quit),
    once: async <T>(setUp: () => T | Promise<T>, recovery: Parameters<Runner['once']>[1], keeps?: boolean) =>
      decode(await runner.once(setUp, recovery, keeps)) as T,
    setUnexecuted: () => {},
    request: (request) => runner.request(request),
  };
}

/** The same for a plain script, which tells the user directly what a launcher would otherwise pass on. */
export function scriptExecutor(): Executor {
  process.off('beforeExit', checkExecuted).once('beforeExit', checkExecuted);
  return {
    ...callingThreadExecutor({ onEvent, lastExecutions, launch: (launch ??= digestOfLaunch(process.argv[1])) }),
    setUnexecuted: (environment, isUnexecuted) => void unexecuted[isUnexecuted ? 'add' : 'delete'](environment),
  };
}

function tell(message: string): void {
  process.stderr.write(`${message}\n`);
}

function checkExecuted(): void {
  if (unexecuted.size === 0) return;
  tell(NEVER_EXECUTED);
  process.exitCode ||= 1;
}

function onEvent(event: JobEvent): void {
  if (event.type === 'warning') tell(event.message);
  if (event.type === 'restarting')
    tell(`${describeFailure(event.failure)}\nRestarting in ${formatDuration(event.delayMs)}.`);
  if (event.type !== 'finished') return;
  if (event.result.hadFinished)
    return tell('The checkpoint folder shows that this job has finished already. Nothing was run.');
  const dropped = describeDropped(event.result);
  if (dropped) tell(dropped);
  if (event.result.lateRecords > 0) process.exitCode ||= EXIT_LATE_RECORDS;
}
