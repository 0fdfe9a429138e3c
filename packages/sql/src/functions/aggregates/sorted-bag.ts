// A bag in order, for MIN and MAX with retraction, PERCENTILE and COLLECT. A page is pairs of value and count.

import type { Comparator } from '../../values/compare.ts';
import type { Value } from '../../values/value.ts';
import type { Accumulation, AccumulationContext } from './contract.ts';
import { type Bag, IN_ACCUMULATOR, type Page, type Pages } from './pages.ts';

const LONGEST_PAGE = 2 * 128;

/** All of an accumulation but its result. It keeps the first argument in `bag`, as many times as the second says. */
export function sortedValues(
  compare: Comparator,
  { code, bagSlot }: AccumulationContext,
): Required<Pick<Accumulation, 'add' | 'retract' | 'merge'>> & { readonly bag: string } {
  const slot = bagSlot();
  const count = (value: string, change: string): string =>
    `${code.bind(countSorted)}(acc.${slot}, ${value}, ${change}, ${code.bind(compare)}, pages);`;
  const others = `${code.bind(entriesOf)}(other.${slot}, ${code.bind(IN_ACCUMULATOR)})`;
  return {
    bag: `acc.${slot}`,
    add: ([value, times = '1']) => count(value, times),
    retract: ([value, times = '1']) => count(value, `-${times}`),
    merge: () => `for (const [value, times] of ${others}) ${count('value', 'times')}`,
  };
}

/** Changes the count of a value. Taking out one that is not there does nothing. */
export function countSorted(bag: Bag, value: Value, change: number, compare: Comparator, pages: Pages): void {
  const position = countUpTo(bag.bounds, 1, value, compare);
  const index = bag.order[position];
  const page = pages.borrow(bag, index);
  const end = 2 * countUpTo(page, 2, value, compare);
  if (end === 0 || compare(page[end - 2], value) !== 0) {
    if (change > 0) {
      page.splice(end, 0, value, change);
      bag.size++;
    }
  } else if (((page[end - 1] as number) += change) <= 0) {
    page.splice(end - 2, 2);
    bag.size--;
  }

  if (page.length === 0 && bag.order.length > 1) {
    pages.remove(bag, index);
    bag.order.splice(position, 1);
    bag.bounds.splice(Math.max(0, position - 1), 1);
    return;
  }
  const laterHalf = page.length > LONGEST_PAGE ? page.splice(LONGEST_PAGE / 2) : undefined;
  pages.put(bag, index, page);
  if (laterHalf) addPage(bag, position + 1, laterHalf, pages);
}

function addPage(bag: Bag, position: number, page: Page, pages: Pages): void {
  // Numbers are used again, so that values passing through leave no trail.
  const index = bag.order.length < bag.pageCount ? unusedIndex(bag) : bag.pageCount++;
  bag.order.splice(position, 0, index);
  bag.bounds.splice(position - 1, 0, page[0]);
  pages.put(bag, index, page);
}

function unusedIndex({ order, pageCount }: Bag): number {
  const isUsed = new Uint8Array(pageCount);
  for (const index of order) isUsed[index] = 1;
  return isUsed.indexOf(0);
}

export function leastOf(bag: Bag, pages: Pages): Value {
  return bag.size === 0 ? null : pages.peek(bag, bag.order[0])[0];
}

export function greatestOf(bag: Bag, pages: Pages): Value {
  return bag.size === 0 ? null : pages.peek(bag, bag.order.at(-1)!).at(-2)!;
}

/** The least value that is above `value`, if there is one. */
export function leastAbove(bag: Bag, value: Value, compare: Comparator, pages: Pages): Value | undefined {
  const position = countUpTo(bag.bounds, 1, value, compare);
  const page = pages.peek(bag, bag.order[position]);
  const at = 2 * countUpTo(page, 2, value, compare);
  if (at < page.length) return page[at];
  return position + 1 < bag.order.length ? pages.peek(bag, bag.order[position + 1])[0] : undefined;
}

export function entriesOf(bag: Bag, pages: Pages): [value: Value, count: number][] {
  const entries: [Value, number][] = [];
  for (const index of bag.order) {
    const page = pages.peek(bag, index);
    for (let at = 0; at < page.length; at += 2) entries.push([page[at], page[at + 1] as number]);
  }
  return entries;
}

/** How many of the values, which lie `stride` apart, are not above `value`. */
function countUpTo(values: readonly Value[], stride: number, value: Value, compare: Comparator): number {
  let low = 0;
  for (let high = values.length / stride; low < high;) {
    const middle = (low + high) >>> 1;
    if (compare(values[middle * stride], value) <= 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
