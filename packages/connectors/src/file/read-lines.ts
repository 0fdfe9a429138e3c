import { LineDecoder } from '../lines/line-decoder.ts';
import { anyNewline } from '../lines/line-ends.ts';
import { becameShorter, see, type Seen } from './file-changes.ts';
import type { FileRange } from './file-splits.ts';
import { readChunks } from './read-chunks.ts';

export interface FileCursor {
  /** Where the next line starts. Null after a last line with no ending, whose rest must not come as a line of its own. */
  readonly offset: number | null;
  /** How many of the split's lines come before it. */
  readonly lines: number;
  readonly seen: Seen;
}

export function startOf({ start }: FileRange): FileCursor {
  return { offset: start, lines: 0, seen: { end: start, checksum: 0 } };
}

/** The lines of a range from a cursor on. `describeLine` names the range's line number `index`, from 0. */
export function* readLines(
  { file, end, last }: FileRange,
  from: FileCursor,
  describeLine: (index: number) => string,
): Generator<{ lines: string[]; next: FileCursor }, void> {
  let { offset: position, lines: count, seen } = from;
  if (position === null) return;
  const decoder = new LineDecoder({
    ends: anyNewline,
    atStart: position === 0,
    describeLine: (index) => describeLine(from.lines + index),
  });
  for (const chunk of readChunks(file, position, last ? Infinity : end)) {
    seen = see(seen, chunk, position);
    position += chunk.length;
    const lines = decoder.push(chunk);
    count += lines.length;
    if (lines.length > 0) yield { lines, next: { offset: position - decoder.waitingBytes, lines: count, seen } };
  }
  if (position < Math.max(end, seen.end)) throw becameShorter(file);
  const lines = decoder.end();
  if (lines.length > 0) yield { lines, next: { offset: null, lines: count + lines.length, seen } };
}
