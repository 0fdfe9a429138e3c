// A bag in no order, for DISTINCT.
//
// The low bits of a value's hash find its page in `bag.order`, and a page that is full is split by one more bit
// (extendible hashing). Within a page, open addressing goes by the high bits. A place has the hash, so that a search or
// a split looks at no other value, then the value and, if values are counted, how often it is there.

import { hashKey, keysEqual } from '@millrace/core';
import type { Value } from '../../values/value.ts';
import type { Bag, Page, Pages, Waiting } from './pages.ts';
import { shared, touchShared } from './shared-texts.ts';

/** A page starts with how many values it has, and in how many low bits their hashes agree. */
const [SIZE, DEPTH, FIRST] = [0, 1, 2];
const [VALUE, COUNT] = [1, 2];
const FREE = 0;
const [LEAST_PLACES, USUAL_PLACES] = [4, 1024];
/** Values whose hashes agree cannot be parted. Their page grows instead, before `order` gets this long for each page. */
const MOST_WAYS_TO_A_PAGE = 32;

/** A bag with fewer pages is likely to be in the processor's cache. */
const LARGE_BAG_PAGES = 4;
const MOST_WAITING = 64;

export class HashedBags {
  /** Holds what was read ahead, so that the compiler cannot leave the reads out. */
  touched = 0;
  private readonly width: number;

  /** Only values that are counted can be removed. */
  constructor(isCounted: boolean) {
    this.width = isCounted ? 3 : 2;
  }

  /** Tells whether the value is new. */
  add(bag: Bag, value: Value, times: number, pages: Pages, hash = hashOf(value)): boolean {
    const index = bag.order[hash & (bag.order.length - 1)];
    const seen = pages.peek(bag, index);
    const at = this.placeOf(seen, value, hash);
    const isNew = seen[at] !== hash;
    if (!isNew && this.width === COUNT) return false;
    if (isNew && 4 * this.width * ((seen[SIZE] as number | undefined) ?? 0) >= 3 * (seen.length - FIRST)) {
      this.makeRoom(bag, index, hash, pages);
      return this.add(bag, value, times, pages, hash);
    }

    const page = pages.borrow(bag, index);
    if (isNew) {
      page[at] = hash;
      page[at + VALUE] = typeof value === 'string' ? shared(value, hash) : value;
      (page[SIZE] as number)++;
      bag.size++;
    }
    if (this.width > COUNT) (page[at + COUNT] as number) += times;
    pages.put(bag, index, page);
    return isNew;
  }

  /** Adds the value once, at the latest when `pages` is written back. Nothing may be removed before that. */
  addSoon(bag: Bag, value: Value, pages: Pages): void {
    const waiting = bag.pageCount < LARGE_BAG_PAGES ? undefined : pages.waitingFor?.(bag, this);
    if (waiting === undefined) return void this.add(bag, value, 1, pages);
    waiting.hashes.push(hashOf(value));
    if (waiting.values.push(value) === MOST_WAITING) this.addWaiting(waiting, pages);
  }

  /** Each value goes to a random place in memory. All of those are read first, so that the waits overlap. */
  addWaiting(waiting: Waiting, pages: Pages): void {
    const { bag, values, hashes } = waiting;
    const { order } = bag;
    waiting.values = [];
    waiting.hashes = [];
    const found = hashes.map((hash) => pages.peek(bag, order[hash & (order.length - 1)]));
    const homes = found.map((page, i) => this.homeOf(page, hashes[i]));
    let touched = typeof values[0] === 'string' ? touchShared(hashes) : 0;
    for (let i = 0; i < found.length; i++) {
      const page = found[i];
      const nextLine = Math.min(homes[i] + 4 * this.width, page.length - this.width);
      touched ^= (page[SIZE] as number) ^ (page[homes[i]] as number) ^ (page[nextLine] as number);
    }
    this.touched = touched;
    for (let i = 0; i < values.length; i++) this.add(bag, values[i], 1, pages, hashes[i]);
  }

  /** Tells whether it was the last of its kind. */
  remove(bag: Bag, value: Value, pages: Pages): boolean {
    const hash = hashOf(value);
    const index = bag.order[hash & (bag.order.length - 1)];
    const page = pages.borrow(bag, index);
    const at = this.placeOf(page, value, hash);
    const isLast = page[at] === hash && --(page[at + COUNT] as number) === 0;
    if (isLast) {
      this.take(page, at);
      bag.size--;
      // Values that had to go past the place are put in again, so that no search stops short of them.
      for (let next = this.after(page, at); page[next] !== FREE; next = this.after(page, next))
        this.put(page, this.take(page, next), 0);
    }
    pages.put(bag, index, page);
    return isLast;
  }

  each(bag: Bag, visit: (value: Value, count: number) => void, pages: Pages): void {
    for (let index = 0; index < bag.pageCount; index++) {
      const page = pages.peek(bag, index);
      for (let at = FIRST; at < page.length; at += this.width)
        if (page[at] !== FREE) visit(page[at + VALUE], this.width > COUNT ? (page[at + COUNT] as number) : 1);
    }
  }

  private makeRoom(bag: Bag, index: number, hash: number, pages: Pages): void {
    const { order } = bag;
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

    if (bit === order.length) for (let way = 0; way < bit; way++) order.push(order[way]);
    for (let way = (hash & (bit - 1)) + bit; way < order.length; way += 2 * bit) order[way] = bag.pageCount;
    pages.put(bag, bag.pageCount++, leaving);
  }

  private newPage(places: number): Page {
    return new Array<Value>(FIRST + places * this.width).fill(FREE);
  }

  /** Where the value is, or would be. */
  private placeOf(page: Page, value: Value, hash: number): number {
    if (page.length === 0) return FIRST;
    let at = this.homeOf(page, hash);
    while (page[at] !== FREE && !(page[at] === hash && keysEqual(page[at + VALUE], value))) at = this.after(page, at);
    return at;
  }

  private homeOf(page: Page, hash: number): number {
    return FIRST + this.width * Math.floor(((hash >>> 0) / 2 ** 32) * ((page.length - FIRST) / this.width));
  }

  private after(page: Page, at: number): number {
    return at + this.width === page.length ? FIRST : at + this.width;
  }

  private take(page: Page, at: number): Page {
    const place = page.slice(at, at + this.width);
    page.fill(FREE, at, at + this.width);
    (page[SIZE] as number)--;
    return place;
  }

  /** Copies a place of `source`, whose value the page does not have. */
  private put(page: Page, source: Page, from: number): void {
    let at = this.homeOf(page, source[from] as number);
    while (page[at] !== FREE) at = this.after(page, at);
    for (let part = 0; part < this.width; part++) page[at + part] = source[from + part];
    (page[SIZE] as number)++;
  }
}

function hashOf(value: Value): number {
  return hashKey(value) || 1;
}
