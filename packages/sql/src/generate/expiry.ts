// Frees the state of keys that are no longer in use. A key has one timer, which is moved only when it rings.

import { Timers } from '@millrace/api';
import { NO_ROW, type OperatorContext, type StateTable } from '@millrace/core';

const DEADLINES = '#deadlines';
const TIMERS = '#expiry timers';

export const EXPIRY_ENTRIES = {
  [DEADLINES]: { scope: 'table', kind: 'table', version: 1 },
  [TIMERS]: { scope: 'panes', kind: 'panes', version: 1 },
} as const;

type Free = (key: unknown, hash: number) => void;

/** By any kind of time. */
export class Deadlines {
  readonly timers: Timers;
  protected readonly context: OperatorContext;
  private readonly deadlines: StateTable<number>;
  private readonly free: Free;

  constructor(context: OperatorContext, free: Free) {
    this.context = context;
    this.free = free;
    this.deadlines = context.state.table(DEADLINES);
    this.timers = new Timers(context.state.panes(TIMERS));
  }

  keepUntil(key: unknown, hash: number, deadline: number): void {
    const entry = this.deadlines.find(key, hash);
    if (entry !== NO_ROW) return this.deadlines.write(entry, deadline);
    this.deadlines.insert(key, hash, deadline);
    this.timers.set(key, hash, deadline);
  }

  *freeUpTo(time: number): Generator<void> {
    const { deadlines, timers } = this;
    const { flow } = this.context;
    while (timers.hasDue(time)) {
      const { key, hash } = timers.take();
      const entry = deadlines.find(key, hash);
      const deadline = deadlines.peek(entry);
      if (deadline > time) {
        timers.set(key, hash, deadline);
      } else {
        deadlines.remove(entry);
        this.free(key, hash);
      }
      if (--flow.budget < 0 && flow.mustPause()) yield;
    }
  }
}

/** By the clock. The operator calls `restored`, and `wake`, or else `sweep` among its other work. */
export class Expiry extends Deadlines {
  readonly restored = (): void => this.context.wakeAt(this.context.flow.now);
  readonly wake = (): void => this.context.flow.drive(this.sweep());
  private readonly ttl: number;

  constructor(context: OperatorContext, ttl: number, free: Free) {
    super(context, free);
    this.ttl = ttl;
  }

  /** The key's state has been written. */
  touch(key: unknown, hash: number): void {
    const { due } = this.timers;
    this.keepUntil(key, hash, this.context.flow.now + this.ttl);
    if (this.timers.due < due) this.context.wakeAt(this.timers.due);
  }

  *sweep(): Generator<void> {
    yield* this.freeUpTo(this.context.flow.now);
    this.context.wakeAt(this.timers.due);
  }
}

/** Undefined if state is kept for ever. */
export function expiryOf(context: OperatorContext, ttl: number, free: Free): Expiry | undefined {
  return ttl > 0 ? new Expiry(context, ttl, free) : undefined;
}
