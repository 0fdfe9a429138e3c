import { copyValue, NO_ROW, type PaneTable } from '@millrace/core';

/** A key's events for one time. There is usually just one, which a table then stores without an object. */
export interface Arrivals {
  readonly first: unknown;
  more: unknown[] | undefined;
}

/**
 * The events that wait for their time, by time and key. Apart from its key's other state, an event costs the same
 * however many wait with it, also in checkpoints and on disk.
 */
export class WaitingRoom {
  private readonly panes: PaneTable<Arrivals>;

  constructor(panes: PaneTable<Arrivals>) {
    this.panes = panes;
  }

  /** Keeps a copy. */
  add(key: unknown, hash: number, time: number, event: unknown): void {
    const { panes } = this;
    const row = panes.find(key, hash, time);
    if (row === NO_ROW) return panes.insert(key, hash, time, { first: event, more: undefined });
    const own = copyValue(event);
    const arrivals = panes.borrow(row);
    (arrivals.more ??= []).push(own);
    panes.giveBack(row, arrivals);
  }

  has(key: unknown, hash: number, time: number): boolean {
    return this.panes.find(key, hash, time) !== NO_ROW;
  }

  /** In order of arrival. */
  take(key: unknown, hash: number, time: number): unknown[] {
    const row = this.panes.find(key, hash, time);
    if (row === NO_ROW) return [];
    const { first, more } = this.panes.read(row);
    this.panes.remove(row);
    return more ? [first, ...more] : [first];
  }
}
