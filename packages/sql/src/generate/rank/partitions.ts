// What top-N, ORDER BY and OVER have in common: they keep each partition's rows in order, and make their results from
// the first so many, or from all.

import type { KeyedState } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import type { Over, Rank } from '../../plan/orders.ts';
import { isRetraction, type Row } from '../../values/row.ts';
import { placeNumbers } from '../over/places.ts';
import { type Evaluate, evaluator } from '../over/whole.ts';
import { type Compare, type Project, projection, rowComparator, totalOrder } from './order.ts';
import { type Held, type Sorted, SortedRows } from './sorted-rows.ts';

const PAGES = 'pages';
export const PAGES_ENTRY = { [PAGES]: { scope: 'panes', kind: 'pages of rows', version: 1 } } as const;

export interface Ordering extends Pick<Over, 'fields' | 'orderBy' | 'calls'>, Partial<Pick<Over, 'frame'>> {
  readonly inputFields: readonly Field[];
  readonly isInputUpdating: boolean;
  /** Absent if all rows count. */
  readonly top?: Pick<Rank, 'by' | 'first' | 'last' | 'prefersLater'>;
}

export interface Partition extends Sorted {
  /** The last row of the top, once that is full. */
  bar: Row | null;
  /** How many rows the top had when `bar` was set; -1 while its changes have yet to be emitted. */
  topSize: number;
}

export type HeldPartition = Held<Partition>;

/** Rows in order, and for each the row that is emitted. */
export interface Results {
  readonly sources: readonly Row[];
  readonly rows: readonly Row[];
}

export function newPartition(): Partition {
  return { size: 0, rows: [], later: null, bar: null, topSize: 0 };
}

export class Partitions {
  readonly sorted: SortedRows;
  /** The order in which the rows lie. A row that is taken back must be found, so then only equal ones tie. */
  readonly compare: Compare;
  readonly project: Project;
  private readonly compareKeys: Compare;
  private readonly copy: Project;
  private readonly evaluate: Evaluate;
  private readonly ordering: Ordering;
  private readonly tiesLose: boolean;

  constructor(ordering: Ordering, state: KeyedState, context: SqlContext) {
    const { fields, inputFields, orderBy, calls, isInputUpdating, top } = ordering;
    this.ordering = ordering;
    this.compareKeys = rowComparator(orderBy, inputFields, context);
    this.compare = isInputUpdating
      ? rowComparator(totalOrder(orderBy, inputFields), inputFields, context)
      : this.compareKeys;
    this.sorted = new SortedRows(state.panes(PAGES), this.compare, top?.prefersLater ?? false);
    this.copy = projection(inputFields, inputFields, context);
    const resultFields = calls.map(({ field }) => field);
    this.project = projection(fields, inputFields, context, resultFields);
    this.evaluate = evaluator(ordering, inputFields, this.compareKeys, context);
    this.tiesLose = top?.by === 'ROW_NUMBER' && !top.prefersLater;
  }

  /** Whether the top is sure to be the same with this row as without. */
  isBeyond(row: Row, bar: Row | null): boolean {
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
      limits && top.length >= limits.last && (limits.by !== 'DENSE_RANK' || this.numbers(top).at(-1) === limits.last);
    sorted.bar = isFull ? top[top.length - 1] : null;
    sorted.topSize = top.length;
    if (!isInputUpdating) this.sorted.truncate(held, top.length);
    return top;
  }

  resultsOf(top: readonly Row[]): Results {
    const first = this.ordering.top?.first ?? 1;
    const skipped = first === 1 ? 0 : this.numbers(top).findLastIndex((number) => number < first) + 1;
    const results = this.evaluate(top);
    const rows: Row[] = [];
    for (let at = skipped; at < top.length; at++) rows.push(this.project(top[at], results, at));
    return { sources: skipped === 0 ? top : top.slice(skipped), rows };
  }

  private numbers(top: readonly Row[]): number[] {
    return placeNumbers(this.ordering.top!.by, top, this.compareKeys);
  }
}
