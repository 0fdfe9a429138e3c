// A bag in no order, for DISTINCT. The low bits of a value's hash find its page in `bag.order`, and a page that is
// large and full is split by one more bit (extendible hashing).

import { hashKey } from '@millrace/core';
import type { Value } from '../../values/value.ts';
import {
  append,
  DEPTH,
  entryAt,
  hasRoom,
  lookFor,
  type PackedPage,
  placeOf,
  repacked,
  usedPlaces,
  vacate,
  valueAt,
  wordsOf,
} from './packed-page.ts';
import type { Bag, Page, Pages } from './pages.ts';

/** Larger pages are fewer to keep track of, but a checkpoint takes the whole of each that has changed. */
const SPLIT_FROM_WORDS = 2048;
/** Values whose hashes agree cannot be parted. Their page grows instead, before `order` gets this long for each page. */
const MOST_WAYS_TO_A_PAGE = 32;

export class HashedBags {
  private readonly isCounted: boolean;

  /** Only values that are counted can be removed. */
  constructor(isCounted: boolean) {
    this.isCounted = isCounted;
  }

  /** Tells whether the value is new. */
  add(bag: Bag, value: Value, times: number, pages: Pages): boolean {
    const hash = hashKey(value);
    lookFor(value);
    for (;;) {
      const index = bag.order[hash & (bag.order.length - 1)];
      const seen = pages.peek(bag, index) as PackedPage;
      const place = seen.length === 0 ? 0 : placeOf(seen, hash);
      const entry = place === 0 ? 0 : entryAt(seen, place);
      if (entry !== 0 && !this.isCounted) return false;
      if (entry === 0 && (place === 0 || !hasRoom(seen))) {
        makeRoom(bag, index, hash, pages);
        continue;
      }
      const page = pages.borrow(bag, index) as PackedPage;
      if (entry !== 0) page[entry] += times;
      else append(page, place, hash, times);
      pages.put(bag, index, page as Page);
      if (entry === 0) bag.size++;
      return entry === 0;
    }
  }

  /** Tells whether it was the last of its kind. */
  remove(bag: Bag, value: Value, pages: Pages): boolean {
    const hash = hashKey(value);
    lookFor(value);
    const index = bag.order[hash & (bag.order.length - 1)];
    const page = pages.borrow(bag, index) as PackedPage;
    const place = page.length === 0 ? 0 : placeOf(page, hash);
    const isLast = place !== 0 && entryAt(page, place) !== 0 && --page[entryAt(page, place)] === 0;
    if (isLast) {
      vacate(page, place);
      bag.size--;
    }
    pages.put(bag, index, page as Page);
    return isLast;
  }

  each(bag: Bag, visit: (value: Value, count: number) => void, pages: Pages): void {
    for (let index = 0; index < bag.pageCount; index++) {
      const page = pages.peek(bag, index) as PackedPage;
      for (const entry of usedPlaces(page).map((place) => entryAt(page, place)))
        visit(valueAt(page, entry), page[entry]);
    }
  }
}

function makeRoom(bag: Bag, index: number, hash: number, pages: Pages): void {
  const { order } = bag;
  const old = pages.borrow(bag, index) as PackedPage;
  const places = usedPlaces(old);
  const depth = old.length === 0 ? 0 : old[DEPTH];
  const bit = 1 << depth;
  const splits =
    places.length > 1 && wordsOf(old, places) >= SPLIT_FROM_WORDS && bit < MOST_WAYS_TO_A_PAGE * bag.pageCount;
  if (!splits) return pages.put(bag, index, repacked(old, places, depth) as Page);

  const half = (side: number): Page =>
    repacked(
      old,
      places.filter((place) => (old[place] & bit) === side),
      depth + 1,
    ) as Page;
  pages.put(bag, index, half(0));
  if (bit === order.length) for (let way = 0; way < bit; way++) order.push(order[way]);
  for (let way = (hash & (bit - 1)) + bit; way < order.length; way += 2 * bit) order[way] = bag.pageCount;
  pages.put(bag, bag.pageCount++, half(bit));
}
