// A store is read in ranges that are each fetched whole. So no connection waits for a job that is held back, and a
// failure costs one range.

import type { FileSystem } from '../file-system.ts';

/** Often only a header is wanted, or the next line's start. */
const FIRST_RANGE_BYTES = 256 * 1024;
const LARGEST_RANGE_BYTES = 8 * 2 ** 20;
/** Keeps batches the size that they have from a local file. */
const CHUNK_BYTES = 64 * 1024;

export function readingInRanges(readRange: FileSystem['readRange']): FileSystem['read'] {
  return async function* (file, start, end, version) {
    let [position, size] = [start, FIRST_RANGE_BYTES];
    const fetchNext = (): Promise<Buffer> => readRange(file, position, Math.min(end, position + size), version);
    let ahead: Promise<Buffer> | undefined;
    for (let hasMore = start < end; hasMore;) {
      const range = await (ahead ?? fetchNext());
      const isFirst = position === start;
      position += range.length;
      hasMore = range.length === size && position < end;
      size = Math.min(4 * size, LARGEST_RANGE_BYTES);
      ahead = hasMore && !isFirst ? fetchNext() : undefined;
      // If nobody comes back for it, its error does not matter.
      ahead?.catch(() => {});
      for (let at = 0; at < range.length; at += CHUNK_BYTES) yield range.subarray(at, at + CHUNK_BYTES);
    }
  };
}

/** In memory that no other buffer shares. */
export async function collect(body: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of body) chunks.push(chunk);
  const bytes = Buffer.allocUnsafeSlow(chunks.reduce((sum, { length }) => sum + length, 0));
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}
