// The packed part of a large bag. Its pages hold only integers, so that finding a value fetches one place in memory and
// the garbage collector has nothing to follow.

import { touchInLists } from '@millrace/core';
import type { Value } from '../../values/value.ts';
import { after, FIRST, FREE, HashedPages, homeOf, isFull, pageFor, SIZE } from './hashed-pages.ts';
import { pack, unpack } from './packed-values.ts';
import type { Adder, Bag, Page, Pages, Waiting } from './pages.ts';

/** The more values wait, the more of them go to each page, whose start is then fetched once for all. */
const [FEWEST_WAITING, MOST_WAITING] = [8, 2048];
const TOUCHED_TOGETHER = 32;
const FIRST_PLACES = 256;

const homes = new Int32Array(TOUCHED_TOGETHER);

export class PackedBags extends HashedPages implements Adder {
  private readonly single = new Int32Array(this.width);
  private spare = new Int32Array(0);

  begin(bag: Bag, pages: Pages): void {
    bag.packed = { width: this.width, order: [bag.pageCount] };
    pages.put(bag, bag.pageCount++, this.newPage(FIRST_PLACES));
  }

  /** Tells whether the value is new. Undefined if it does not fit. */
  add(bag: Bag, value: Value, pages: Pages): boolean | undefined {
    return pack(value, this.single, 0, this.width) ? this.addPlace(bag, this.single, 0, pages) : undefined;
  }

  /** Tells whether the value fits. If so, it is added at the latest when `pages` is written back. */
  addSoon(bag: Bag, value: Value, pages: Pages): boolean {
    const waiting = pages.waitingFor?.(bag, this);
    if (waiting === undefined) return this.add(bag, value, pages) !== undefined;
    const { width } = this;
    if (waiting.end === waiting.places.length) {
      if (waiting.end >= MOST_WAITING * width) this.addWaiting(waiting, pages);
      else waiting.places = enlarged(waiting.places, Math.max(FEWEST_WAITING * width, 4 * waiting.end));
    }
    if (!pack(value, waiting.places, waiting.end, width)) return false;
    waiting.end += width;
    return true;
  }

  /** Each value goes to a random place in memory. Some of those are read first, so that the waits overlap. */
  addWaiting(waiting: Waiting, pages: Pages): void {
    const { bag, places, end } = waiting;
    const { width } = this;
    const found = new Array<Int32Array>(TOUCHED_TOGETHER);
    waiting.end = 0;
    for (let from = 0; from < end; from += TOUCHED_TOGETHER * width) {
      const to = Math.min(end, from + TOUCHED_TOGETHER * width);
      let count = 0;
      for (let at = from; at < to; at += width, count++) {
        const page = pages.peek(bag, pageFor(bag.packed!.order, places[at]));
        found[count] = page as unknown as Int32Array;
        homes[count] = Math.min(homeOf(places[at], page.length, width), page.length - 3 * width);
      }
      const touched = count === TOUCHED_TOGETHER ? homes : homes.subarray(0, count);
      touchInLists(found, touched, 0, SIZE);
      touchInLists(found, touched);
      // A search tends to go on into the next line of the cache.
      touchInLists(found, touched, 1, 3 * width - 1);
      for (let at = from; at < to; at += width) this.addPlace(bag, places, at, pages);
    }
  }

  each(bag: Bag, visit: (value: Value) => void, pages: Pages): void {
    this.eachPlace(bag, bag.packed!.order, (page, at) => visit(unpack(page as number[], at)), pages);
  }

  protected newPage(places: number): Page {
    return new Int32Array(FIRST + places * this.width) as unknown as Page;
  }

  /** Every few dozen megabytes of fresh typed arrays cost a full garbage collection. */
  protected override briefCopyOf(page: Page): Page {
    if (this.spare.length !== page.length) this.spare = new Int32Array(page.length);
    this.spare.set(page as number[]);
    return this.spare as unknown as Page;
  }

  private addPlace(bag: Bag, source: Int32Array, from: number, pages: Pages): boolean {
    const { width } = this;
    const { order } = bag.packed!;
    const hash = source[from];
    const index = pageFor(order, hash);
    const seen = pages.peek(bag, index);
    const { length } = seen;
    let at = homeOf(hash, length, width);
    for (; seen[at] !== FREE; at = after(at, length, width)) {
      if (seen[at] !== hash) continue;
      let same = 1;
      while (same < width && seen[at + same] === source[from + same]) same++;
      if (same === width) return false;
    }
    if (isFull(seen[SIZE] as number, length, width)) {
      this.makeRoom(bag, order, hash, pages);
      return this.addPlace(bag, source, from, pages);
    }
    const page = pages.borrow(bag, index);
    for (let part = 0; part < width; part++) page[at + part] = source[from + part];
    (page[SIZE] as number)++;
    bag.size++;
    pages.put(bag, index, page);
    return true;
  }
}

function enlarged(places: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(length);
  larger.set(places);
  return larger;
}
