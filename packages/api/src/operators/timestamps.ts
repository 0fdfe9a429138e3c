// Gives records their event time, and makes watermarks: one per lane, of which the least goes downstream. A watermark
// follows the very record that advances it, so which records are late does not depend on batch sizes or on speed.

import { inspect } from 'node:util';
import { END_OF_TIME, type Operator, type OperatorFactory, refusePromise, WatermarkMerger } from '@millrace/core';
import { ClockGuard } from './clock-guard.ts';

export interface TimestampSpec {
  readonly timestampOf: (record: unknown) => unknown;
  /** Infinity for none, which holds the watermark until the input ends. */
  readonly outOfOrderness: number;
  readonly idleTimeout: number | undefined;
}

/** The range of a `Date`. */
const MAX_TIMESTAMP = 8.64e15;

/** Quiet is counted in ticks, which do not come under backpressure or while the thread is held up. */
const TICKS_PER_IDLE_TIMEOUT = 10;

export function timestampOperator({ timestampOf, outOfOrderness, idleTimeout }: TimestampSpec): OperatorFactory {
  return (context, output): Operator => {
    const { flow, timeReport, reject } = context;
    const { record: emit, watermark: emitWatermark } = output;
    const bound = context.lanes.areOrdered ? outOfOrderness : Infinity;
    const merger = new WatermarkMerger(context.lanes.count);
    const lanes = Array.from({ length: context.lanes.count }, () => ({
      quietTicks: 0,
      guard: new ClockGuard(outOfOrderness),
    }));
    const newest = context.lanes.newTimes();
    let hasWarned = false;

    function publish(hasAdvanced: boolean): void {
      timeReport.laggingLane = merger.laggard;
      if (!hasAdvanced) return;
      timeReport.watermark = merger.watermark;
      emitWatermark(merger.watermark);
    }

    function changeLanes(change: () => boolean): void {
      const wasIdle = merger.isIdle;
      publish(change());
      if (merger.isIdle !== wasIdle) output.idle(merger.isIdle);
    }

    function noteAhead(timestamp: number): void {
      timeReport.strayTimestamps = lanes.reduce((sum, lane) => sum + lane.guard.strays, 0);
      if (hasWarned) return;
      hasWarned = true;
      context.warn(
        `The timestamp ${new Date(timestamp).toISOString()} is ahead of the clock. The record is kept, ` +
          'and moves no watermark unless its split stays ahead.',
      );
    }

    function scheduleTick(): void {
      if (idleTimeout !== undefined) context.wakeAt(Date.now() + idleTimeout / TICKS_PER_IDLE_TIMEOUT);
    }

    timeReport.watermark = merger.watermark;
    publish(false);
    scheduleTick();
    return {
      restored: () => newest.forEach((time, index) => publish(merger.advance(index, time - bound - 1))),
      record(record) {
        const index = lanes.length === 1 ? 0 : flow.lane;
        const lane = lanes[index];
        let timestamp: number;
        try {
          timestamp = toTimestamp(timestampOf(record));
        } catch (error) {
          return reject(error, record);
        }
        if (lane.quietTicks > TICKS_PER_IDLE_TIMEOUT) changeLanes(merger.setIdle.bind(merger, index, false));
        lane.quietTicks = 0;
        emit(record, timestamp);

        const reached = lane.guard.trusted(timestamp, flow.now);
        if (reached !== timestamp) noteAhead(timestamp);
        if (reached > newest[index]) {
          newest[index] = reached;
          publish(merger.advance(index, reached - bound - 1));
        } else if (newest[index] - timestamp > timeReport.disorder) {
          timeReport.disorder = newest[index] - timestamp;
        }
      },
      wake() {
        lanes.forEach((lane, index) => {
          if (context.lanes.hasBacklog(index) || lane.quietTicks > TICKS_PER_IDLE_TIMEOUT) return;
          if (++lane.quietTicks > TICKS_PER_IDLE_TIMEOUT) changeLanes(() => merger.setIdle(index, true));
        });
        scheduleTick();
      },
      laneEnded: (index) => changeLanes(() => merger.advance(index, END_OF_TIME)),
      // These watermarks replace those from upstream.
      watermark: (watermark) => void (watermark === END_OF_TIME && emitWatermark(watermark)),
      idle: () => {},
    };
  };
}

export function toTimestamp(value: unknown): number {
  const time = typeof value === 'number' ? value : value instanceof Date ? value.getTime() : NaN;
  if (Math.abs(time) <= MAX_TIMESTAMP) return Math.floor(time);
  refusePromise(value);
  throw new TypeError(
    `A timestamp must be a Date or a finite number of milliseconds since 1970, not ${inspect(value)}` +
      (typeof value === 'string' ? '. Parse text with Date.parse or Number' : ''),
  );
}
