import { MAX_LINE_BYTES } from '../lines/line-decoder.ts';
import { LF } from '../lines/line-ends.ts';
import type { ListedFile } from './list-files.ts';
import { readChunks } from './read-chunks.ts';

/** Whole lines of a file: the bytes from `start` up to `end`. */
export interface FileRange {
  readonly file: string;
  readonly start: number;
  readonly end: number;
  /** The last split reads on past `end`, since a file may have grown or, as in /proc, report no size. */
  readonly last: boolean;
}

/** At most `parts` splits of about the same size, each starting at the start of a line. */
export function splitFile({ file, size }: ListedFile, parts: number): FileRange[] {
  const starts = [0];
  for (let part = 1; part < parts; part++) {
    const start = nextLineStart(file, Math.floor((size * part) / parts), Math.floor((size * (part + 1)) / parts));
    if (start !== undefined && start < size) starts.push(start);
  }
  return starts.map((start, index) => ({
    file,
    start,
    end: starts[index + 1] ?? size,
    last: index === starts.length - 1,
  }));
}

function nextLineStart(file: string, from: number, to: number): number | undefined {
  let position = from;
  for (const chunk of readChunks(file, from, Math.min(to, from + MAX_LINE_BYTES))) {
    const found = chunk.indexOf(LF);
    if (found >= 0) return position + found + 1;
    position += chunk.length;
  }
  return undefined;
}

/**
 * Orders splits so that giving number `i` to subtask `i % parallelism` gives each about the same number of bytes.
 * Each subtask gets its own splits in their original order.
 */
export function balance(splits: readonly FileRange[], parallelism: number): FileRange[] {
  const largestFirst = splits
    .map((split, order) => ({ split, order, bytes: split.end - split.start }))
    .sort((a, b) => b.bytes - a.bytes);
  const shares = Array.from({ length: parallelism }, () => ({ bytes: 0, items: [] as typeof largestFirst }));
  for (const [index, item] of largestFirst.entries()) {
    // Dealt in rounds, with the largest of a round going to the subtask that has least.
    if (index % parallelism === 0) shares.sort((a, b) => a.bytes - b.bytes);
    const share = shares[index % parallelism];
    share.bytes += item.bytes;
    share.items.push(item);
  }
  for (const { items } of shares) items.sort((a, b) => a.order - b.order);
  return splits.map((_, index) => shares[index % parallelism].items[Math.floor(index / parallelism)].split);
}
