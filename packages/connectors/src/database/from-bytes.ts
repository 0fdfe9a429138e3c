// What from-text.ts gives, read straight from a message's bytes. The usual values need no string on the way.

import { bindName, Decimal, type Generator, Timestamp } from '@millrace/core';
import { readIsoTime } from '../formats/values/iso-time.ts';
import { textParser } from './from-text.ts';
import type { Column, ColumnType } from './table.ts';

const [PLUS, MINUS, POINT, ZERO] = Buffer.from('+-.0');
/** A double holds so many digits exactly. */
const SAFE_DIGITS = 15;

export type ValueReader = (bytes: Buffer, start: number, end: number) => unknown;

export function textReader(type: ColumnType): ValueReader {
  const parse = textParser(type);
  const slowly: ValueReader = (bytes, start, end) => parse(bytes.toString('utf8', start, end));
  switch (type.kind) {
    case 'boolean':
      return (bytes, start) => bytes[start] === 0x74;
    case 'integer':
      return (bytes, start, end) => readWhole(bytes, start, end) ?? slowly(bytes, start, end);
    case 'bigint':
      return (bytes, start, end) => BigInt(readWhole(bytes, start, end) ?? bytes.toString('latin1', start, end));
    case 'decimal':
      return (bytes, start, end) => readDecimal(bytes, start, end) ?? slowly(bytes, start, end);
    case 'text':
    case 'json':
      return (bytes, start, end) => bytes.toString('utf8', start, end);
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
  const [time, rest] = [wholeSeconds + Math.floor(microseconds / 1000), microseconds % 1000];
  return rest === 0 ? new Date(time) : new Timestamp(time, rest * 1000);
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
  return unscaled === undefined ? undefined : new Decimal(BigInt(unscaled), point < start ? 0 : end - point - 1);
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
