import { ByteWriter, type Flow, type OperatorContext } from '@millrace/core';
import { Codec } from './codec.ts';
import type { Cursor } from './cursor.ts';
import { compareKeys, copyEntry, endKey, KEY_AT, padToWord, type Pages, sizeOf, viewOf } from './entries.ts';
import { fewRuns, mergedCursor, mergedPages, MERGING_SHARE } from './merge.ts';
import { pageBytesFor, PageStore, type StoredPage } from './page-store.ts';
import { INDEX_BYTES, sortEntries } from './radix-sort.ts';

/** Offsets are 32-bit. */
const MAX_RUN_BYTES = 1 << 30;
/** Past this, the buffer takes its full size at once. Untouched memory costs nothing, while doubling leaves garbage. */
const SMALL_BYTES = 1 << 18;
const LEAST_LIMITED_RUN = 4096;
const TOUCHED_TOGETHER = 64;

/**
 * A stable sort of any number of records within a budget. They gather in one buffer, which is sorted and written out as
 * a run whenever it is full; the runs are merged at the end.
 */
export class Sorter {
  /** By kind. */
  readonly codecs = [new Codec(), new Codec()];
  /** Of the entries in the buffer. */
  count = 0;
  /** Holds what was read ahead, so that the compiler cannot leave the reads out. */
  touched = 0;
  private out = new ByteWriter();
  private end = 0;
  private index = new Int32Array(0);
  private runs: StoredPage[][] = [];
  /** With a limit: an entry that so many others come before. */
  private threshold: DataView | undefined;
  private readonly store: PageStore;
  private readonly flow: Flow;
  private readonly memoryBytes: number;
  private readonly runBytes: number;
  private readonly limit: number;

  /** With a `limit`, only so many of the first records are sure to be kept. */
  constructor({ batch, flow }: OperatorContext, memoryBytes: number, limit = Infinity) {
    this.flow = flow;
    this.memoryBytes = memoryBytes;
    this.limit = Math.max(1, limit);
    this.runBytes = Math.min(Math.floor(memoryBytes * (1 - 2 * MERGING_SHARE)), MAX_RUN_BYTES);
    this.store = new PageStore(batch!, limit < Infinity ? memoryBytes * MERGING_SHARE : 0);
  }

  get hasSpilled(): boolean {
    return this.runs.length > 0;
  }

  /** The entries that have not spilled, in the order that they came. */
  get buffer(): Uint8Array {
    return this.out.bytes.subarray(0, this.end);
  }

  /** Begins an entry, and gives what to write its key to. One that `add` does not complete is forgotten. */
  begin(): ByteWriter {
    this.out.length = this.end;
    this.out.claim(KEY_AT);
    return this.out;
  }

  /** Throws `UnsupportedValue`. */
  add(record: unknown, kind = 0): void {
    const { out, end: at, threshold } = this;
    endKey(out, at, kind);
    if (threshold !== undefined && compareKeys(out.view, at, threshold, 0) >= 0) return;
    this.codecs[kind].write(out, record);
    const end = (out.length + 3) & ~3;
    padToWord(out);
    out.view.setInt32(at, end - at, true);
    this.end = end;
    const count = ++this.count;
    if (end + count * INDEX_BYTES > this.runBytes || (count >= 2 * this.limit && count >= LEAST_LIMITED_RUN))
      this.spill();
    else if (end > SMALL_BYTES && at <= SMALL_BYTES) this.takeFullSize();
  }

  /** Nothing more may be added until `clear`. */
  *sortedPages(): Generator<void, Pages> {
    return mergedPages(yield* this.lastRuns(), this.memoryBytes);
  }

  *sorted(): Generator<void, Cursor> {
    const decoders = this.codecs.map(({ decoder }) => decoder);
    return mergedCursor(yield* this.lastRuns(), decoders);
  }

  /** It keeps its memory for the next round. */
  clear(): void {
    this.end = this.count = 0;
    this.runs = [];
    this.threshold = undefined;
    this.store.clear();
  }

  /** Four numbers for each entry in the buffer. They are the caller's until the next sort. */
  indexMemory(): Int32Array {
    const length = (this.count * INDEX_BYTES) / 4;
    if (this.index.length < length) this.index = new Int32Array(length + (length >> 3));
    return this.index.subarray(0, length);
  }

  private lastRuns(): Generator<void, Pages[]> {
    const runs: Pages[] = this.runs.map((run) => this.store.read(run));
    if (this.count > 0) runs.push(this.pagesOf(this.sortBuffer()));
    return fewRuns(runs, this.store, this.memoryBytes, this.flow);
  }

  private takeFullSize(): void {
    if (this.out.bytes.length >= this.runBytes) return;
    const { buffer } = this;
    this.out = new ByteWriter(this.runBytes + SMALL_BYTES);
    this.out.raw(buffer);
  }

  private spill(): void {
    const offsets = this.sortBuffer();
    this.runs.push(Array.from(this.pagesOf(offsets), (page) => this.store.keep(page)));
    if (offsets.length === this.limit) {
      const last = offsets[this.limit - 1];
      this.threshold = viewOf(new Uint8Array(this.buffer.subarray(last, last + sizeOf(this.out.view, last))));
    }
    this.end = this.count = 0;
  }

  private sortBuffer(): Int32Array {
    return sortEntries(this.out.view, this.count, this.indexMemory()).subarray(0, Math.min(this.count, this.limit));
  }

  private *pagesOf(offsets: Int32Array): Pages {
    const pageBytes = pageBytesFor(this.memoryBytes);
    const page = new ByteWriter(2 * pageBytes);
    for (let next = 0; next < offsets.length; page.length = 0) {
      next = this.gather(offsets, next, page, pageBytes);
      yield page.written();
    }
  }

  private gather(offsets: Int32Array, next: number, page: ByteWriter, pageBytes: number): number {
    const { view } = this.out;
    for (; next < offsets.length && page.length < pageBytes; next++) {
      if (next % TOUCHED_TOGETHER === 0) this.touch(offsets, next);
      copyEntry(view, offsets[next], page);
    }
    return next;
  }

  /** No branch depends on what is read, so the processor waits for all these entries at once. */
  private touch(offsets: Int32Array, from: number): void {
    const { view } = this.out;
    const to = Math.min(from + TOUCHED_TOGETHER, offsets.length);
    let touched = 0;
    for (let i = from; i < to; i++) touched ^= view.getUint8(offsets[i] + sizeOf(view, offsets[i]) - 1);
    this.touched = touched;
  }
}
