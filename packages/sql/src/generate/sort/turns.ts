// Rows wait until time has passed their own, and are then taken in order, a key's rows of one millisecond together.
//
// With `WATERMARK FOR ts AS ts - INTERVAL '5' SECOND`, a row that is just 5 seconds out of order lies at the watermark.
// So such a row is not late, its peers wait for it, and the watermark that goes on is a millisecond less.

import { type Arrivals, EventTime, TIME_ENTRY, WaitingRoom } from '@millrace/api';
import {
  END_OF_TIME,
  NO_SPLIT,
  type Operator,
  type OperatorContext,
  type Output,
  type PaneTable,
} from '@millrace/core';
import type { Field } from '../../plan/expression.ts';
import type { TimeKind } from '../../plan/orders.ts';
import { rowToExternal } from '../../values/external.ts';
import type { Row } from '../../values/row.ts';
import type { Deadlines, Expiry } from '../expiry.ts';

const WAITING = 'waiting rows';
export const TURN_ENTRIES = { [WAITING]: { scope: 'panes', kind: 'rows', version: 1 }, ...TIME_ENTRY } as const;

interface Taker {
  readonly time: TimeKind;
  readonly inputFields: readonly Field[];
  /** Gives the results. It may keep the rows, which are in order of arrival. */
  readonly take: (key: unknown, hash: number, rows: Row[], time: number) => readonly Row[];
  /** Of state that goes as event time passes. */
  readonly deadlines?: Deadlines;
}

export class Turns {
  private readonly context: OperatorContext;
  private readonly output: Output<Row>;
  private readonly taker: Taker;
  private readonly panes: PaneTable<Arrivals>;
  private readonly room: WaitingRoom;
  private readonly eventTime: EventTime;
  private readonly toExternal: (row: Row) => unknown;

  constructor(context: OperatorContext, output: Output<Row>, taker: Taker) {
    this.context = context;
    this.output = output;
    this.taker = taker;
    this.panes = context.state.panes(WAITING);
    this.room = new WaitingRoom(this.panes);
    this.eventTime = new EventTime(context);
    this.toExternal = rowToExternal(taker.inputFields);
  }

  /** Keeps a copy, unless the row is late. Tells whether it did. */
  add(key: unknown, hash: number, time: number, row: Row): boolean {
    if (this.taker.time === 'processingTime') {
      this.context.wakeAt(time + 1);
    } else if (time < this.eventTime.reachedFor(hash)) {
      this.context.dropLate(this.toExternal(row), time, this.eventTime.reachedFor(hash));
      return false;
    }
    this.room.add(key, hash, time, row);
    return true;
  }

  cancel(key: unknown, hash: number, time: number): void {
    this.room.take(key, hash, time);
  }

  handlers(expiry?: Expiry): Omit<Operator<Row>, 'record'> {
    const { context, output, taker } = this;
    const { flow } = context;
    const common = { restored: () => context.wakeAt(flow.now), wake: () => flow.drive(this.catchUpWithClock(expiry)) };
    if (taker.time === 'processingTime') {
      const finish = (): void => flow.drive(this.advanceTo(END_OF_TIME));
      return { ...common, finish, watermark() {}, status: () => ({ nextProcessingTime: this.next + 1 }) };
    }
    return {
      ...common,
      status: () => ({ nextEventTime: this.next + 1 }),
      watermark: this.eventTime.onWatermark((watermark) => {
        if (this.next < watermark || taker.deadlines?.timers.hasDue(watermark)) flow.drive(this.advanceTo(watermark));
        else output.watermark(watermark - 1);
      }),
    };
  }

  private get next(): number {
    return this.panes.paneFrom(-Infinity);
  }

  private *catchUpWithClock(expiry: Expiry | undefined): Generator<void> {
    if (this.taker.time === 'processingTime') {
      yield* this.takeBefore(this.context.flow.now);
      this.context.wakeAt(this.next + 1);
    }
    if (expiry) yield* expiry.sweep();
  }

  private *advanceTo(watermark: number): Generator<void> {
    yield* this.takeBefore(watermark);
    if (this.taker.deadlines) yield* this.taker.deadlines.freeUpTo(watermark);
    if (this.context.flow.isPaused) yield;
    this.output.watermark(watermark - 1);
  }

  private *takeBefore(limit: number): Generator<void> {
    const { flow } = this.context;
    for (let time; (time = this.next) < limit;) {
      const { key, hash, value } = this.panes.takeFrom(time);
      const rows = (value.more ? [value.first, ...value.more] : [value.first]) as Row[];
      const results = this.taker.take(key, hash, rows, time);
      for (let at = 0; at < results.length; at++) {
        if (--flow.budget < 0 && flow.mustPause()) yield;
        flow.split = NO_SPLIT;
        this.output.record(results[at], time);
      }
    }
  }
}
