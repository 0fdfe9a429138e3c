// When a job's lack of output calls for an explanation.

import { isBatch } from '../jobs/is-batch.ts';
import { type History, latest, observedMs, openedAt } from './history.ts';
import { instancesOf, recordsIn, totalOf } from './steps.ts';

const PATIENCE_MS = 10_000;
/** It has probably had output before, and may just be in a lull. */
const RESTORED_PATIENCE_MS = 300_000;

/** Whether no record has reached any sink, though there has been time for one. */
export function lacksOutput(history: History): boolean {
  const { graph, state, isRestored } = history;
  const sample = latest(history);
  if (graph.steps.some((step) => step.kind === 'sink' && totalOf(sample, step, recordsIn) > 0)) return false;
  const subtasks = sample.vertices.flat();
  if (state === 'FINISHED') return !isRestored && subtasks.every((subtask) => subtask.state === 'FINISHED');
  // Its results come at the end.
  if (isBatch(graph)) return false;
  const runningMs = Math.min(observedMs(history), sample.time - openedAt(history));
  return state === 'RUNNING' && runningMs >= (isRestored ? RESTORED_PATIENCE_MS : PATIENCE_MS);
}

/** Whether results are on their way: in a window, behind a timer or in a call. */
export function hasResultsToCome(history: History): boolean {
  return (
    history.state !== 'FINISHED' &&
    instancesOf(latest(history), history.graph.steps).some(
      ({ own }) => (own.nextEventTime ?? own.nextProcessingTime ?? own.waiting) !== undefined,
    )
  );
}
