import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** A chunk makes a batch, whose way to the first step costs as much as some hundred records. */
const CHUNK_BYTES = 256 * 1024;

/**
 * The bytes from `start` up to `end` or the end of the file. Each chunk is overwritten by the next.
 * A read this small takes less time than handing it to the thread pool would.
 */
export function* readChunks(file: string, start: number, end: number): Generator<Buffer> {
  const descriptor = openSync(file, 'r');
  try {
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(CHUNK_BYTES, end - start)));
    for (let position = start; position < end;) {
      const size = readSync(descriptor, buffer, 0, Math.min(CHUNK_BYTES, end - position), position);
      if (size === 0) return;
      position += size;
      yield buffer.subarray(0, size);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function readRange(file: string, start: number, end: number): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(end, fstatSync(descriptor).size) - start));
    let length = 0;
    for (let size = -1; size !== 0 && length < bytes.length; length += size) {
      size = readSync(descriptor, bytes, length, bytes.length - length, start + length);
    }
    return bytes.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}
