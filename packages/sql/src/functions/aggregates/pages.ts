// A bag holds values with their counts, in pages. Where an operator has a table for them, all pages but the first lie
// there, under the group's key. A row, a checkpoint or the disk backend then handles a page, however large the group.

import { NO_ROW, type PaneTable } from '@millrace/core';
import type { Value } from '../../values/value.ts';

/** One of packed values is an `Int32Array`, of which only what it shares with an array is used. */
export type Page = Value[];

export interface Bag {
  /** Tells it from the other bags of its accumulator. */
  readonly id: number;
  /** How many different values it has. */
  size: number;
  /** How many pages it has had. They are numbered from 0. */
  pageCount: number;
  /** The pages that lie in the accumulator. */
  readonly held: (Page | undefined)[];
  /** The numbers of its pages, in order of value or by hash. */
  readonly order: number[];
  /** Of a sorted bag: the least value that each page but the first may have. */
  readonly bounds: Value[];
  /** Of a large bag that only grows: the pages whose values are packed, by hash, and how many items each value takes. */
  packed?: { readonly width: number; readonly order: number[] };
}

export function newBag(id: number): Bag {
  return { id, size: 0, pageCount: 1, held: [[]], order: [0], bounds: [], packed: undefined };
}

/** Packed values that are yet to be added to a bag. */
export interface Waiting {
  readonly bag: Bag;
  readonly adder: Adder;
  places: Int32Array;
  end: number;
}

export interface Adder {
  addWaiting(waiting: Waiting, pages: Pages): void;
}

/** Where the pages of one group's bags are. */
export interface Pages {
  /** For a reader that does not change it. */
  peek(bag: Bag, index: number): Page;
  /** It must be followed by `put` or `remove`. */
  borrow(bag: Bag, index: number): Page;
  put(bag: Bag, index: number, page: Page): void;
  remove(bag: Bag, index: number): void;
  /** Where values may wait. `adder` is given them before any result is taken from the bag. */
  waitingFor?(bag: Bag, adder: Adder): Waiting;
}

export const IN_ACCUMULATOR: Pages = {
  peek: (bag, index) => bag.held[index]!,
  borrow: (bag, index) => bag.held[index]!,
  put: (bag, index, page) => void (bag.held[index] = page),
  remove: (bag, index) => void (bag.held[index] = index === 0 ? [] : undefined),
};

const PANES_PER_BAG = 2 ** 40;

export class StoredPages implements Pages {
  private readonly table: PaneTable<Page>;
  private readonly key: unknown;
  private readonly hash: number;

  constructor(table: PaneTable<Page>, key: unknown, hash: number) {
    this.table = table;
    this.key = key;
    this.hash = hash;
  }

  peek(bag: Bag, index: number): Page {
    return index === 0 ? bag.held[0]! : this.table.peek(this.rowOf(bag, index));
  }

  borrow(bag: Bag, index: number): Page {
    return index === 0 ? bag.held[0]! : this.table.borrow(this.rowOf(bag, index));
  }

  put(bag: Bag, index: number, page: Page): void {
    if (index === 0) return IN_ACCUMULATOR.put(bag, index, page);
    const row = this.rowOf(bag, index);
    if (row === NO_ROW) this.table.insert(this.key, this.hash, bag.id * PANES_PER_BAG + index, page);
    else this.table.giveBack(row, page);
  }

  remove(bag: Bag, index: number): void {
    if (index === 0) return IN_ACCUMULATOR.remove(bag, index);
    const row = this.rowOf(bag, index);
    if (row !== NO_ROW) this.table.remove(row);
  }

  private rowOf(bag: Bag, index: number): number {
    return this.table.find(this.key, this.hash, bag.id * PANES_PER_BAG + index);
  }
}

/** For a bag that is not used again. */
export function releaseBag(bag: Bag, pages: Pages): void {
  for (let index = 1; index < bag.pageCount; index++) pages.remove(bag, index);
}
