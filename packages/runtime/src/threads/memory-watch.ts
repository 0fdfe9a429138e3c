import { freemem } from 'node:os';
import { getHeapSpaceStatistics, getHeapStatistics } from 'node:v8';
import type { Plan } from '@millrace/core';
import type { Report } from '../deployment.ts';
import type { Subtask } from '../subtask/subtask.ts';

const CHECK_EVERY_MS = 20;
const MIB = 2 ** 20;
/** The part of V8's limit that is for young objects, and so not for state. */
const YOUNG_BYTES = 48 * MIB;
/** Below this, state is not what fills a machine. */
const LARGE_BYTES = 256 * MIB;

/** Gives a function to call often. It reports, once, the operator with the most state when memory is getting short. */
export function watchMemory(plan: Plan, subtasks: readonly Subtask[], report: (report: Report) => void): () => void {
  let nextCheck = 0;
  return () => {
    if (performance.now() < nextCheck) return;
    nextCheck = performance.now() + CHECK_EVERY_MS;
    const { heap_size_limit, external_memory } = getHeapStatistics();
    const limit = Math.max(heap_size_limit - YOUNG_BYTES, heap_size_limit / 4);
    const used = getHeapSpaceStatistics()
      .filter(({ space_name }) => !space_name.startsWith('new_'))
      .reduce((sum, space) => sum + space.space_used_size, 0);
    // Growing a table takes room for the old and the new at once, so the end can come well before the limit.
    const isMachineShort = external_memory > LARGE_BYTES && external_memory > freemem();
    if (used < 0.3 * limit && !isMachineShort) return;

    const sizes = subtasks.flatMap(({ state }) =>
      Array.from(state.steps, ([node, step]) => ({ node, bytes: step.memoryBytes() })),
    );
    const total = sizes.reduce((sum, { bytes }) => sum + bytes, 0);
    // What is used may be garbage; only the state's own size tells.
    if (!(
      total > 0.4 * limit ||
      (used > 0.6 * limit && total > 0.15 * limit) ||
      (isMachineShort && total > LARGE_BYTES)
    ))
      return;
    const largest = sizes.reduce((a, b) => (b.bytes > a.bytes ? b : a));
    const room = isMachineShort
      ? 'the machine has less than that free'
      : `a thread's heap may take ${Math.round(limit / MIB)} MiB`;
    nextCheck = Infinity;
    report({
      type: 'memory-low',
      operator: plan.nodes[largest.node].name,
      message:
        `Its state takes about ${Math.round(largest.bytes / MIB)} MiB in one subtask, and ${room}. ` +
        "Let old state expire with a ttl, or use stateBackend: 'disk'.",
    });
  };
}
