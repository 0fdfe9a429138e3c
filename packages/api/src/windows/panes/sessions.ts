// Sessions with one gap that fire once, in event time, for accumulators that can merge in any order.
//
// Time is cut into slices as long as the gap, so all of a key's records in one slice are in one session, and a record
// costs what it does in a tumbling window. When the gap after a part's last record has passed, the part either joins
// that of the next slice, or is a whole session.

import {
  END_OF_TIME,
  type Heap,
  NO_ROW,
  NO_SPLIT,
  NO_WATERMARK,
  type Operator,
  type OperatorFactory,
  popFromHeap,
  pushToHeap,
  type StateEntry,
} from '@millrace/core';
import { RestoredTime, TIME_ENTRY } from '../../state/restored-time.ts';
import { internalEntry } from '../../state/versioning.ts';
import { NOTHING_REPLACED, WindowResults } from '../results.ts';
import type { WindowSpec } from '../spec.ts';

const PARTS = '#session parts';
export const SESSION_ENTRIES: Readonly<Record<string, StateEntry>> = { [PARTS]: internalEntry('panes'), ...TIME_ENTRY };

/** With the times of its first and last record. `first` is before its slice once it has taken earlier parts in. */
interface Part {
  first: number;
  last: number;
  accumulator: unknown;
}

interface Waiting {
  readonly key: unknown;
  readonly hash: number;
  readonly slice: number;
}

export function slicedSessionOperator({ keyOf, aggregation, fn }: WindowSpec, gap: number): OperatorFactory {
  const { first: begin, add, merge } = aggregation!;
  const sliceOf = (time: number): number => Math.floor(time / gap) * gap;

  return (context, output): Operator => {
    const { flow, reject, dropLate } = context;
    const parts = context.state.panes<Part>(PARTS);
    const results = new WindowResults(context, output, fn);
    /** The parts of the slices before `queuedUntil`, by when they were due as they were queued. It is no state. */
    const queue: Heap<Waiting> = [];
    /** Nothing happens before `due`. */
    const time = { reached: NO_WATERMARK, due: END_OF_TIME, queuedUntil: -Infinity };
    /** Inputs may be far apart in time. */
    const recentSlices = new Float64Array(context.lanes.count);
    const restored = new RestoredTime(context, () => time.reached);
    time.reached = restored.least;

    function extend(row: number, record: unknown, timestamp: number): void {
      const part = parts.borrow(row);
      part.accumulator = add(part.accumulator, record);
      if (timestamp < part.first) part.first = timestamp;
      if (timestamp > part.last) part.last = timestamp;
      parts.giveBack(row, part);
    }

    function take(record: unknown, timestamp: number): void {
      const key = keyOf(record);
      const hash = flow.keyHash;
      const slice = (recentSlices[flow.lane] = sliceOf(timestamp));
      const row = parts.find(key, hash, slice);
      if (row !== NO_ROW) return extend(row, record, timestamp);
      parts.insert(key, hash, slice, { first: timestamp, last: timestamp, accumulator: begin(record) });
      if (slice < time.queuedUntil) pushToHeap(queue, { rank: timestamp + gap - 1, value: { key, hash, slice } });
      time.due = Math.min(time.due, slice + gap - 1);
    }

    /** A record whose own gap has passed still counts if it touches an open session. */
    function takeOverdue(record: unknown, timestamp: number, reached: number): void {
      for (const slice of [sliceOf(reached + 1) - gap, sliceOf(reached + 1)]) {
        const row = parts.find(keyOf(record), flow.keyHash, slice);
        if (row !== NO_ROW && parts.peek(row).first <= timestamp + gap) return extend(row, record, timestamp);
      }
      dropLate(record, timestamp, reached);
    }

    /** What is due already is settled in the order in which it lies, which is much quicker. */
    function* open(slice: number, watermark: number): Generator<void> {
      const due: Waiting[] = [];
      for (const { key, hash, value } of parts.entriesOf(slice)) {
        if (--flow.budget < 0 && flow.mustPause()) yield;
        const rank = value.last + gap - 1;
        if (rank <= watermark) due.push({ key, hash, slice });
        else pushToHeap(queue, { rank, value: { key, hash, slice } });
      }
      time.queuedUntil = slice + gap;
      for (const waiting of due) {
        if (--flow.budget < 0 && flow.mustPause()) yield;
        const rest = settle(waiting, watermark);
        if (rest) yield* rest;
      }
    }

    function settle(waiting: Waiting, watermark: number): Iterable<void> | void {
      const { key, hash, slice } = waiting;
      const row = parts.find(key, hash, slice);
      const part = parts.read(row);
      const end = part.last + gap;
      if (end - 1 > watermark) return pushToHeap(queue, { rank: end - 1, value: waiting });
      parts.remove(row);

      const nextRow = parts.find(key, hash, slice + gap);
      if (nextRow !== NO_ROW && parts.peek(nextRow).first <= end) {
        const next = parts.read(nextRow);
        const first = Math.min(part.first, next.first);
        return parts.write(nextRow, {
          first,
          last: next.last,
          accumulator: merge!(part.accumulator, next.accumulator),
        });
      }
      const result = part.accumulator;
      return results.emit({
        key,
        hash,
        start: part.first,
        end,
        id: 0,
        result,
        timestamp: end - 1,
        watermark,
        timing: 'onTime',
        replaces: NOTHING_REPLACED,
      });
    }

    function* fireUpTo(watermark: number): Generator<void> {
      flow.split = NO_SPLIT;
      for (;;) {
        const slice = parts.paneFrom(time.queuedUntil);
        const opens = slice + gap - 1;
        while (queue.length > 0 && queue[0].rank <= watermark && queue[0].rank < opens) {
          if (--flow.budget < 0 && flow.mustPause()) yield;
          const rest = settle(popFromHeap(queue), watermark);
          if (rest) yield* rest;
        }
        time.due = Math.min(opens, queue[0]?.rank ?? END_OF_TIME);
        if (opens > watermark || slice === Infinity) break;
        yield* open(slice, watermark);
      }
      output.watermark((time.reached = watermark));
    }

    return {
      prefetch: (hashes) => parts.prefetch(hashes, recentSlices[flow.lane]),
      record(record, timestamp) {
        const reached = restored.of(flow.keyHash, time.reached);
        try {
          if (timestamp + gap - 1 > reached) take(record, timestamp);
          else takeOverdue(record, timestamp, reached);
        } catch (error) {
          reject(error, record);
        }
      },
      watermark(watermark) {
        if (watermark < time.reached) return;
        if (watermark >= time.due) return flow.drive(fireUpTo(watermark));
        output.watermark((time.reached = watermark));
      },
      restored: () => void (time.due = parts.paneFrom(-Infinity) + gap - 1),
      status: () => ({ nextEventTime: time.due }),
    };
  };
}
