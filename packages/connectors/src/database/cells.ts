// Rows on their way into a database. Each value is a cell: its length as a big-endian int32, -1 for NULL, and then its
// text in UTF-8, or its bytes if the column has bytes. Staged rows are stored like this, so it must not change.

import { type ByteWriter, toJsonLine } from '@millrace/core';
import { quickWriter } from './quick-cells.ts';
import type { Column } from './table.ts';
import { misfit, textPrinter } from './to-text.ts';

/** Up to this length, a loop is quicker than a call into Node. */
const SHORT = 48;

export interface EncodedRows {
  readonly cells: Buffer;
  /** Of each row's first cell. */
  readonly starts: readonly number[];
}

export type CellWriter = (out: ByteWriter, value: unknown) => void;

/** It throws a `TypeError` for a value that the column's type cannot hold. */
export function cellWriter(column: Column): CellWriter {
  if (column.type.kind === 'bytes')
    return (out, value) =>
      writeCell(out, value === null || value instanceof Uint8Array ? value : misfit(column, value));
  const [quickly, print] = [quickWriter(column.type), textPrinter(column)];
  return (out, value) => {
    if (!quickly?.(out, value)) writeCell(out, value === null ? null : print(value));
  };
}

export function writeCell(out: ByteWriter, value: string | Uint8Array | null): void {
  const start = out.claim(4) + 4;
  if (typeof value === 'string') writeText(out, value);
  else if (value !== null) out.raw(value);
  out.view.setInt32(start - 4, value === null ? -1 : out.length - start);
}

function writeText(out: ByteWriter, text: string): void {
  const { length } = text;
  const start = out.length;
  if (length <= SHORT) {
    out.claim(length);
    const { bytes } = out;
    let allBits = 0;
    for (let i = 0; i < length; i++) allBits |= bytes[start + i] = text.charCodeAt(i);
    if (allBits < 0x80) return;
    out.length = start;
  }
  out.claim(Buffer.byteLength(text));
  out.bytes.write(text, start);
}

export function lengthAt(cells: Uint8Array, at: number): number {
  return (cells[at] << 24) | (cells[at + 1] << 16) | (cells[at + 2] << 8) | cells[at + 3];
}

export function afterCell(cells: Uint8Array, at: number): number {
  return at + 4 + Math.max(lengthAt(cells, at), 0);
}

export function copyBytes(out: ByteWriter, from: Buffer, start: number, end: number): void {
  let at = out.claim(end - start);
  const { bytes } = out;
  if (end - start > SHORT) from.copy(bytes, at, start, end);
  else while (start < end) bytes[at++] = from[start++];
}

/** For cells that are nothing but rows of this many columns. */
export function allRows(cells: Buffer, width: number): EncodedRows {
  const starts: number[] = [];
  for (let at = 0; at < cells.length;) {
    starts.push(at);
    for (let column = 0; column < width; column++) at = afterCell(cells, at);
  }
  return { cells, starts };
}

/** Each as its text, or its bytes. */
export function valuesAt(cells: Buffer, at: number, columns: readonly Column[]): (string | Buffer | null)[] {
  return columns.map(({ type }) => {
    const [isNull, start] = [lengthAt(cells, at) < 0, at + 4];
    at = afterCell(cells, at);
    return isNull ? null : type.kind === 'bytes' ? cells.subarray(start, at) : cells.toString('utf8', start, at);
  });
}

/** As JSON, with bytes in base64. */
export function showRow(cells: Buffer, start: number, columns: readonly Column[]): string {
  return toJsonLine(Object.fromEntries(valuesAt(cells, start, columns).map((value, at) => [columns[at].name, value])));
}
