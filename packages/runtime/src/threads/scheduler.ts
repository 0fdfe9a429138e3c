import { setImmediate } from 'node:timers/promises';
import type { Doorbell } from '../exchange/doorbell.ts';
import type { Subtask } from '../subtask/subtask.ts';

const EVENT_LOOP_EVERY_MS = 0.5;
/**
 * A subtask in full flow takes turns in a row, for its share of this time. Its state then stays in the processor's
 * cache, from which the other subtasks' records would push it.
 */
const ROUND_MS = 8;

/** Gives the subtasks of one thread their turns until it is stopped. With nothing to do, the thread sleeps. */
export async function runSubtasks(
  subtasks: readonly Subtask[],
  doorbell: Doorbell,
  stop: AbortSignal,
  afterWork: () => void,
): Promise<void> {
  stop.addEventListener('abort', () => doorbell.ring());
  const shareMs = ROUND_MS / subtasks.length;
  let eventLoopDueAt = 0;
  let wasSaturated = false;

  /** Lets timers, I/O and messages in. */
  async function runEventLoop(): Promise<void> {
    await setImmediate();
    eventLoopDueAt = performance.now() + EVENT_LOOP_EVERY_MS;
  }

  function betweenTurns(): Promise<void> {
    if (performance.now() >= eventLoopDueAt) return runEventLoop();
    // Enough for a source or a sink whose promise needs no I/O.
    return new Promise((resolve) => process.nextTick(resolve));
  }

  while (!stop.aborted) {
    doorbell.reset();
    let [hasWorked, isSaturated] = [false, false];
    for (const subtask of subtasks) {
      const shareEndsAt = performance.now() + shareMs;
      subtask.isThreadSaturated = wasSaturated;
      while (subtask.takeTurn()) {
        hasWorked = true;
        isSaturated ||= subtask.isInFullFlow;
        if (!subtask.isInFullFlow || performance.now() >= shareEndsAt) break;
        await betweenTurns();
        if (stop.aborted) return;
      }
    }
    if (hasWorked) afterWork();
    await (hasWorked ? betweenTurns() : runEventLoop());
    // What has lingered needs one more round.
    if (!hasWorked && !wasSaturated) await doorbell.wait();
    wasSaturated = isSaturated;
  }
}
