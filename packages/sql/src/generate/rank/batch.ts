import { END_OF_TIME, type Flow, NO_SPLIT, type Operator, type Output } from '@millrace/core';
import type { Row } from '../../values/row.ts';
import type { Expiry } from '../expiry.ts';

/** More would fold a little better, but the keys' state would leave the processor's cache before the batch ends. */
const MOST_CHANGES = 4096;

/** The keys whose results have changed since they were last emitted, each with what it had then. */
export class Batch<Before> {
  private changed: { readonly key: unknown; readonly hash: number; readonly before: Before }[] = [];
  private changeCount = 0;
  private readonly flow: Flow;
  private readonly output: Output<Row>;
  private readonly changesOf: (key: unknown, hash: number, before: Before) => readonly Row[];

  constructor(flow: Flow, output: Output<Row>, changesOf: Batch<Before>['changesOf']) {
    this.flow = flow;
    this.output = output;
    this.changesOf = changesOf;
  }

  /** Once for each key in a batch. */
  add(key: unknown, hash: number, before: Before): void {
    this.changed.push({ key, hash, before });
  }

  /** After each change of state. It may end the batch. */
  count(): void {
    if (++this.changeCount >= MOST_CHANGES) this.flow.drive(this.end());
  }

  /** The results are in no order of time, so the only watermark is the one at the end. */
  handlers(expiry: Expiry | undefined): Omit<Operator<Row>, 'record'> {
    return {
      endBatch: () => this.flow.drive(this.end()),
      watermark() {},
      finish: () => this.output.watermark(END_OF_TIME),
      restored: expiry?.restored,
      wake: expiry && (() => this.flow.drive(this.endAndSweep(expiry))),
    };
  }

  private *endAndSweep(expiry: Expiry): Generator<void> {
    yield* this.end();
    yield* expiry.sweep();
  }

  private *end(): Generator<void> {
    const { flow, output, changed } = this;
    this.changed = [];
    this.changeCount = 0;
    for (const { key, hash, before } of changed) {
      const changes = this.changesOf(key, hash, before);
      for (let at = 0; at < changes.length; at++) {
        if (--flow.budget < 0 && flow.mustPause()) yield;
        flow.split = NO_SPLIT;
        output.record(changes[at], NaN);
      }
    }
  }
}
