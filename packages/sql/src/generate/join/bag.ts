// The rows of one side of a regular join, by key. No change takes longer for a key that has many.
//
// A key's first entry lies in its head, where the table keeps it taken apart; most keys have no more. The others lie in
// pages, each a row of state in the pane of its number. Entries that are only ever added fill one page after another.
// Those that are looked up again are spread by linear hashing: as the key grows, one page at a time is split in two.

import { type KeyedState, NO_ROW, type PaneTable, type StateSpec, type StateTable } from '@millrace/core';
import { internalEntry } from '@millrace/api';
import type { Value } from '../../values/value.ts';
import { ABSENT, type EntryCode, type EntryLayout } from './entries.ts';

interface Head {
  /** How many entries its pages have. */
  readonly paged: number;
  /** It stands for no rows once they have gone. */
  readonly first: Value[];
}

/** The number by which a key's first entry counts as a page. */
export const HEAD = -1;
const ENTRIES_PER_PAGE = 32;
const PAGED = ['paged'];

export function bagEntries(name: string): StateSpec['entries'] {
  return { [`#${name} heads`]: internalEntry('table'), [`#${name} pages`]: internalEntry('panes') };
}

export function pageCount(paged: number): number {
  return Math.ceil(paged / ENTRIES_PER_PAGE);
}

export class Bag {
  readonly layout: EntryLayout;
  readonly heads: StateTable<Head>;
  private readonly pages: PaneTable<Value[]>;
  private readonly hashAt: EntryCode['hashAt'];

  constructor(state: KeyedState, name: string, layout: EntryLayout, { hashAt }: EntryCode) {
    this.layout = layout;
    this.heads = state.table(`#${name} heads`);
    this.pages = state.panes(`#${name} pages`);
    this.hashAt = hashAt;
  }

  headOf(key: unknown, hash: number): Head | undefined {
    const row = this.heads.find(key, hash);
    return row === NO_ROW ? undefined : this.heads.peek(row);
  }

  /** Its entries, which may be the state's own. Undefined if it has none. */
  page(key: unknown, hash: number, page: number): readonly Value[] | undefined {
    const row = this.pages.find(key, hash, page);
    return row === NO_ROW ? undefined : this.pages.peek(row);
  }

  /** The one of a key's `count` pages in which this entry belongs. */
  pageOf(values: readonly Value[], at: number, count: number): number {
    const mask = 2 ** (32 - Math.clz32(count - 1)) - 1;
    const page = this.hashAt(values, at) & mask;
    return page < count ? page : page & (mask >> 1);
  }

  /** Tells whether the key is new. */
  add(key: unknown, hash: number, entry: Value[]): boolean {
    const { heads } = this;
    const row = heads.find(key, hash);
    if (row === NO_ROW) {
      heads.insert(key, hash, { paged: 0, first: entry });
      return true;
    }
    const { timesAt } = this.layout;
    const { paged, first } = heads.peek(row);
    if (timesAt !== ABSENT && first[timesAt] === 0) {
      heads.write(row, { paged, first: entry });
      return false;
    }
    if (!heads.increment(row, PAGED, 1)) heads.write(row, { paged: paged + 1, first });
    const count = pageCount(paged + 1);
    if (timesAt !== ABSENT && paged > 0 && count > pageCount(paged)) this.rehash(key, hash, splitFor(count - 1), count);
    this.append(key, hash, timesAt === ABSENT ? count - 1 : this.pageOf(entry, 0, count), entry);
    return false;
  }

  /** Changes one of an entry's numbers. */
  set(key: unknown, hash: number, page: number, at: number, value: number): void {
    const { heads, pages } = this;
    if (page === HEAD) {
      const row = heads.find(key, hash);
      const head = heads.borrow(row);
      head.first[at] = value;
      return heads.giveBack(row, head);
    }
    const row = pages.find(key, hash, page);
    const values = pages.borrow(row);
    values[at] = value;
    pages.giveBack(row, values);
  }

  /** The key's other entries may move, but only to an earlier place or page. */
  remove(key: unknown, hash: number, page: number, at: number): void {
    const { heads } = this;
    const { timesAt } = this.layout;
    const row = heads.find(key, hash);
    const head = heads.peek(row);
    const paged = page === HEAD ? head.paged : head.paged - 1;
    const first = page === HEAD ? head.first.with(timesAt, 0) : head.first;
    if (paged === 0 && first[timesAt] === 0) heads.remove(row);
    else heads.write(row, { paged, first });
    if (page === HEAD) return;
    this.cut(key, hash, page, at);
    const count = pageCount(paged);
    if (paged > 0 && count < pageCount(paged + 1)) this.rehash(key, hash, count, count);
  }

  private append(key: unknown, hash: number, page: number, entries: Value[]): void {
    const { pages } = this;
    const row = pages.find(key, hash, page);
    if (row === NO_ROW) return pages.insert(key, hash, page, entries);
    const values = pages.borrow(row);
    for (let i = 0; i < entries.length; i++) values.push(entries[i]);
    pages.giveBack(row, values);
  }

  private cut(key: unknown, hash: number, page: number, at: number): void {
    const { pages } = this;
    const { width } = this.layout;
    const row = pages.find(key, hash, page);
    const values = pages.borrow(row);
    if (values.length === width) return pages.remove(row);
    for (let i = width - 1; i >= 0; i--) {
      values[at + i] = values[values.length - 1];
      values.pop();
    }
    pages.giveBack(row, values);
  }

  /** Sends the entries of one page where they belong now that the key has `count`. */
  private rehash(key: unknown, hash: number, page: number, count: number): void {
    const { pages } = this;
    const { width } = this.layout;
    const row = pages.find(key, hash, page);
    if (row === NO_ROW) return;
    const values = pages.peek(row);
    pages.remove(row);
    for (let at = 0; at < values.length; at += width)
      this.append(key, hash, this.pageOf(values, at, count), values.slice(at, at + width));
  }
}

/** The page that is split to make this one: its number without the highest bit. */
function splitFor(page: number): number {
  return page - 2 ** (31 - Math.clz32(page));
}
