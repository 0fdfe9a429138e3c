// Tumbling and sliding windows. A window fires once, when time reaches its last moment, and its state is then freed.
// A record is late if every window that covers it has fired. There are no timers per key: the earliest pane tells
// which window is next, so windows without records cost nothing.

import {
  copyValue,
  END_OF_TIME,
  type KeySelector,
  type LikelyKeys,
  NO_SPLIT,
  NO_WATERMARK,
  type PaneEntry,
  type PaneTable,
  type Operator,
  type OperatorFactory,
  refusePromise,
} from '@millrace/core';
import type { Aggregation } from '../aggregations.ts';
import type { Window, WindowAssigner } from '../windows.ts';
import { paneFolder } from './window-folding.ts';
import { WindowGrid } from './window-grid.ts';
import { inSlices, mergeSlices, type Slice } from './window-slices.ts';

export interface WindowSpec {
  readonly assigner: WindowAssigner;
  readonly keyOf: KeySelector;
  readonly aggregation: Aggregation;
  readonly finish?: (accumulator: unknown, window: Window<unknown>) => unknown;
}

export function windowOperator({ assigner, keyOf, aggregation, finish }: WindowSpec): OperatorFactory {
  const grid = new WindowGrid(assigner, aggregation.merge !== undefined);
  const isEventTime = assigner.time === 'event';

  return (context, output): Operator => {
    const { flow } = context;
    const panes = context.state.panes<unknown>('panes');
    const merged = context.state.scratch<Slice>();
    const arrivals = { count: 0 };
    /** `due` is the last moment of the next window to fire. */
    const time = { reached: NO_WATERMARK, due: END_OF_TIME, recentPane: 0 };
    const fold = paneFolder(
      context,
      panes,
      keyOf,
      grid.isSliced ? inSlices(aggregation, arrivals) : aggregation,
      (pane) => {
        time.recentPane = pane;
        time.due = Math.min(time.due, grid.lastMoment(grid.nextWindowOf(pane, time.reached)));
        if (!isEventTime) context.wakeAt(time.due + 1);
      },
    );

    function record(record: unknown, timestamp: number): void {
      const last = grid.startAtOrBefore(timestamp);
      // Windows count if they end after the record, and have not fired.
      const room = grid.lastMoment(last) - Math.max(timestamp, time.reached + 1);
      if (room >= 0) {
        if (grid.isSliced) fold(record, grid.sliceOf(timestamp), 1, 0);
        else fold(record, last, Math.floor(room / grid.slide) + 1, grid.slide);
      } else if (timestamp <= time.reached) {
        context.dropLate(record, timestamp, time.reached);
      }
    }

    function emit(key: unknown, accumulator: unknown, start: number): void {
      let result = accumulator;
      try {
        if (finish) result = refusePromise(finish(accumulator, { key: copyValue(key), start, end: start + grid.size }));
      } catch (error) {
        return context.reject(error, accumulator);
      }
      output.record(result, isEventTime ? grid.lastMoment(start) : NaN);
    }

    function* fire(start: number): Generator<void> {
      flow.split = NO_SPLIT;
      if (grid.isSliced)
        yield* mergeSlices(context, aggregation, panes as PaneTable<Slice>, start, start + grid.size, merged);
      const entries: Iterable<PaneEntry<unknown>> = grid.isSliced ? merged.entriesOf(0) : panes.entriesOf(start);
      for (const { key, value } of entries) {
        if (--flow.budget < 0 && flow.mustPause()) yield;
        emit(key, grid.isSliced ? (value as Slice).accumulator : value, start);
      }
      merged.dropPane(0);
    }

    function* fireUpTo(limit: number): Generator<void> {
      while (time.due <= limit && time.due < END_OF_TIME) {
        const start = time.due + 1 - grid.size;
        yield* fire(start);
        let earliest;
        while ((earliest = panes.paneFrom(-Infinity)) < start + grid.slide) panes.dropPane(earliest);
        time.due = grid.lastMoment(grid.nextWindowOf(earliest, time.due));
      }
      time.reached = Math.max(time.reached, limit);
      if (isEventTime) output.watermark(limit);
      else if (time.due < END_OF_TIME) context.wakeAt(time.due + 1);
    }

    const prefetch = (hashes: Int32Array): LikelyKeys => panes.prefetch(hashes, time.recentPane);
    if (!isEventTime) {
      return {
        prefetch,
        // The clock may be set back; a record must still find an open window.
        record: (value) => record(value, Math.max(flow.now, time.reached + 1)),
        watermark: () => {},
        wake: () => flow.drive(fireUpTo(flow.now - 1)),
        // Flink drops the windows that are open when the input ends. Here no record goes unaccounted for.
        finish: () => flow.drive(fireUpTo(END_OF_TIME)),
      };
    }
    return {
      prefetch,
      record,
      watermark(watermark) {
        if (watermark >= time.due) return flow.drive(fireUpTo(watermark));
        time.reached = watermark;
        output.watermark(watermark);
      },
    };
  };
}
