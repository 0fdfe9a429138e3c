// Pages of values in no order.
//
// The low bits of a value's hash find its page in a list of ways, and a page that is full is split by one more bit
// (extendible hashing). Within a page, open addressing goes by the high bits. A place starts with the hash, so that a
// search or a split looks at no other value.

import type { Bag, Page, Pages } from './pages.ts';

/** A page starts with how many values it has, and in how many low bits their hashes agree. */
export const SIZE = 0;
const DEPTH = 1;
export const FIRST = 2;
export const FREE = 0;
const USUAL_BITS = 10;
const USUAL_PLACES = 1 << USUAL_BITS;
const LEAST_PLACES = 4;
/** Values whose hashes agree cannot be parted. Their page grows instead, before there are this many ways to each page. */
const MOST_WAYS_TO_A_PAGE = 32;

export abstract class HashedPages {
  /** How many items make a place. */
  protected readonly width: number;

  constructor(width: number) {
    this.width = width;
  }

  protected abstract newPage(places: number): Page;

  /** It need hold only until the next. */
  protected briefCopyOf(page: Page): Page {
    return page.slice();
  }

  protected makeRoom(bag: Bag, ways: number[], hash: number, pages: Pages): void {
    const index = pageFor(ways, hash);
    const page = pages.borrow(bag, index);
    const old = this.briefCopyOf(page);
    const depth = (old[DEPTH] as number | undefined) ?? 0;
    const places = Math.max(0, old.length - FIRST) / this.width;
    const bit = 1 << depth;
    const splits = places >= USUAL_PLACES && bit < MOST_WAYS_TO_A_PAGE * bag.pageCount;
    const staying = splits ? page.fill(FREE) : this.newPage(Math.max(LEAST_PLACES, 2 * places));
    const leaving = splits ? this.newPage(places) : staying;
    staying[DEPTH] = leaving[DEPTH] = splits ? depth + 1 : depth;
    for (let at = FIRST; at < old.length; at += this.width)
      if (old[at] !== FREE) this.put((old[at] as number) & bit ? leaving : staying, old, at);
    pages.put(bag, index, staying);
    if (!splits) return;

    if (bit === ways.length) for (let way = 0; way < bit; way++) ways.push(ways[way]);
    for (let way = (hash & (bit - 1)) + bit; way < ways.length; way += 2 * bit) ways[way] = bag.pageCount;
    pages.put(bag, bag.pageCount++, leaving);
  }

  /** Copies a place of `source`, whose value the page does not have. */
  protected put(page: Page, source: Page, from: number): void {
    const { width } = this;
    const { length } = page;
    let at = homeOf(source[from] as number, length, width);
    while (page[at] !== FREE) at = after(at, length, width);
    for (let part = 0; part < width; part++) page[at + part] = source[from + part];
    (page[SIZE] as number)++;
  }

  /** In the order of the pages' numbers. */
  protected eachPlace(bag: Bag, ways: readonly number[], visit: (page: Page, at: number) => void, pages: Pages): void {
    for (const index of ways.length === 1 ? ways : [...new Set(ways)].sort((a, b) => a - b)) {
      const page = pages.peek(bag, index);
      for (let at = FIRST; at < page.length; at += this.width) if (page[at] !== FREE) visit(page, at);
    }
  }
}

export function pageFor(ways: readonly number[], hash: number): number {
  return ways[hash & (ways.length - 1)];
}

// These take a page's length in place of the page, so that each kind of page is read by code that has seen no other.

export function homeOf(hash: number, length: number, width: number): number {
  if (length === FIRST + width * USUAL_PLACES) return FIRST + width * (hash >>> (32 - USUAL_BITS));
  return FIRST + width * Math.floor(((hash >>> 0) / 2 ** 32) * ((length - FIRST) / width));
}

export function after(at: number, length: number, width: number): number {
  return at + width === length ? FIRST : at + width;
}

export function isFull(size: number, length: number, width: number): boolean {
  return 4 * width * size >= 3 * (length - FIRST);
}
