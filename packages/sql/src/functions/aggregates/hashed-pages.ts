// Pages of values in no order.
//
// The low bits of a value's hash find its page in a list of ways, and a page that is full is split by one more bit
// (extendible hashing). Within a page, open addressing goes by the high bits. A place starts with the hash, so that a
// search or a split looks at no other value.

import type { Bag, Page, Pages } from './pages.ts';

/** A page starts with how many values it has, and in how many low bits their hashes agree. */
export const [SIZE, DEPTH, FIRST] = [0, 1, 2];
export const FREE = 0;
const USUAL_BITS = 10;
export const USUAL_PLACES = 1 << USUAL_BITS;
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

  protected isFull(page: Page): boolean {
    return 4 * this.width * ((page[SIZE] as number | undefined) ?? 0) >= 3 * (page.length - FIRST);
  }

  protected makeRoom(bag: Bag, ways: number[], hash: number, pages: Pages): void {
    const index = pageFor(ways, hash);
    const page = pages.borrow(bag, index);
    const old = page.slice();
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

  protected homeOf(page: Page, hash: number): number {
    // The same, without dividing.
    if (page.length === FIRST + this.width * USUAL_PLACES) return FIRST + this.width * (hash >>> (32 - USUAL_BITS));
    return FIRST + this.width * Math.floor(((hash >>> 0) / 2 ** 32) * ((page.length - FIRST) / this.width));
  }

  protected after(page: Page, at: number): number {
    return at + this.width === page.length ? FIRST : at + this.width;
  }

  /** Copies a place of `source`, whose value the page does not have. */
  protected put(page: Page, source: Page, from: number): void {
    let at = this.homeOf(page, source[from] as number);
    while (page[at] !== FREE) at = this.after(page, at);
    for (let part = 0; part < this.width; part++) page[at + part] = source[from + part];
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
