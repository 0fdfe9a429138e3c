import { keyGroupsOfSubtask, type StateEntry } from '@millrace/core';
import type { RestoredState } from '../deployment.ts';
import type { Encoded } from '../encoded.ts';
import type { FoundStep } from './restore-plan.ts';

/** One subtask's share of an operator's stored state, whatever parallelism that was stored at. */
export function shareOf(step: FoundStep, subtask: number, parallelism: number, keyGroups: number): RestoredState {
  const own = keyGroupsOfSubtask(subtask, keyGroups, parallelism);
  const entries = Object.entries(step.entries).map(([name, { scope, version }]) => {
    const bySubtask = step.subtasks.map(({ items }) => (Object.hasOwn(items, name) ? items[name] : []));
    return [name, { version, items: shareOfItems(scope, bySubtask, subtask, parallelism) }] as const;
  });
  return {
    origin: step.origin,
    entries: new Map(entries),
    logs: step.subtasks
      .filter(({ keyGroups: { first, end } }) => first < own.end && end > own.first)
      .map(({ keyGroups, files }) => ({ keyGroups, files: files.map((file) => file.name) })),
  };
}

function shareOfItems(
  scope: StateEntry['scope'],
  bySubtask: readonly (readonly Encoded[])[],
  subtask: number,
  parallelism: number,
): readonly Encoded[] {
  if (scope === 'union') return bySubtask.flat();
  if (scope === 'broadcast' || bySubtask.length === parallelism) return bySubtask[subtask % bySubtask.length];
  const all = bySubtask.flat();
  const boundary = (subtask: number): number => Math.ceil((subtask * all.length) / parallelism);
  return all.slice(boundary(subtask), boundary(subtask + 1));
}
