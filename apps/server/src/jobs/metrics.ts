import type { SubtaskSample } from '@millrace/core';
import type { BackpressureLevel, Metrics } from '@millrace/protocol';

export const UNSTARTED: SubtaskSample = {
  state: 'INITIALIZING',
  startTime: null,
  endTime: null,
  recordsIn: 0,
  recordsOut: 0,
  bytesIn: 0,
  bytesOut: 0,
  busyMs: 0,
  idleMs: 0,
  backpressuredMs: 0,
  watermark: null,
  watermarkHeldBy: null,
  lateRecords: 0,
  skippedRecords: 0,
  strayTimestamps: 0,
  turnMs: 0,
  threadSilentMs: 0,
  steps: [],
  metrics: [],
};

type NumberField<T> = { [Field in keyof T]-?: T[Field] extends number ? Field : never }[keyof T];

/** The totals of `now`, with the rates and ratios of the `elapsedMs` since `before`. */
export function subtaskMetrics(now: SubtaskSample, before: SubtaskSample, elapsedMs: number): Metrics {
  const growth = (total: NumberField<SubtaskSample>, per: number): number =>
    elapsedMs > 0 ? Math.max(0, now[total] - before[total]) / per : 0;
  const seconds = elapsedMs / 1000;
  // A long call may be booked when it returns, so the times can add up to more than has elapsed.
  const bookedMs = Math.max(elapsedMs, growth('busyMs', 1) + growth('idleMs', 1) + growth('backpressuredMs', 1));
  const backpressuredRatio = growth('backpressuredMs', bookedMs);
  return {
    recordsIn: now.recordsIn,
    recordsOut: now.recordsOut,
    bytesIn: now.bytesIn,
    bytesOut: now.bytesOut,
    lateRecords: now.lateRecords,
    skippedRecords: now.skippedRecords,
    strayTimestamps: now.strayTimestamps,
    recordsInPerSecond: growth('recordsIn', seconds),
    recordsOutPerSecond: growth('recordsOut', seconds),
    bytesInPerSecond: growth('bytesIn', seconds),
    bytesOutPerSecond: growth('bytesOut', seconds),
    busyRatio: growth('busyMs', bookedMs),
    idleRatio: growth('idleMs', bookedMs),
    backpressuredRatio,
    backpressure: backpressureLevel(backpressuredRatio),
    watermark: now.watermark,
    watermarkHeldBy: now.watermarkHeldBy,
  };
}

/** A vertex is as slow, and as far behind, as its worst subtask among those that are still `active`. */
export function vertexMetrics(subtasks: readonly Metrics[], active: readonly Metrics[]): Metrics {
  const sum = (field: NumberField<Metrics>): number => subtasks.reduce((total, metrics) => total + metrics[field], 0);
  const judged = active.length > 0 ? active : subtasks;
  const values = (field: NumberField<Metrics>): number[] => judged.map((metrics) => metrics[field]);
  const backpressuredRatio = Math.max(...values('backpressuredRatio'));
  const last = judged.reduce((a, b) => ((b.watermark ?? -Infinity) < (a.watermark ?? -Infinity) ? b : a));
  return {
    recordsIn: sum('recordsIn'),
    recordsOut: sum('recordsOut'),
    bytesIn: sum('bytesIn'),
    bytesOut: sum('bytesOut'),
    lateRecords: sum('lateRecords'),
    skippedRecords: sum('skippedRecords'),
    strayTimestamps: sum('strayTimestamps'),
    recordsInPerSecond: sum('recordsInPerSecond'),
    recordsOutPerSecond: sum('recordsOutPerSecond'),
    bytesInPerSecond: sum('bytesInPerSecond'),
    bytesOutPerSecond: sum('bytesOutPerSecond'),
    busyRatio: Math.max(...values('busyRatio')),
    idleRatio: Math.min(...values('idleRatio')),
    backpressuredRatio,
    backpressure: backpressureLevel(backpressuredRatio),
    watermark: last.watermark,
    watermarkHeldBy: last.watermarkHeldBy,
  };
}

export function backpressureLevel(ratio: number): BackpressureLevel {
  if (ratio <= 0.1) return 'ok';
  return ratio <= 0.5 ? 'low' : 'high';
}
