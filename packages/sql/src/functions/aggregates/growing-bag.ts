// A bag for DISTINCT whose values are never taken back. Once it is large, it packs those that it can.

import type { Value } from '../../values/value.ts';
import { HashedBags } from './hashed-bag.ts';
import { PackedBags } from './packed-bag.ts';
import { packedWidth } from './packed-values.ts';
import type { Bag, Pages } from './pages.ts';

/** Its first page still holds them all, and they show how wide the later ones are likely to be. */
const PACKS_FROM = 96;
/** Enough for a UUID or most addresses. */
const MOST_WIDTH = 13;

const plain = new HashedBags(false);
const byWidth = Array.from({ length: MOST_WIDTH + 1 }, (_, width) => new PackedBags(width));

/** Tells whether the value is new. */
export function addOnce(bag: Bag, value: Value, pages: Pages): boolean {
  return (bag.packed && byWidth[bag.packed.width].add(bag, value, pages)) ?? addPlain(bag, value, pages);
}

/** The value counts at the latest when `pages` is written back. */
export function addOnceSoon(bag: Bag, value: Value, pages: Pages): void {
  if (!(bag.packed && byWidth[bag.packed.width].addSoon(bag, value, pages))) addPlain(bag, value, pages);
}

export function eachOnce(bag: Bag, visit: (value: Value) => void, pages: Pages): void {
  plain.each(bag, visit, pages);
  if (bag.packed) byWidth[bag.packed.width].each(bag, visit, pages);
}

function addPlain(bag: Bag, value: Value, pages: Pages): boolean {
  if (!plain.add(bag, value, 1, pages)) return false;
  if (bag.size === PACKS_FROM && bag.pageCount === 1) packIfMostFit(bag, pages);
  return true;
}

function packIfMostFit(bag: Bag, pages: Pages): void {
  const values: Value[] = [];
  plain.each(bag, (value) => values.push(value), pages);
  const widths = values.map(packedWidth).filter((width) => width <= MOST_WIDTH);
  if (2 * widths.length < values.length) return;
  pages.put(bag, 0, []);
  bag.size = 0;
  byWidth[Math.max(...widths)].begin(bag, pages);
  for (const value of values) addOnce(bag, value, pages);
}
