import type { Value } from '../../values/value.ts';
import { type Bag, HEAD, pageCount } from './bag.ts';
import { ABSENT, type EntryCode } from './entries.ts';

const NONE: readonly Value[] = [];

/** Stands at one entry of a key. It holds no row of state, so its user can pause anywhere. */
export class Cursor {
  key: unknown;
  hash = 0;
  /** The entry is at `at` in `values`. */
  values = NONE;
  at = 0;
  private page = HEAD;
  /** Pages from this one on are not visited. */
  private endPage = 0;
  private now = 0;
  private readonly bag: Bag;
  private readonly isSameAt: EntryCode['isSameAt'];

  constructor(bag: Bag, { isSameAt }: EntryCode) {
    this.bag = bag;
    this.isSameAt = isSameAt;
  }

  get times(): number {
    const { timesAt } = this.bag.layout;
    return timesAt === ABSENT ? 1 : (this.values[this.at + timesAt] as number);
  }

  get partners(): number {
    return this.values[this.at + this.bag.layout.partnersAt] as number;
  }

  /** Goes before the first of the key's entries. Those that have expired by `now` will be passed over. */
  begin(key: unknown, hash: number, now: number): void {
    const head = this.bag.headOf(key, hash);
    this.key = key;
    this.hash = hash;
    this.now = now;
    this.endPage = head ? pageCount(head.paged) : 0;
    this.open(HEAD, head?.first);
  }

  /** Moves to the next entry, and tells whether there is one. */
  next(): boolean {
    for (;;) {
      if (this.nextInPage()) return true;
      if (this.page + 1 >= this.endPage) return false;
      this.turnTo(this.page + 1);
    }
  }

  /** Moves to an entry with the columns of `entry` and, if `partners` is given, that many of those. */
  seek(key: unknown, hash: number, now: number, entry: readonly Value[], partners?: number): boolean {
    this.begin(key, hash, now);
    if (this.seekInPage(entry, partners)) return true;
    if (this.endPage === 0) return false;
    this.turnTo(this.bag.pageOf(entry, 0, this.endPage));
    return this.seekInPage(entry, partners);
  }

  /** `offset` is one of the layout's. */
  set(offset: number, value: number): void {
    this.bag.set(this.key, this.hash, this.page, this.at + offset, value);
  }

  /** The cursor must then begin again. */
  remove(): void {
    this.bag.remove(this.key, this.hash, this.page, this.at);
  }

  private seekInPage(entry: readonly Value[], partners: number | undefined): boolean {
    while (this.nextInPage())
      if (this.isSameAt(this.values, this.at, entry) && (partners === undefined || partners === this.partners))
        return true;
    return false;
  }

  private nextInPage(): boolean {
    const { values } = this;
    const { width, expiryAt } = this.bag.layout;
    while ((this.at += width) < values.length)
      if (this.times > 0 && (expiryAt === ABSENT || (values[this.at + expiryAt] as number) > this.now)) return true;
    return false;
  }

  private turnTo(page: number): void {
    this.open(page, this.bag.page(this.key, this.hash, page));
  }

  private open(page: number, values = NONE): void {
    this.page = page;
    this.values = values;
    this.at = -this.bag.layout.width;
  }
}
