// Frees the entries of a side that has a time to live. A key has one timer, however many entries it has.

import { Timers } from '@millrace/api';
import type { Flow, PaneTable } from '@millrace/core';
import type { Value } from '../../values/value.ts';
import { type Bag, HEAD, pageCount } from './bag.ts';

/** A key is gone through at most so many times in the life of an entry. Until then, cursors pass over what has expired. */
const SWEEPS_PER_LIFE = 4;

export class Expiry {
  readonly ttl: number;
  private readonly timers: Timers;
  private readonly bag: Bag;
  private readonly flow: Flow;

  constructor(bag: Bag, timers: PaneTable<true>, ttl: number, flow: Flow) {
    this.ttl = ttl;
    this.timers = new Timers(timers);
    this.bag = bag;
    this.flow = flow;
  }

  get due(): number {
    return this.timers.due;
  }

  /** Has the key looked at soon after `expiry`. */
  watch(key: unknown, hash: number, expiry: number): void {
    const period = Math.ceil(this.ttl / SWEEPS_PER_LIFE);
    this.timers.set(key, hash, Math.ceil(expiry / period) * period);
  }

  /** Yields when the subtask must pause. */
  *sweep(now: number): Generator<void> {
    const { bag, timers, flow } = this;
    while (timers.hasDue(now)) {
      const { key, hash } = timers.take();
      let earliest = Infinity;
      // Backward, since a removal may move entries to an earlier page.
      for (let page = pageCount(bag.headOf(key, hash)?.paged ?? 0) - 1; page >= HEAD; page--) {
        earliest = Math.min(earliest, this.sweepPage(key, hash, page, now));
        if (--flow.budget < 0 && flow.mustPause()) yield;
      }
      if (earliest < Infinity) this.watch(key, hash, earliest);
    }
  }

  /** Gives the earliest expiry of those that stay. */
  private sweepPage(key: unknown, hash: number, page: number, now: number): number {
    const { bag } = this;
    const { width, timesAt, expiryAt } = bag.layout;
    const read = (): readonly Value[] =>
      (page === HEAD ? bag.headOf(key, hash)?.first : bag.page(key, hash, page)) ?? [];
    let earliest = Infinity;
    for (let at = 0, values = read(); at < values.length && values[at + timesAt] !== 0;) {
      const expiry = values[at + expiryAt] as number;
      if (expiry > now) {
        earliest = Math.min(earliest, expiry);
        at += width;
      } else {
        bag.remove(key, hash, page, at);
        values = read();
      }
    }
    return earliest;
  }
}
