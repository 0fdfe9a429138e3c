import { internalEntry } from '@millrace/api';
import type { OperatorContext, StateSpec } from '@millrace/core';
import type { Row } from '../../values/row.ts';
import { Bag, bagEntries } from './bag.ts';
import { Cursor } from './cursor.ts';
import { ABSENT, type EntryCode } from './entries.ts';
import { Expiry } from './expiry.ts';
import type { SidePlan } from './regular-sides.ts';

export function storedSideEntries(name: string, { ttl }: SidePlan): StateSpec['entries'] {
  return { ...bagEntries(name), ...(ttl > 0 && { [`#${name} expiries`]: internalEntry('panes') }) };
}

/** The rows that one side of a regular join has had and not taken back. */
export class StoredSide {
  readonly bag: Bag;
  readonly cursor: Cursor;
  readonly expiry: Expiry | undefined;
  private readonly entryOf: EntryCode['entryOf'];
  private readonly wakeAt: OperatorContext['wakeAt'];

  constructor({ state, flow, wakeAt }: OperatorContext, name: string, { layout, ttl }: SidePlan, code: EntryCode) {
    this.bag = new Bag(state, name, layout, code);
    this.cursor = new Cursor(this.bag, code);
    this.expiry = ttl > 0 ? new Expiry(this.bag, state.panes(`#${name} expiries`), ttl, flow) : undefined;
    this.entryOf = code.entryOf;
    this.wakeAt = wakeAt;
  }

  /** Tells whether it is the first such row. */
  add(key: unknown, hash: number, now: number, row: Row, partners: number): boolean {
    const { bag, cursor, expiry } = this;
    const { timesAt, partnersAt, expiryAt } = bag.layout;
    const end = expiry ? now + expiry.ttl : 0;
    const entry = this.entryOf(row, partners, end);
    // Equal rows differ in their partners if some of those expired between them.
    if (timesAt !== ABSENT && cursor.seek(key, hash, now, entry, partnersAt === ABSENT ? undefined : partners)) {
      cursor.set(timesAt, cursor.times + 1);
      if (expiry) cursor.set(expiryAt, end);
      return false;
    }
    if (bag.add(key, hash, entry) && expiry) {
      expiry.watch(key, hash, end);
      this.wakeAt(expiry.due);
    }
    return true;
  }

  /** Moves the cursor to the row's entry, and tells whether it has one. */
  find(key: unknown, hash: number, now: number, row: Row): boolean {
    return this.cursor.seek(key, hash, now, this.entryOf(row, 0, 0));
  }

  /** Takes away one of the rows that `find` found. Tells whether it was the last. */
  takeBack(): boolean {
    const { cursor } = this;
    const { times } = cursor;
    if (times === 1) cursor.remove();
    else cursor.set(this.bag.layout.timesAt, times - 1);
    return times === 1;
  }
}
