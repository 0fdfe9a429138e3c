import type { Adder, Bag, Page, Pages, Waiting } from '../../functions/aggregates/pages.ts';

interface Held {
  readonly bag: Bag;
  readonly index: number;
  page: Page;
  /** Whether the table has been told that it changes, and must be given it again. */
  isBorrowed: boolean;
}

const NO_PLACES = new Int32Array(0);

/** A group's pages for the length of a batch, so that each is looked up once however many rows use it. */
export class BatchPages implements Pages {
  private readonly stored: Pages;
  /** By bag and by page. */
  private readonly held: (Held | undefined)[][] = [];
  private readonly borrowed: Held[] = [];
  /** By bag. */
  private readonly waiting: (Waiting | undefined)[] = [];

  constructor(stored: Pages) {
    this.stored = stored;
  }

  peek(bag: Bag, index: number): Page {
    return index === 0 ? this.stored.peek(bag, index) : this.hold(bag, index).page;
  }

  borrow(bag: Bag, index: number): Page {
    if (index === 0) return this.stored.borrow(bag, index);
    const held = this.hold(bag, index);
    if (!held.isBorrowed) {
      this.stored.put(bag, index, (held.page = this.stored.borrow(bag, index)));
      held.isBorrowed = true;
      this.borrowed.push(held);
    }
    return held.page;
  }

  put(bag: Bag, index: number, page: Page): void {
    const held = this.held[bag.id]?.[index];
    if (held?.isBorrowed) return void (held.page = page);
    this.forget(bag, index);
    this.stored.put(bag, index, page);
  }

  remove(bag: Bag, index: number): void {
    this.forget(bag, index);
    this.stored.remove(bag, index);
  }

  waitingFor(bag: Bag, adder: Adder): Waiting {
    return (this.waiting[bag.id] ??= { bag, adder, places: NO_PLACES, end: 0 });
  }

  /** Whether `writeBack` may change the bags themselves. */
  get hasWaiting(): boolean {
    return this.waiting.length > 0;
  }

  /** It is not used after this, but to read. */
  writeBack(): void {
    for (const waiting of this.waiting) waiting?.adder.addWaiting(waiting, this);
    for (const { bag, index, page, isBorrowed } of this.borrowed) if (isBorrowed) this.stored.put(bag, index, page);
  }

  private hold(bag: Bag, index: number): Held {
    const ofBag = (this.held[bag.id] ??= []);
    return (ofBag[index] ??= { bag, index, page: this.stored.peek(bag, index), isBorrowed: false });
  }

  private forget({ id }: Bag, index: number): void {
    const held = this.held[id]?.[index];
    if (!held) return;
    held.isBorrowed = false;
    this.held[id][index] = undefined;
  }
}
