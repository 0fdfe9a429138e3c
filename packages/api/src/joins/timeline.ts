// The records of one side of a join, by key and time.
//
// Time is cut into periods, whose state lies in panes of their own. So a period is freed for all keys at once, with no
// timers. A key's first few records of a period have a row each, where the table keeps them taken apart: that is
// several times faster than objects in an array, and most keys have no more. The rest go to sorted pages.

import { type KeyedState, NO_ROW, type PaneTable, type StateSpec } from '@millrace/core';
import { internalEntry } from '../state/versioning.ts';
import { viewOf, type Views } from '../state/viewing.ts';
import { addToPages, type Entry, type Page, PageScan } from './pages.ts';

/** Row `n` of a key, in the period that begins at `start`, lies in the pane `start * ROWS + n`. */
const ROWS = 4;
/** Further from 1970 than this, those panes could not be told apart. */
export const FURTHEST_TIME = 2 ** 50;

interface Row extends Omit<Entry, 'time'> {
  /** From the period's start. Unlike a timestamp, it is a small integer, which takes no allocation. */
  readonly offset: number;
  /** In the first row: how many the key has in the period, and one more if it has pages too. */
  count: number;
}

interface Store {
  readonly rows: PaneTable<Row>;
  readonly pages: PaneTable<Page>;
  /** The length of each. */
  readonly period: number;
}

export function timelineEntries(name: string): StateSpec['entries'] {
  return { [`#${name} rows`]: internalEntry('panes'), [`#${name} pages`]: internalEntry('panes') };
}

export function timelineView(name: string): Views[string] {
  const inRows = viewOf<Row>(`#${name} rows`, ({ offset, record }, pane) => [
    { timestamp: Math.floor(pane / ROWS) + offset, record },
  ]);
  const inPages = viewOf<Page>(`#${name} pages`, ({ entries }) =>
    entries.map(({ time, record }) => ({ timestamp: time, record })),
  );
  return async function* (held) {
    yield* inRows(held);
    yield* inPages(held);
  };
}

export class Timeline {
  /** The start of the earliest period with records. */
  private earliest = Infinity;
  private readonly store: Store;
  private readonly onlyScan: Scan;

  constructor(state: KeyedState, name: string, period: number) {
    this.store = { rows: state.panes(`#${name} rows`), pages: state.panes(`#${name} pages`), period };
    this.onlyScan = new Scan(this.store);
  }

  restored(): void {
    this.earliest = this.store.rows.paneFrom(-Infinity) / ROWS;
  }

  /** For records with these key hashes that will be added or looked for between `from` and `to`. */
  prefetch(hashes: Int32Array, from: number, to: number): void {
    const { rows, period } = this.store;
    for (let start = startOf(from, period); start <= to; start += period) {
      rows.prefetch(hashes, start * ROWS);
      rows.prefetch(hashes, start * ROWS + 1);
    }
  }

  add(key: unknown, hash: number, time: number, record: unknown, isMatched: boolean): void {
    const { rows, pages, period } = this.store;
    const start = startOf(time, period);
    const entry = { offset: time - start, record, isMatched, count: 1 };
    const firstRow = rows.find(key, hash, start * ROWS);
    if (firstRow === NO_ROW) {
      if (start < this.earliest) this.earliest = start;
      return rows.insert(key, hash, start * ROWS, entry);
    }
    const first = rows.borrow(firstRow);
    const { count } = first;
    if (count <= ROWS) first.count++;
    rows.giveBack(firstRow, first);
    if (count < ROWS) rows.insert(key, hash, start * ROWS + count, entry);
    else addToPages(pages, key, hash, start, { time, record, isMatched });
  }

  /** The key's records from `from` to `to`, both included. The next call ends the scan. */
  scan(key: unknown, hash: number, from: number, to: number): Scan {
    return this.onlyScan.begin(key, hash, from, to);
  }

  /** Whether a whole period with records lies before `time`. */
  hasPeriodBefore(time: number): boolean {
    return this.earliest + this.store.period <= time && this.earliest < Infinity;
  }

  freeEarliestPeriod(): void {
    const { rows, pages, period } = this.store;
    for (let n = 0; n < ROWS; n++) rows.dropPane(this.earliest * ROWS + n);
    for (let pane; (pane = pages.paneFrom(-Infinity)) < this.earliest + period;) pages.dropPane(pane);
    this.restored();
  }
}

/** Goes through some of a key's records, in no promised order. It holds no row, so it can pause anywhere. */
export class Scan {
  key: unknown;
  hash = 0;
  /** Of the current record, which may be the state's own: copy it before a user's function sees it. */
  time = NaN;
  record: unknown;
  isMatched = false;
  private from = NaN;
  private to = NaN;
  /** Of the current period. */
  private start = NaN;
  private rowsRead = 0;
  private count = 1;
  private pageScan: PageScan | undefined;
  private readonly store: Store;

  constructor(store: Store) {
    this.store = store;
  }

  begin(key: unknown, hash: number, from: number, to: number): this {
    this.key = key;
    this.hash = hash;
    this.from = from;
    this.to = to;
    this.start = startOf(from, this.store.period);
    this.rowsRead = 0;
    this.count = 1;
    this.pageScan = undefined;
    return this;
  }

  /** Moves to the next record, and tells whether there is one. */
  next(): boolean {
    const { store, key, hash, from, to } = this;
    for (; this.start <= to; this.start += store.period) {
      while (this.rowsRead < this.count && this.rowsRead < ROWS) {
        const row = store.rows.find(key, hash, this.start * ROWS + this.rowsRead++);
        if (row === NO_ROW) break;
        const entry = store.rows.peek(row);
        if (this.rowsRead === 1) this.count = entry.count;
        const time = this.start + entry.offset;
        if (time >= from && time <= to) return this.stopAt(time, entry);
      }
      if (this.count > ROWS) {
        const entry = (this.pageScan ??= new PageScan(store.pages, key, hash, this.start, from, to)).next();
        if (entry) return this.stopAt(entry.time, entry);
        this.pageScan = undefined;
      }
      this.rowsRead = 0;
      this.count = 1;
    }
    return false;
  }

  markMatched(): void {
    if (this.pageScan) return this.pageScan.markMatched();
    const { rows } = this.store;
    const row = rows.find(this.key, this.hash, this.start * ROWS + this.rowsRead - 1);
    const entry = rows.borrow(row);
    entry.isMatched = true;
    rows.giveBack(row, entry);
  }

  private stopAt(time: number, { record, isMatched }: Omit<Entry, 'time'>): true {
    this.time = time;
    this.record = record;
    this.isMatched = isMatched;
    return true;
  }
}

function startOf(time: number, period: number): number {
  // Adding 0 turns -0 into 0.
  return Math.floor(time / period) * period + 0;
}
