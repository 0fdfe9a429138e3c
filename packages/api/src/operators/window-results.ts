import { copyValue, NO_ROW, NO_SPLIT, type OperatorContext, type PaneTable } from '@millrace/core';
import { KeyIndex } from '@millrace/state';
import type { Aggregation } from '../aggregations.ts';

/** Takes one key's accumulator, which nothing else refers to. */
export type ResultHandler = (key: unknown, accumulator: unknown) => void;

/** Hands over each entry of a pane that is about to be dropped. Yields when the subtask must pause. */
export function* takePane(
  { flow }: OperatorContext,
  panes: PaneTable<unknown>,
  pane: number,
  onResult: ResultHandler,
): Generator<void> {
  flow.split = NO_SPLIT;
  for (const row of panes.rowsOf(pane)) {
    if (--flow.budget < 0 && flow.mustPause()) yield;
    onResult(panes.keyOf(row), panes.read(row));
  }
}

/** Hands over, for each key, the merger of its slices from `start` up to `end`. Yields when the subtask must pause. */
export function* mergeSlices(
  { flow, reject }: OperatorContext,
  panes: PaneTable<unknown>,
  { start, end }: { start: number; end: number },
  merge: NonNullable<Aggregation['merge']>,
  onResult: ResultHandler,
): Generator<void> {
  const keys = new KeyIndex();
  const merged: unknown[] = [];
  const firstArrivals: number[] = [];
  flow.split = NO_SPLIT;

  for (let slice = panes.paneFrom(start); slice < end; slice = panes.paneFrom(slice + 1)) {
    for (const row of panes.rowsOf(slice)) {
      if (--flow.budget < 0 && flow.mustPause()) yield;
      const part = panes.read(row);
      const arrival = panes.arrivalOf(row);
      const at = keys.find(panes.keyOf(row), panes.hashOf(row), 0);
      if (at === NO_ROW) {
        keys.insert(panes.keyOf(row), panes.hashOf(row), 0);
        merged.push(part);
        firstArrivals.push(arrival);
        continue;
      }
      try {
        // "Earlier" is by arrival, not by time, as it would be if the window had been filled record by record.
        const [earlier, later] = arrival < firstArrivals[at] ? [part, merged[at]] : [merged[at], part];
        const result = merge(earlier, later);
        // Anything but an argument may be an object that the function uses again for the next key.
        merged[at] = result === earlier ? result : copyValue(result);
        firstArrivals[at] = Math.min(arrival, firstArrivals[at]);
      } catch (error) {
        reject(error, part);
      }
    }
  }

  for (let at = 0; at < merged.length; at++) {
    if (--flow.budget < 0 && flow.mustPause()) yield;
    onResult(keys.keyOf(at), merged[at]);
  }
}
