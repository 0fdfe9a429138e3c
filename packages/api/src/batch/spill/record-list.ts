import { type BatchContext, ByteReader, ByteWriter } from '@millrace/core';
import { Codec } from './codec.ts';
import { pageBytesFor, PageStore, type StoredPage } from './page-store.ts';

/** Any number of records within a budget, to be read as often as wanted. Each reading gives fresh copies. */
export class RecordList {
  length = 0;
  private pages: StoredPage[] = [];
  private readonly lastPage = new ByteWriter();
  private lastPageReader = new ByteReader(this.lastPage.bytes);
  private reader = this.lastPageReader;
  private readerEnd = 0;
  private readCount = 0;
  private unread: Iterator<Uint8Array> | undefined;
  private readonly codec = new Codec();
  private readonly store: PageStore;
  private readonly pageBytes: number;

  constructor(batch: BatchContext, memoryBytes: number) {
    this.store = new PageStore(batch, memoryBytes);
    this.pageBytes = pageBytesFor(64 * memoryBytes);
  }

  /** Throws `UnsupportedValue`. */
  push(record: unknown): void {
    const { lastPage } = this;
    this.codec.write(lastPage, record);
    this.length++;
    if (lastPage.length < this.pageBytes) return;
    this.pages.push(this.store.keep(lastPage.written()));
    lastPage.length = 0;
  }

  get hasNext(): boolean {
    return this.readCount < this.length;
  }

  rewind(): void {
    this.unread = this.pages.length > 0 ? this.store.read(this.pages) : undefined;
    this.readerEnd = this.readCount = 0;
  }

  next(): unknown {
    if (this.reader.position >= this.readerEnd) this.turnPage();
    this.readCount++;
    return this.codec.decoder(this.reader);
  }

  clear(): void {
    this.length = this.lastPage.length = 0;
    if (this.pages.length === 0) return;
    this.pages = [];
    this.store.clear();
  }

  private turnPage(): void {
    const { lastPage } = this;
    const page = this.unread?.next().value as Uint8Array | undefined;
    if (this.lastPageReader.bytes.length !== lastPage.bytes.length)
      this.lastPageReader = new ByteReader(lastPage.bytes);
    this.reader = page ? new ByteReader(page) : this.lastPageReader;
    this.reader.position = 0;
    this.readerEnd = (page ?? lastPage).length;
  }
}
