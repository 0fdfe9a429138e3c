import { setImmediate } from 'node:timers/promises';
import type { Doorbell } from '../exchange/doorbell.ts';
import type { Subtask } from '../subtask/subtask.ts';

const EVENT_LOOP_EVERY_MS = 0.5;

/** Gives the subtasks of one thread their turns until it is stopped. With nothing to do, the thread sleeps. */
export async function runSubtasks(
  subtasks: readonly Subtask[],
  doorbell: Doorbell,
  stop: AbortSignal,
  afterWork: () => void,
): Promise<void> {
  stop.addEventListener('abort', () => doorbell.ring());
  let eventLoopDueAt = 0;
  while (!stop.aborted) {
    doorbell.reset();
    let hasWorked = false;
    for (const subtask of subtasks) hasWorked = subtask.takeTurn() || hasWorked;
    if (hasWorked) afterWork();
    if (hasWorked && performance.now() < eventLoopDueAt) {
      // Enough for a source or a sink whose promise needs no I/O.
      await new Promise((resolve) => process.nextTick(resolve));
      continue;
    }
    // Lets timers, I/O and messages in.
    await setImmediate();
    eventLoopDueAt = performance.now() + EVENT_LOOP_EVERY_MS;
    if (!hasWorked) await doorbell.wait();
  }
}
