// What from-text.ts gives, read straight from a message's bytes. The usual values need no string on the way.

import { bindName, Decimal, type Generator, Timestamp } from '@millrace/core';
import { ByteText } from '../formats/byte-text.ts';
import { readIsoTime } from '../formats/values/iso-time.ts';
import { textParser } from './from-text.ts';
import type { Column, ColumnType, DatabaseRow } from './table.ts';

const [PLUS, MINUS, POINT, ZERO] = Buffer.from('+-.0');
/** A double holds so many digits exactly. */
const SAFE_DIGITS = 15;
const SHORT_TEXT = 16;
const shown = new ByteText();

export type ValueReader = (bytes: Buffer, start: number, end: number) => unknown;

export type RowReader = (bytes: Buffer, start: number) => DatabaseRow;

/** For one connection. A reader that was made again for each statement would never get past its warming up. */
export function readerCache<Types, Reader>(
  make: (columns: readonly Column[], types: Types) => Reader,
): (columns: readonly Column[], types: Types) => Reader {
  const readers = new Map<string, Reader>();
  return (columns, types) => {
    const signature = JSON.stringify([columns.map(({ name, type }) => [name, type]), types]);
    if (!readers.has(signature)) readers.set(signature, make(columns, types));
    return readers.get(signature)!;
  };
}

export function textReader(type: ColumnType): ValueReader {
  const parse = textParser(type);
  const slowly: ValueReader = (bytes, start, end) => parse(bytes.toString('utf8', start, end));
  switch (type.kind) {
    case 'boolean':
      return (bytes, start) => bytes[start] === 0x74;
    case 'integer':
      return (bytes, start, end) => readWhole(bytes, start, end) ?? slowly(bytes, start, end);
    case 'bigint':
      return (bytes, start, end) => {
        const whole = readWhole(bytes, start, end);
        return whole === undefined ? slowly(bytes, start, end) : toBigInt(whole);
      };
    case 'decimal':
      return (bytes, start, end) => readDecimal(bytes, start, end) ?? slowly(bytes, start, end);
    case 'text':
    case 'json':
      return readText;
    case 'date':
    case 'timestamp':
    case 'instant':
      return (bytes, start, end) => readMoment(bytes, start, end) ?? slowly(bytes, start, end);
    default:
      return slowly;
  }
}

/** The code for a row whose values are in `v0`, `v1` and so on. */
export function rowCode(code: Generator, columns: readonly Column[]): string {
  return `{ ${columns.map(({ name }, at) => `[${bindName(code, name)}]: v${at}`).join(', ')} }`;
}

export function momentOf(wholeSeconds: number, microseconds: number): Date | Timestamp {
  const time = wholeSeconds + ((microseconds / 1000) | 0);
  const rest = (microseconds | 0) % 1000;
  return rest === 0 ? new Date(time) : new Timestamp(time, rest * 1000);
}

/** V8 converts a 32-bit integer in place, and calls into its runtime for any other number. */
export function toBigInt(whole: number): bigint {
  return (whole | 0) === whole ? BigInt(whole | 0) : BigInt(whole);
}

function readText(bytes: Buffer, start: number, end: number): string {
  let allBits = end - start > SHORT_TEXT ? 0x80 : 0;
  for (let at = start; at < end && allBits < 0x80; at++) allBits |= bytes[at];
  if (allBits >= 0x80) return bytes.toString('utf8', start, end);
  shown.show(bytes);
  return shown.ascii(start, end);
}

/** Passes over the byte at `point`. */
function readWhole(bytes: Buffer, start: number, end: number, point = -1): number | undefined {
  if (end - start > SAFE_DIGITS) return undefined;
  const isNegative = bytes[start] === MINUS;
  let value = 0;
  for (let at = isNegative ? start + 1 : start; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >= 0 && digit <= 9) value = 10 * value + digit;
    else if (at !== point) return undefined;
  }
  return isNegative ? -value : value;
}

function readDecimal(bytes: Buffer, start: number, end: number): Decimal | undefined {
  let point = end - 1;
  while (point >= start && bytes[point] !== POINT) point--;
  const unscaled = readWhole(bytes, start, end, point);
  return unscaled === undefined ? undefined : new Decimal(toBigInt(unscaled), point < start ? 0 : end - point - 1);
}

function readMoment(bytes: Buffer, start: number, end: number): Date | Timestamp | undefined {
  if (bytes[end - 3] === PLUS && bytes[end - 2] === ZERO && bytes[end - 1] === ZERO) end -= 3;
  const point = Math.min(start + 19, end);
  const time = readIsoTime(bytes, start, point, false);
  let microseconds = point === end ? 0 : bytes[point] === POINT ? readWhole(bytes, point + 1, end) : undefined;
  if (Number.isNaN(time) || microseconds === undefined) return undefined;
  for (let digits = end - point - 1; digits < 6 && microseconds > 0; digits++) microseconds *= 10;
  return momentOf(time, microseconds);
}
