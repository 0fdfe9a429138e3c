// Whoever runs subtasks evaluates the job's script again, since closures cannot be sent to it. The journal answers each
// `once` and each earlier `execute`, up to the execution that it is to serve.

import { type JobResult, type Plan, UsageError } from '@millrace/core';
import { setExecutor } from '../current-executor.ts';
import { decode } from '../encoded.ts';
import { replay } from '../journal.ts';
import type { WorkerSetup } from './worker-threads.ts';

export interface Evaluator {
  readonly serve: (plan: Plan) => Promise<JobResult>;
  readonly fail: (error: unknown) => void;
  /** Told of every call of `execute`. */
  readonly onExecute?: (quit: AbortSignal | undefined) => void;
  /** In place of waiting for ever, for a call that the journal does not have. */
  readonly onNewCall?: () => Promise<never>;
}

/** Settles when the script has run its last line. */
export async function evaluateAgain(
  { bundleUrl, parallelism, journal, execution }: Omit<WorkerSetup, 'filesDir'>,
  { serve, fail, onExecute, onNewCall }: Evaluator,
): Promise<void> {
  const unmute = muteOutput();
  let setUpCount = 0;
  let executionCount = 0;
  const answer: typeof replay = (outcome) => (!outcome && onNewCall ? onNewCall() : replay(outcome));

  process.on('uncaughtException', fail);
  // In a worker this would end only the thread, and leave no trace of who called it.
  process.exit = (code) => {
    const error = new UsageError(`The job called process.exit(${code ?? ''})`);
    fail(error);
    throw error;
  };
  setExecutor({
    parallelism,
    setUnexecuted: () => {},
    once: <T>() => answer(journal.setUps[setUpCount++]).then(decode) as Promise<T>,
    execute(plan, quit) {
      onExecute?.(quit);
      if (executionCount++ !== execution) return answer(journal.executions[executionCount - 1]);
      unmute();
      return serve(plan);
    },
  });
  await import(bundleUrl).catch(fail);
}

/** What the script prints at its top level has appeared once already. */
function muteOutput(): () => void {
  const streams = [process.stdout, process.stderr];
  for (const stream of streams) {
    stream.write = (...args: unknown[]) => {
      const done = args.at(-1);
      if (typeof done === 'function') process.nextTick(done);
      return true;
    };
  }
  return () => streams.forEach((stream) => Reflect.deleteProperty(stream, 'write'));
}
