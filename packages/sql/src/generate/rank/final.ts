// Emits each partition once, in order, when no more of its rows can come: at the end of its window, or of the input.

import { EventTime, TIME_ENTRY } from '@millrace/api';
import { END_OF_TIME, type KeySelector, NO_ROW, NO_SPLIT, type OperatorFactory, type StateSpec } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import { rowToExternal } from '../../values/external.ts';
import type { Row } from '../../values/row.ts';
import { type HeldPartition, newPartition, PAGES_ENTRY, type Partition, Partitions } from './partitions.ts';
import { type Ordering, resultMaker } from './results.ts';

const PARTITIONS = 'partitions';

export const FINAL_STATE: StateSpec = {
  kind: 'rows that wait in order',
  entries: { [PARTITIONS]: { scope: 'panes', kind: 'partitions', version: 1 }, ...PAGES_ENTRY, ...TIME_ENTRY },
  expires: true,
};

/** `deadlineOf` gives the watermark that closes a row's window. */
export function finalOperator(
  ordering: Ordering,
  keyOf: KeySelector,
  sql: SqlContext,
  deadlineOf?: (row: Row) => number,
): OperatorFactory<Row, Row> {
  const { top, calls, isInputUpdating } = ordering;
  return (context, output) => {
    const { flow, state } = context;
    const panes = state.panes<Partition>(PARTITIONS);
    const partitions = new Partitions(ordering, state, sql);
    const resultsOf = resultMaker(ordering, context, sql);
    const time = new EventTime(context);
    const toExternal = rowToExternal(ordering.inputFields);
    let recentPane = 0;

    function record(row: Row): void {
      const hash = flow.keyHash;
      const pane = (recentPane = deadlineOf ? deadlineOf(row) : 0);
      if (deadlineOf && pane <= time.reachedFor(hash))
        return context.dropLate(toExternal(row), pane, time.reachedFor(hash));
      const key = keyOf(row);
      const entry = panes.find(key, hash, pane);
      if (entry !== NO_ROW && partitions.isBeyond(row, panes.peek(entry))) return;
      const sorted = entry === NO_ROW ? newPartition() : panes.borrow(entry);
      const held = { sorted, key, hash };
      partitions.apply(held, row);
      // Settling takes as long as the top is, so it waits until as many rows have come.
      if (top && !isInputUpdating && sorted.size >= 2 * Math.max(top.last, sorted.topSize)) partitions.settle(held);
      if (entry === NO_ROW) panes.insert(key, hash, pane, sorted);
      else panes.giveBack(entry, sorted);
    }

    /** A plain sort needs only a page in memory at a time. */
    function* pagesOfResults(held: HeldPartition): Generator<readonly Row[], void> {
      if (top || calls.length > 0) yield resultsOf(partitions.topOf(held)).rows;
      else for (let page = 0, rows; (rows = partitions.sorted.page(held, page)); page++) yield resultsOf(rows).rows;
    }

    function* emitUpTo(watermark: number): Generator<void> {
      for (let pane; (pane = panes.paneFrom(-Infinity)) <= watermark && pane < Infinity;) {
        const { key, hash, value: sorted } = panes.takeFrom(pane);
        const held = { sorted, key, hash };
        for (const rows of pagesOfResults(held)) {
          for (const row of rows) {
            if (--flow.budget < 0 && flow.mustPause()) yield;
            flow.split = NO_SPLIT;
            output.record(row, deadlineOf ? pane : NaN);
          }
        }
        partitions.sorted.truncate(held, 0);
      }
      if (flow.isPaused) yield;
      output.watermark(watermark);
    }

    const prefetch = (hashes: Int32Array): ReturnType<typeof panes.prefetch> => panes.prefetch(hashes, recentPane);
    if (!deadlineOf) return { record, prefetch, watermark() {}, finish: () => flow.drive(emitUpTo(END_OF_TIME)) };
    return {
      record,
      prefetch,
      status: () => ({ nextEventTime: panes.paneFrom(-Infinity) }),
      watermark: time.onWatermark((watermark) => {
        if (watermark < panes.paneFrom(-Infinity)) output.watermark(watermark);
        else flow.drive(emitUpTo(watermark));
      }),
    };
  };
}
