import { setImmediate } from 'node:timers/promises';
import type { Doorbell } from '../exchange/doorbell.ts';
import type { Subtask } from '../subtask/subtask.ts';

/** Gives the subtasks of one thread their turns until it is stopped. With nothing to do, the thread sleeps. */
export async function runSubtasks(
  subtasks: readonly Subtask[],
  doorbell: Doorbell,
  stop: AbortSignal,
  afterWork: () => void,
): Promise<void> {
  stop.addEventListener('abort', () => doorbell.ring());
  while (!stop.aborted) {
    doorbell.reset();
    let hasWorked = false;
    for (const subtask of subtasks) hasWorked = subtask.takeTurn() || hasWorked;
    if (hasWorked) afterWork();
    // Lets timers, I/O and messages in.
    await setImmediate();
    if (!hasWorked) await doorbell.wait();
  }
}
