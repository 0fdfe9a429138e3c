// The operators that keep windows know only event time, in no zone. These put them on the clock of a query's windows.

import type { NewStep } from '@millrace/api';
import { END_OF_TIME, NO_WATERMARK, type OperatorContext, type OperatorFactory } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import type { KnownWindow } from '../../plan/properties.ts';
import { rowToExternal } from '../../values/external.ts';
import type { Row } from '../../values/row.ts';
import { type WindowClock, windowClock } from './clock.ts';
import { FURTHEST_ENTRY, furthestRestored } from './furthest.ts';

/** It may emit undefined for a window that has no row. */
type Inner = OperatorFactory<Row, Row | undefined>;

interface Clocking {
  readonly window: KnownWindow;
  readonly inputFields: readonly Field[];
  /** For rows that have their window already: a wall time within it. */
  readonly wallTimeOf?: (row: Row) => number;
}

export function onClock(step: NewStep, { window, inputFields, wallTimeOf }: Clocking, sql: SqlContext): NewStep {
  const clock = windowClock(window, sql.settings);
  const toExternal = rowToExternal(inputFields);
  const given = (step.work as { create: OperatorFactory }).create as Inner;
  const inner: Inner = (context, output) => {
    // What fails may also be a window's accumulator.
    const reject = (error: unknown, row: unknown): void =>
      context.reject(error, row && 'op' in (row as Row) ? toExternal(row as Row) : undefined);
    return given({ ...context, reject }, output);
  };
  const create = window.isProcessingTime
    ? byProcessingTime(inner, clock)
    : byEventTime(inner, clock, toExternal, wallTimeOf);
  return {
    ...step,
    work: { kind: 'operator', create: create as OperatorFactory, mergesLanes: true },
    timestamps: window.isProcessingTime ? 'none' : 'keeps',
    sideOutputs: undefined,
    state(versioning) {
      const spec = step.state!(versioning)!;
      const zone = window.isLocal ? ` in ${sql.settings.timeZone}` : '';
      return {
        ...spec,
        kind: spec.kind + zone,
        entries: { ...spec.entries, ...(window.isProcessingTime && FURTHEST_ENTRY) },
      };
    },
  };
}

function byEventTime(
  create: Inner,
  { wallTimeOf, deadlineOf, wallWatermarkOf }: WindowClock,
  toExternal: (row: Row) => unknown,
  ownTimeOf: Clocking['wallTimeOf'],
): OperatorFactory<Row, Row> {
  return (context, output) => {
    const current = { timestamp: NaN, watermark: NO_WATERMARK, wallWatermark: NO_WATERMARK };
    const dropLate: OperatorContext['dropLate'] = (row, time, watermark) =>
      context.dropLate(
        toExternal(row as Row),
        ownTimeOf ? deadlineOf(time + 1) : current.timestamp,
        deadlineOf(watermark + 1),
      );
    const inner = create(
      { ...context, dropLate },
      {
        record: (row, time) => row && output.record(row, deadlineOf(time + 1)),
        watermark: (time) =>
          output.watermark(time === current.wallWatermark ? current.watermark : deadlineOf(time + 1)),
        idle: output.idle,
      },
    );
    return {
      ...inner,
      record: (row, timestamp) =>
        inner.record(row, ownTimeOf ? ownTimeOf(row) : wallTimeOf((current.timestamp = timestamp))),
      watermark: (watermark) =>
        inner.watermark!((current.wallWatermark = wallWatermarkOf((current.watermark = watermark)))),
      status: () => ({ nextEventTime: deadlineOf(inner.status!().nextEventTime! + 1) }),
    };
  };
}

function byProcessingTime(
  create: Inner,
  { wallTimeOf, deadlineOf, wallWatermarkOf }: WindowClock,
): OperatorFactory<Row, Row> {
  return (context, output) => {
    const { flow } = context;
    const inner = create(context, { record: (row) => row && output.record(row, NaN), watermark() {}, idle() {} });
    const time = { reached: NO_WATERMARK, isScheduled: false };
    time.reached = furthestRestored(context, () => time.reached);
    const due = (): number => inner.status!().nextEventTime!;
    const dueOnClock = (): number => deadlineOf(due() + 1) + 1;
    const advanceTo = (wallTime: number): void => inner.watermark!((time.reached = Math.max(time.reached, wallTime)));

    function schedule(): void {
      time.isScheduled = due() < END_OF_TIME;
      if (time.isScheduled) context.wakeAt(dueOnClock());
    }

    /** Flink drops the windows that are open when the input ends. Here no row goes unaccounted for. */
    function* finish(): Generator<void> {
      // Not to the end of time: the clock goes on, for a job that is restored from here.
      while (due() < END_OF_TIME) {
        advanceTo(Math.max(due(), time.reached + 1));
        if (flow.isPaused) yield;
      }
      output.watermark(END_OF_TIME);
    }

    return {
      prefetch: inner.prefetch,
      restored() {
        inner.restored?.();
        schedule();
      },
      record(row) {
        // The clock may be set back; a row must still find an open window.
        inner.record(row, Math.max(wallTimeOf(flow.now), time.reached + 1));
        if (!time.isScheduled) schedule();
      },
      watermark() {},
      wake() {
        advanceTo(wallWatermarkOf(flow.now - 1));
        flow.inOrder(schedule);
      },
      finish: () => flow.drive(finish()),
      status: () => ({ nextProcessingTime: dueOnClock() }),
    };
  };
}
