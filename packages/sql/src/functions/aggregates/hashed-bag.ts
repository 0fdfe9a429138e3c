// A bag in no order, for DISTINCT. A place has the hash, the value and, if values are counted, how often it is there.

import { hashKey, keysEqual } from '@millrace/core';
import type { Value } from '../../values/value.ts';
import { after, FIRST, FREE, HashedPages, homeOf, isFull, pageFor, SIZE } from './hashed-pages.ts';
import type { Bag, Page, Pages } from './pages.ts';
import { shared } from './shared-texts.ts';

const [VALUE, COUNT] = [1, 2];

export class HashedBags extends HashedPages {
  /** Only values that are counted can be removed. */
  constructor(isCounted: boolean) {
    super(isCounted ? 3 : 2);
  }

  /** Tells whether the value is new. */
  add(bag: Bag, value: Value, times: number, pages: Pages, hash = hashOf(value)): boolean {
    const index = pageFor(bag.order, hash);
    const seen = pages.peek(bag, index);
    const at = this.placeOf(seen, value, hash);
    const isNew = seen[at] !== hash;
    if (!isNew && this.width === COUNT) return false;
    if (isNew && isFull((seen[SIZE] as number | undefined) ?? 0, seen.length, this.width)) {
      this.makeRoom(bag, bag.order, hash, pages);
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

  /** Tells whether it was the last of its kind. */
  remove(bag: Bag, value: Value, pages: Pages): boolean {
    const hash = hashOf(value);
    const index = pageFor(bag.order, hash);
    const page = pages.borrow(bag, index);
    const at = this.placeOf(page, value, hash);
    const isLast = page[at] === hash && --(page[at + COUNT] as number) === 0;
    if (isLast) {
      this.take(page, at);
      bag.size--;
      // Values that had to go past the place are put in again, so that no search stops short of them.
      const { width } = this;
      for (let next = after(at, page.length, width); page[next] !== FREE; next = after(next, page.length, width))
        this.put(page, this.take(page, next), 0);
    }
    pages.put(bag, index, page);
    return isLast;
  }

  each(bag: Bag, visit: (value: Value, count: number) => void, pages: Pages): void {
    const visitPlace = (page: Page, at: number): void =>
      visit(page[at + VALUE], this.width > COUNT ? (page[at + COUNT] as number) : 1);
    this.eachPlace(bag, bag.order, visitPlace, pages);
  }

  protected newPage(places: number): Page {
    return new Array<Value>(FIRST + places * this.width).fill(FREE);
  }

  /** Where the value is, or would be. */
  private placeOf(page: Page, value: Value, hash: number): number {
    if (page.length === 0) return FIRST;
    let at = homeOf(hash, page.length, this.width);
    while (page[at] !== FREE && !(page[at] === hash && keysEqual(page[at + VALUE], value)))
      at = after(at, page.length, this.width);
    return at;
  }

  private take(page: Page, at: number): Page {
    const place = page.slice(at, at + this.width);
    page.fill(FREE, at, at + this.width);
    (page[SIZE] as number)--;
    return place;
  }
}

function hashOf(value: Value): number {
  return hashKey(value) || 1;
}
