// The rows of a partition in order, however many they are.
//
// The first page lies in the partition's own entry. A page that grows long is split, and its later half becomes an
// entry of its own. So a change, a checkpoint or the disk backend handles a page at a time.

import type { PaneTable } from '@millrace/core';
import type { Row } from '../../values/row.ts';
import type { Compare } from './order.ts';

export interface Sorted {
  size: number;
  /** The first page. It is empty only if there is no other. */
  readonly rows: Row[];
  /** For each other page: its pane, and a row that is after none of its own and before none of the earlier pages'. */
  later: { readonly panes: number[]; readonly starts: Row[]; nextPane: number } | null;
}

/** A partition's entry, as it was borrowed, and its key. */
export interface Held<S extends Sorted = Sorted> {
  readonly sorted: S;
  readonly key: unknown;
  readonly hash: number;
}

const LONGEST_PAGE = 128;

export class SortedRows {
  private readonly pages: PaneTable<Row[]>;
  private readonly compare: Compare;
  private readonly prefersLater: boolean;

  constructor(pages: PaneTable<Row[]>, compare: Compare, prefersLater: boolean) {
    this.pages = pages;
    this.compare = compare;
    this.prefersLater = prefersLater;
  }

  /** It keeps `row` itself. */
  add(held: Held, row: Row): void {
    const { sorted } = held;
    const page = sorted.later ? this.placeOf(row, sorted.later.starts) : 0;
    const laterHalf = this.change(held, page, (rows) => {
      let at = rows.length;
      for (const place = this.placeOf(row, rows); at > place; at--) rows[at] = rows[at - 1];
      rows[at] = row;
      return rows.length > LONGEST_PAGE ? rows.splice(LONGEST_PAGE / 2) : undefined;
    });
    sorted.size++;
    if (!laterHalf) return;
    const later = (sorted.later ??= { panes: [], starts: [], nextPane: 0 });
    later.starts.splice(page, 0, laterHalf[0]);
    later.panes.splice(page, 0, later.nextPane);
    this.pages.insert(held.key, held.hash, later.nextPane++, laterHalf);
  }

  /** Removes one row that compares as equal, if there is one: it may have expired. */
  remove(held: Held, row: Row): void {
    const { sorted } = held;
    const starts = sorted.later?.starts ?? [];
    for (let page = this.countBefore(row, starts, true); ; page--) {
      const left = this.change(held, page, (rows) => {
        const at = this.countBefore(row, rows, true) - 1;
        if (at < 0 || this.compare(rows[at], row) !== 0) return undefined;
        rows.splice(at, 1);
        sorted.size--;
        return rows.length;
      });
      if (left === 0 && sorted.later) this.dropEmpty(held, page);
      // Equal rows may lie on both sides of a page's start.
      if (left !== undefined || page === 0 || this.compare(starts[page - 1], row) !== 0) return;
    }
  }

  /** Keeps the first so many rows. */
  truncate(held: Held, size: number): void {
    const { sorted } = held;
    while (sorted.size > size) {
      const page = sorted.later?.panes.length ?? 0;
      const left = this.change(held, page, (rows) => {
        for (; sorted.size > size && rows.length > 0; sorted.size--) rows.pop();
        return rows.length;
      });
      if (left === 0 && page > 0) this.dropEmpty(held, page);
    }
  }

  /** The state's own. Undefined past the last. */
  page({ sorted, key, hash }: Held, page: number): readonly Row[] | undefined {
    if (page === 0) return sorted.rows;
    const pane = sorted.later?.panes[page - 1];
    return pane === undefined ? undefined : this.pages.peek(this.pages.find(key, hash, pane));
  }

  private change<Result>({ sorted, key, hash }: Held, page: number, change: (rows: Row[]) => Result): Result {
    if (page === 0) return change(sorted.rows);
    const entry = this.pages.find(key, hash, sorted.later!.panes[page - 1]);
    const rows = this.pages.borrow(entry);
    const result = change(rows);
    this.pages.giveBack(entry, rows);
    return result;
  }

  private dropEmpty(held: Held, page: number): void {
    const { sorted, key, hash } = held;
    if (page === 0) sorted.rows.push(...this.page(held, ++page)!);
    const { panes, starts } = sorted.later!;
    this.pages.remove(this.pages.find(key, hash, panes[page - 1]));
    panes.splice(page - 1, 1);
    starts.splice(page - 1, 1);
    if (panes.length === 0) sorted.later = null;
  }

  private placeOf(row: Row, rows: readonly Row[]): number {
    return this.countBefore(row, rows, !this.prefersLater);
  }

  private countBefore(row: Row, rows: readonly Row[], withEqual: boolean): number {
    let low = 0;
    for (let high = rows.length; low < high;) {
      const middle = (low + high) >>> 1;
      const order = this.compare(rows[middle], row);
      if (order < 0 || (order === 0 && withEqual)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
