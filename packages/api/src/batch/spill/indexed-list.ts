import { type BatchContext, ByteReader, ByteWriter } from '@millrace/core';
import { Codec } from './codec.ts';
import { PageStore, type StoredPage } from './page-store.ts';

/** What a record takes as an object, for each of its encoded bytes. */
const OBJECT_GROWTH = 4;
/** Each place at which the list is being read needs one. */
const LEAST_HELD_PAGES = 32;
/** Most of a small page's objects die young, which is when V8 frees them for nothing. */
const MOST_PAGE_BYTES = 1 << 16;

interface Page<T> {
  readonly start: number;
  end: number;
  /** Undefined while they are only in the file. */
  records: T[] | undefined;
  stored: StoredPage | undefined;
}

/** Any number of records within a budget, to be read by index at several places that each move little by little. */
export class IndexedList<T> {
  length = 0;
  private pages: Page<T>[] = [];
  /** Oldest first. */
  private held: Page<T>[] = [];
  private recent: Page<T> = { start: 0, end: 0, records: undefined, stored: undefined };
  private lastPageBytes = Infinity;
  private readonly codec = new Codec();
  private readonly out = new ByteWriter();
  private readonly store: PageStore;
  private readonly pageBytes: number;
  private readonly mostHeld: number;

  constructor(batch: BatchContext, memoryBytes: number) {
    this.store = new PageStore(batch, 0);
    this.pageBytes = Math.min(memoryBytes / OBJECT_GROWTH / LEAST_HELD_PAGES, MOST_PAGE_BYTES);
    this.mostHeld = memoryBytes / OBJECT_GROWTH / this.pageBytes;
  }

  /** It keeps the record itself, which nobody may change. `bytes` is about its encoded size. */
  push(bytes: number, record: T): void {
    if (this.lastPageBytes >= this.pageBytes) {
      this.pages.push({ start: this.length, end: this.length, records: [], stored: undefined });
      this.lastPageBytes = 0;
      if (this.pages.length > 1) this.hold(this.pages[this.pages.length - 2]);
    }
    const page = this.pages[this.pages.length - 1];
    page.records!.push(record);
    page.end = ++this.length;
    this.lastPageBytes += bytes;
  }

  at(index: number): T {
    if (index < this.recent.start || index >= this.recent.end) this.recent = this.pageOf(index);
    const page = this.recent;
    return (page.records ?? this.load(page))[index - page.start];
  }

  clear(): void {
    if (this.pages.length > 1) {
      this.held = [];
      this.store.clear();
    }
    this.pages = [];
    this.length = this.recent.end = 0;
    this.lastPageBytes = Infinity;
  }

  private pageOf(index: number): Page<T> {
    let [low, high] = [0, this.pages.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (index < this.pages[middle].end) high = middle;
      else low = middle + 1;
    }
    return this.pages[low];
  }

  private load(page: Page<T>): T[] {
    const [bytes] = this.store.read([page.stored!]);
    const [reader, decode] = [new ByteReader(bytes), this.codec.decoder];
    const records: T[] = [];
    while (records.length < page.end - page.start) records.push(decode(reader) as T);
    page.records = records;
    this.hold(page);
    return records;
  }

  /** For any page but the last, which always stays. */
  private hold(page: Page<T>): void {
    if (this.held.push(page) <= this.mostHeld) return;
    const oldest = this.held.shift()!;
    if (oldest.stored === undefined) {
      this.out.length = 0;
      for (const record of oldest.records!) this.codec.write(this.out, record);
      oldest.stored = this.store.keep(this.out.written());
    }
    oldest.records = undefined;
  }
}
