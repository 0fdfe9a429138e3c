import type { BatchContext, SpillFile } from '@millrace/core';

/** The bytes themselves, or their place in the file. */
export type StoredPage = Uint8Array | { readonly offset: number; readonly length: number };

/** Small enough that a thousand fit in `memoryBytes`, if that is not tiny. */
export function pageBytesFor(memoryBytes: number): number {
  return Math.max(256, Math.min(Math.floor(memoryBytes / 1024), 1 << 16));
}

/** Keeps pages in memory while they fit, and the rest in a file. */
export class PageStore {
  private usedBytes = 0;
  private file: SpillFile | undefined;
  private readonly batch: BatchContext;
  private readonly memoryBytes: number;

  constructor(batch: BatchContext, memoryBytes: number) {
    this.batch = batch;
    this.memoryBytes = memoryBytes;
  }

  /** With `isOwn`, nobody else uses the page's memory, which then needs no copy. */
  keep(page: Uint8Array, isOwn = false): StoredPage {
    if (this.usedBytes + page.length <= this.memoryBytes) {
      this.usedBytes += page.length;
      return isOwn ? page : new Uint8Array(page);
    }
    const file = (this.file ??= this.batch.openSpillFile());
    file.append(page);
    return { offset: file.length - page.length, length: page.length };
  }

  *read(pages: readonly StoredPage[]): Generator<Uint8Array> {
    let buffer = new Uint8Array(0);
    for (const page of pages) {
      if (page instanceof Uint8Array) yield page;
      else {
        if (buffer.length < page.length) buffer = new Uint8Array(page.length + (page.length >> 3));
        const target = buffer.subarray(0, page.length);
        this.file!.read(target, page.offset);
        yield target;
      }
    }
  }

  clear(): void {
    this.file?.close();
    this.file = undefined;
    this.usedBytes = 0;
  }
}
