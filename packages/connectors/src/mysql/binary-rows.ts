// Rows as a prepared statement gives them. Only these have every digit of a FLOAT.

import { Generator } from '@millrace/core';
import { momentOf, rowCode, type RowReader, textReader, type ValueReader } from '../database/from-bytes.ts';
import type { Column, ColumnType } from '../database/table.ts';
import { midnightOf, sinceMidnight } from '../formats/values/iso-time.ts';

export interface WireType {
  readonly code: number;
  readonly isUnsigned: boolean;
}

const [TINY, SHORT, LONG, FLOAT, DOUBLE, TIMESTAMP, LONGLONG, INT24, DATE, TIME, DATETIME, YEAR] = [
  1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12, 13,
];
const SIZES: Partial<Record<number, number>> = {
  [TINY]: 1,
  [SHORT]: 2,
  [YEAR]: 2,
  [LONG]: 4,
  [INT24]: 4,
  [FLOAT]: 4,
  [DOUBLE]: 8,
  [LONGLONG]: 8,
};

export function binaryRowReader(columns: readonly Column[], types: readonly WireType[]): RowReader {
  const code = new Generator();
  const values = columns.map(({ type }, at) => {
    const size = SIZES[types[at].code];
    const measure = size
      ? `length = ${size};`
      : `length = bytes[at++];
        if (length > 0xfb) {
          const size = length === 0xfc ? 2 : length === 0xfd ? 3 : 8;
          length = bytes.readUIntLE(at, Math.min(size, 6));
          at += size;
        }`;
    // The bits for NULL follow the first byte, and the first two of them are not used.
    return `let v${at} = null;
      if ((bytes[start + ${1 + ((at + 2) >> 3)}] & ${1 << ((at + 2) & 7)}) === 0) {
        ${measure}
        v${at} = ${code.bind(valueReader(type, types[at]))}(bytes, at, at += length);
      }`;
  });
  return code.compile(`return (bytes, start) => {
    let length, at = start + ${1 + ((types.length + 9) >> 3)};
    ${values.join('\n')}
    return ${rowCode(code, columns)};
  };`);
}

function valueReader(type: ColumnType, { code, isUnsigned }: WireType): ValueReader {
  if (code === FLOAT) return (bytes, start) => bytes.readFloatLE(start);
  if (code === DOUBLE) return (bytes, start) => bytes.readDoubleLE(start);
  if (code === DATE) return (bytes, start, end) => readMoment(bytes, start, end, false);
  if (code === DATETIME || code === TIMESTAMP) return (bytes, start, end) => readMoment(bytes, start, end, true);
  if (code === TIME) return readTime;
  if (code === LONG && type.kind === 'integer' && !isUnsigned) return int32At;
  if (code === LONGLONG && type.kind === 'bigint') {
    return (bytes, start) => {
      const low = int32At(bytes, start);
      return low >= 0 && int32At(bytes, start + 4) === 0 ? BigInt(low) : readInteger(bytes, start, 8, isUnsigned);
    };
  }
  if (SIZES[code]) {
    // A view's column may come wider than the catalog says.
    const convert =
      type.kind === 'bigint' ? BigInt : type.kind === 'boolean' ? Boolean : type.kind === 'integer' ? Number : String;
    return (bytes, start, end) => convert(readInteger(bytes, start, end - start, isUnsigned));
  }
  if (type.kind === 'bytes') return (bytes, start, end) => new Uint8Array(bytes.subarray(start, end));
  return type.kind === 'boolean' ? (bytes, start) => (bytes[start] & 1) === 1 : textReader(type);
}

function int32At(bytes: Buffer, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}

function readInteger(bytes: Buffer, start: number, size: number, isUnsigned: boolean): number | bigint {
  if (size < 8) return isUnsigned ? bytes.readUIntLE(start, size) : bytes.readIntLE(start, size);
  return isUnsigned ? bytes.readBigUInt64LE(start) : bytes.readBigInt64LE(start);
}

/** Parts that are zero are left off the end. */
function readMoment(bytes: Buffer, start: number, end: number, hasTime: boolean): unknown {
  const year = end > start ? bytes[start] | (bytes[start + 1] << 8) : 0;
  const month = end > start ? bytes[start + 2] : 0;
  const day = end > start ? bytes[start + 3] : 0;
  const hour = end - start > 4 ? bytes[start + 4] : 0;
  const minute = end - start > 4 ? bytes[start + 5] : 0;
  const second = end - start > 4 ? bytes[start + 6] : 0;
  const microseconds = end - start > 7 ? int32At(bytes, start + 7) : 0;
  const time = midnightOf(year, month, day) + sinceMidnight(hour, minute, second);
  if (!Number.isNaN(time)) return momentOf(time, microseconds);
  const date = `${digits(year, 4)}-${digits(month)}-${digits(day)}`;
  return hasTime ? `${date} ${timeText(hour, minute, second, microseconds)}` : date;
}

function readTime(bytes: Buffer, start: number, end: number): string {
  if (start === end) return '00:00:00';
  const hours = 24 * bytes.readInt32LE(start + 1) + bytes[start + 5];
  const microseconds = end - start > 8 ? bytes.readInt32LE(start + 8) : 0;
  return (bytes[start] ? '-' : '') + timeText(hours, bytes[start + 6], bytes[start + 7], microseconds);
}

function timeText(hours: number, minutes: number, seconds: number, microseconds: number): string {
  return `${digits(hours)}:${digits(minutes)}:${digits(seconds)}${`.${digits(microseconds, 6)}`.replace(/\.?0*$/, '')}`;
}

function digits(value: number, count = 2): string {
  return String(value).padStart(count, '0');
}
