// What top-N, ORDER BY and OVER have in common: they keep each partition's rows in order, and make their results from
// the first so many, or from all.

import type { KeyedState } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import { isRetraction, type Row } from '../../values/row.ts';
import { placeNumbers } from '../over/places.ts';
import { type Compare, type Project, projection, rowComparator, scorer, totalOrder } from './order.ts';
import type { Ordering } from './results.ts';
import { type Held, type Sorted, SortedRows } from './sorted-rows.ts';

const PAGES = 'pages';
export const PAGES_ENTRY = { [PAGES]: { scope: 'panes', kind: 'pages of rows', version: 1 } } as const;

export interface Partition extends Sorted {
  /** The last row of the top, once that is full. */
  bar: Row | null;
  /** The bar's. It lies in the entry itself, so most rows are turned away without a miss of the processor's cache. */
  score: number;
  /** How many rows the top had when `bar` was set; -1 while its changes have yet to be emitted. */
  topSize: number;
}

export type HeldPartition = Held<Partition>;

export function newPartition(): Partition {
  return { size: 0, rows: [], later: null, bar: null, score: NaN, topSize: 0 };
}

export class Partitions {
  readonly sorted: SortedRows;
  /** The order in which the rows lie. A row that is taken back must be found, so then only equal ones tie. */
  readonly compare: Compare;
  private readonly compareKeys: Compare;
  private readonly scoreOf: (row: Row) => number;
  private readonly copy: Project;
  private readonly ordering: Ordering;
  private readonly tiesLose: boolean;

  constructor(ordering: Ordering, state: KeyedState, context: SqlContext) {
    const { inputFields, orderBy, isInputUpdating, top } = ordering;
    this.ordering = ordering;
    this.compareKeys = rowComparator(orderBy, inputFields, context);
    this.compare = isInputUpdating
      ? rowComparator(totalOrder(orderBy, inputFields), inputFields, context)
      : this.compareKeys;
    this.sorted = new SortedRows(state.panes(PAGES), this.compare, top?.prefersLater ?? false);
    this.scoreOf = scorer(orderBy, inputFields, context);
    this.copy = projection(inputFields, inputFields, context);
    this.tiesLose = top?.by === 'ROW_NUMBER' && !top.prefersLater;
  }

  /** Whether the top is sure to be the same with this row as without. */
  isBeyond(row: Row, { bar, score }: Partition): boolean {
    const lead = this.scoreOf(row) - score;
    if (lead > 0 || lead < 0) return lead > 0;
    if (bar === null) return false;
    const order = this.compareKeys(row, bar);
    if (order !== 0 || !this.tiesLose) return order > 0;
    return !this.ordering.isInputUpdating || this.compare(row, bar) > 0;
  }

  apply(held: HeldPartition, change: Row): void {
    if (isRetraction(change.op)) this.sorted.remove(held, change);
    else this.sorted.add(held, this.copy(change));
  }

  /** The rows up to the last that counts, in a list of their own. */
  topOf(held: HeldPartition): Row[] {
    const { by = 'ROW_NUMBER', last = Infinity } = this.ordering.top ?? {};
    if (by === 'ROW_NUMBER' && !held.sorted.later) return held.sorted.rows.slice(0, last);
    const top: Row[] = [];
    let number = 0;
    for (let page = 0, rows; (rows = this.sorted.page(held, page)); page++) {
      for (const row of rows) {
        if (by === 'ROW_NUMBER' || top.length === 0 || this.compareKeys(top[top.length - 1], row) !== 0)
          number = by === 'DENSE_RANK' ? number + 1 : top.length + 1;
        if (number > last) return top;
        top.push(row);
      }
    }
    return top;
  }

  /** Gives the top, sets the bar, and drops the rows that can never enter. */
  settle(held: HeldPartition): Row[] {
    const { top: limits, isInputUpdating } = this.ordering;
    const { sorted } = held;
    const top = this.topOf(held);
    const isFull =
      limits &&
      (limits.by === 'DENSE_RANK' ? placeNumbers(limits.by, top, this.compareKeys).at(-1)! : top.length) >= limits.last;
    sorted.bar = isFull ? top[top.length - 1] : null;
    sorted.score = sorted.bar ? this.scoreOf(sorted.bar) : NaN;
    sorted.topSize = top.length;
    if (!isInputUpdating) this.sorted.truncate(held, top.length);
    return top;
  }
}
