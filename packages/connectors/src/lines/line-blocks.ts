// Reading for any format that has at most one record on a line. A record's offset is its line within the part, from 0.

import { isUtf8 } from 'node:buffer';
import type { Batch, Position, Unreadable } from '@millrace/core';
import type { Input, Part, Seekable } from '../formats/file-format.ts';
import { windows } from '../formats/windows.ts';
import { anyNewline, LF } from './line-ends.ts';
import { bomBytes, notUtf8 } from './utf8.ts';

export interface LineCursor {
  /** Where the next line starts. Null after a last line with no ending, whose rest must not come as a line of its own. */
  readonly byte: number | null;
  /** How many of the part's lines come before it. */
  readonly lines: number;
}

export interface DecodedLines<T> {
  readonly records: (T | Unreadable)[];
  /** Always or never: each record's line, where some lines may hold none. */
  readonly offsets?: ArrayLike<number>;
  /** How many lines the block holds. */
  readonly lines: number;
}

/**
 * Decodes whole lines of valid UTF-8 with no BOM, of which the first has the offset `firstLine`. LF, CRLF and a lone CR
 * each end one, and the last of a file may have no ending. The block may be empty, and is overwritten after the call.
 */
export type BlockDecoder<T> = (block: Buffer, firstLine: number) => DecodedLines<T>;

export async function* readLineBlocks<T>(
  input: Input,
  part: Part | undefined,
  cursor: LineCursor | undefined,
  decode: BlockDecoder<T>,
  usualBlockBytes = Infinity,
): AsyncGenerator<Batch<T, LineCursor>, void> {
  const start = cursor ? cursor.byte : (part?.start ?? 0);
  if (start === null) return;
  let lines = cursor?.lines ?? 0;
  for await (const window of windows(input, start, part?.end ?? Infinity, () => lines)) {
    const { bytes, position, isEnd } = window;
    window.used = isEnd ? bytes.length : anyNewline.afterLast(bytes);
    for (let from = 0, to; from < window.used; from = to) {
      to = (from + usualBlockBytes < window.used && bytes.indexOf(LF, from + usualBlockBytes) + 1) || window.used;
      const block = bytes.subarray(from || bomBytes(bytes, position), to);
      const decoded = isUtf8(block) ? decode(block, lines) : decodeLineByLine(block, lines, decode);
      lines += decoded.lines;
      const next = { byte: isEnd && to === window.used ? null : position + to, lines };
      yield { records: decoded.records, offsets: decoded.offsets, next };
    }
  }
}

function decodeLineByLine<T>(block: Buffer, firstLine: number, decode: BlockDecoder<T>): DecodedLines<T> {
  const records: (T | Unreadable)[] = [];
  const offsets: number[] = [];
  let line = firstLine;
  for (const { index, 0: whole, 1: content } of block.toString('latin1').matchAll(/(?!$)([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const bytes = block.subarray(index, index + whole.length);
    const found = isUtf8(bytes) ? decode(bytes, line).records : [notUtf8(bytes.subarray(0, content.length))];
    if (found.length > 0) {
      records.push(found[0]);
      offsets.push(line);
    }
    line++;
  }
  const hasOffsets = decode(block.subarray(0, 0), line).offsets !== undefined;
  return { records, offsets: hasOffsets ? offsets : undefined, lines: line - firstLine };
}

/** Parts of about the same size, each starting after a line feed. */
export async function divideAtLines(input: Input & { readonly seekable: Seekable }, count: number): Promise<Part[]> {
  const { size } = input.seekable;
  const starts = [0];
  for (let part = 1; part < count; part++) {
    const [from, to] = [Math.floor((size * part) / count), Math.floor((size * (part + 1)) / count)];
    const start = await nextLineStart(input, from, Math.min(to, from + input.maxRecordBytes));
    if (start !== undefined && start < size) starts.push(start);
  }
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? Infinity }));
}

async function nextLineStart(input: Input, from: number, to: number): Promise<number | undefined> {
  let position = from;
  for await (const chunk of input.chunks(from, to)) {
    const found = chunk.indexOf(LF);
    if (found >= 0) return position + found + 1;
    position += chunk.length;
  }
  return undefined;
}

export function locateLine(part: Part | undefined, offset: number, linesBefore: (byte: number) => number): Position {
  return { line: linesBefore(part?.start ?? 0) + offset + 1 };
}
