// A bag in no order, for DISTINCT.
//
// The low bits of a value's hash choose its page, and pages are split in turn as the bag grows (linear hashing). A page
// is a table with open addressing on the high bits: how many values it has, then pairs of count and value.

import { hashKey, keysEqual } from '@millrace/core';
import type { Value } from '../../values/value.ts';
import type { Bag, Page, Pages } from './pages.ts';

const VALUES_PER_PAGE = 96;
const LEAST_PLACES = 4;

/** Tells whether the value is new. Where nothing `isCounted`, a known value changes nothing. */
export function addHashed(bag: Bag, value: Value, times: number, isCounted: boolean, pages: Pages): boolean {
  const hash = hashKey(value);
  const index = pageFor(hash, bag.pageCount);
  const seen = pages.peek(bag, index);
  let at = seen.length === 0 ? 0 : placeOf(seen, value, hash);
  const isNew = at === 0 || seen[at] === 0;
  if (!isNew && !isCounted) return false;

  let page = pages.borrow(bag, index);
  if (isNew) {
    // At most two thirds of the places are taken.
    if (at === 0 || 3 * (page[0] as number) + 3 >= page.length) {
      page = pageOf(pairsIn(page));
      at = placeOf(page, value, hash);
    }
    (page[0] as number)++;
    page[at + 1] = value;
  }
  (page[at] as number) += times;
  pages.put(bag, index, page);
  if (isNew && ++bag.size > VALUES_PER_PAGE * bag.pageCount) splitNext(bag, pages);
  return isNew;
}

/** Tells whether it was the last of its kind. */
export function removeHashed(bag: Bag, value: Value, pages: Pages): boolean {
  const hash = hashKey(value);
  const index = pageFor(hash, bag.pageCount);
  const page = pages.borrow(bag, index);
  const at = page.length === 0 ? 0 : placeOf(page, value, hash);
  const isLast = at > 0 && page[at] !== 0 && --(page[at] as number) === 0;
  if (isLast) {
    closeGap(page, at);
    bag.size--;
  }
  pages.put(bag, index, page);
  return isLast;
}

export function eachHashed(bag: Bag, visit: (value: Value, count: number) => void, pages: Pages): void {
  for (let index = 0; index < bag.pageCount; index++) {
    const page = pages.peek(bag, index);
    for (let at = 1; at < page.length; at += 2) if (page[at] !== 0) visit(page[at + 1], page[at] as number);
  }
}

function pageFor(hash: number, pageCount: number): number {
  const mask = -1 >>> Math.clz32(pageCount);
  const index = hash & mask;
  return index < pageCount ? index : index & (mask >>> 1);
}

function homeOf(page: Page, hash: number): number {
  return 1 + 2 * (((hash >>> 20) * (page.length >> 1)) >>> 12);
}

function after(page: Page, at: number): number {
  return at + 2 === page.length ? 1 : at + 2;
}

/** Where the value's count is, or would be. */
function placeOf(page: Page, value: Value, hash: number): number {
  let at = homeOf(page, hash);
  while (page[at] !== 0 && !keysEqual(page[at + 1], value)) at = after(page, at);
  return at;
}

/** Values that had to go past the place are put in again, so that no search stops short of them. */
function closeGap(page: Page, gap: number): void {
  (page[0] as number)--;
  page[gap + 1] = 0;
  for (let at = after(page, gap); page[at] !== 0; at = after(page, at)) {
    const [count, value] = [page[at], page[at + 1]];
    page[at] = page[at + 1] = 0;
    place(page, count, value);
  }
}

function place(page: Page, count: Value, value: Value): void {
  let at = homeOf(page, hashKey(value));
  while (page[at] !== 0) at = after(page, at);
  page[at] = count;
  page[at + 1] = value;
}

function pairsIn(page: Page): Value[] {
  const pairs: Value[] = [];
  for (let at = 1; at < page.length; at += 2) if (page[at] !== 0) pairs.push(page[at], page[at + 1]);
  return pairs;
}

/** With room for as many again. */
function pageOf(pairs: readonly Value[]): Page {
  const page = new Array<Value>(1 + 2 * Math.max(LEAST_PLACES, 3 * (pairs.length >> 1))).fill(0);
  page[0] = pairs.length >> 1;
  for (let at = 0; at < pairs.length; at += 2) place(page, pairs[at], pairs[at + 1]);
  return page;
}

function splitNext(bag: Bag, pages: Pages): void {
  const added = bag.pageCount++;
  const index = added & ((-1 >>> Math.clz32(added)) >>> 1);
  const pairs = pairsIn(pages.peek(bag, index));
  const [staying, leaving]: Value[][] = [[], []];
  for (let at = 0; at < pairs.length; at += 2) {
    (pageFor(hashKey(pairs[at + 1]), bag.pageCount) === added ? leaving : staying).push(pairs[at], pairs[at + 1]);
  }
  pages.put(bag, index, pageOf(staying));
  pages.put(bag, added, pageOf(leaving));
}
