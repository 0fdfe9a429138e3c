import { formatSize } from '@millrace/core';
import { RecordFault, type Input } from './file-format.ts';

const USUAL_CAPACITY = 1024 * 1024;
const LONG_RECORD = 256 * 1024;

/** The bytes that a reader has not used yet. They hold only until it asks for the next window. */
export interface Window {
  readonly bytes: Buffer;
  /** Where `bytes` starts in the input. */
  readonly position: number;
  /** Whether this is the last window. It may be empty. */
  readonly isEnd: boolean;
  /** Set by the reader to how many bytes it is done with. The rest come again, with more after them. */
  used: number;
}

/**
 * Shows a reader its input so that it need not care where chunks are cut: it takes the whole records that a window
 * holds and leaves the rest. No window is larger than a record may be, so a full one that is not used is refused, at
 * the offset that `nextOffset` gives. A long record is shown again only when it has doubled, which takes linear time.
 */
export async function* windows(
  input: Input,
  start: number,
  end: number,
  nextOffset: () => number,
): AsyncGenerator<Window, void> {
  const limit = input.maxRecordBytes;
  let buffer = Buffer.allocUnsafe(0);
  let position = start;
  let length = 0;
  let wanted = 0;
  for await (const chunk of input.chunks(start, end)) {
    if (length + chunk.length > buffer.length) {
      buffer = Buffer.concat([buffer.subarray(0, length)], 2 * (length + chunk.length));
    }
    length += chunk.copy(buffer, length);
    if (length < wanted && chunk.length > 0) continue;

    let used = 0;
    for (let isFull = true; isFull;) {
      isFull = length - used > limit;
      const window = { bytes: buffer.subarray(used, Math.min(length, used + limit)), position, isEnd: false, used: 0 };
      yield window;
      if (isFull && window.used === 0) throw tooLarge(limit, nextOffset());
      used += window.used;
      position += window.used;
    }
    if (used > 0) length = buffer.copy(buffer, 0, used, length);
    if (buffer.length > USUAL_CAPACITY && length < buffer.length / 8) buffer = Buffer.from(buffer.subarray(0, length));
    wanted = length < LONG_RECORD ? 0 : Math.min(2 * length, limit + 1);
  }
  yield { bytes: buffer.subarray(0, length), position, isEnd: true, used: 0 };
}

/** Also for a format that is told a record's size before its bytes. */
export function tooLarge(limit: number, offset: number): RecordFault {
  return new RecordFault(
    `is larger than the limit of ${formatSize(limit)} for one record. Raise maxRecordSize if it is meant to be`,
    offset,
  );
}
