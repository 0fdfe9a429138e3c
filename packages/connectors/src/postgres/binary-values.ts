// Numbers and times in PostgreSQL's binary form, which spares the server printing them and us parsing them. Each gives
// what from-text.ts gives for the value's text.

import { Decimal } from '@millrace/core';
import { lengthAt as int32At } from '../database/cells.ts';
import { momentOf, toBigInt, type ValueReader } from '../database/from-bytes.ts';
import { textParser } from '../database/from-text.ts';
import type { ColumnType } from '../database/table.ts';
import { DAY_MS, DAYS_IN_400_YEARS } from '../formats/values/iso-time.ts';

/** The server counts from this. */
const YEAR_2000 = Date.UTC(2000, 0, 1);
const LAST_DATE = 8.64e15;
const NEGATIVE = 0x4000;
const NOT_FINITE: Partial<Record<number, number>> = { 0xc000: NaN, 0xd000: Infinity, 0xf000: -Infinity };
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, exponent) => Number(`1e${exponent}`));
const parseDecimal = textParser({ kind: 'decimal' });

const uint16At = (bytes: Buffer, at: number): number => (bytes[at] << 8) | bytes[at + 1];
const int16At = (bytes: Buffer, at: number): number => (uint16At(bytes, at) << 16) >> 16;

/** By the OID of a type. Columns of any other kind are asked for as text. */
export const BINARY_READERS: Partial<Record<ColumnType['kind'], Partial<Record<number, ValueReader>>>> = {
  bytes: { 17: (bytes, start, end) => new Uint8Array(bytes.subarray(start, end)) },
  bigint: { 20: readBigint },
  integer: { 21: int16At, 23: int32At, 26: (bytes, start) => int32At(bytes, start) >>> 0 },
  float: { 700: (bytes, start) => bytes.readFloatBE(start) },
  double: { 701: (bytes, start) => bytes.readDoubleBE(start) },
  date: { 1082: readDate },
  timestamp: { 1114: (bytes, start) => readMoment(bytes, start, '') },
  instant: { 1184: (bytes, start) => readMoment(bytes, start, '+00') },
  decimal: { 1700: readDecimal },
};

function readBigint(bytes: Buffer, start: number): bigint {
  const low = int32At(bytes, start + 4);
  return int32At(bytes, start) === low >> 31 ? BigInt(low) : bytes.readBigInt64BE(start);
}

function readDate(bytes: Buffer, start: number): unknown {
  const days = int32At(bytes, start);
  if (days === 2 ** 31 - 1 || days === -(2 ** 31)) return days * Infinity;
  const time = YEAR_2000 + days * DAY_MS;
  return time <= LAST_DATE ? new Date(time) : farDayText(days);
}

function readMoment(bytes: Buffer, start: number, zone: string): unknown {
  const microseconds = int32At(bytes, start) * 2 ** 32 + (int32At(bytes, start + 4) >>> 0);
  // Within some 140 years of 2000, the quotient cannot be rounded up to the next millisecond.
  if (Math.abs(microseconds) >= 2 ** 52) return farMoment(bytes.readBigInt64BE(start), zone);
  const time = Math.floor(microseconds / 1000);
  return momentOf(YEAR_2000 + time, microseconds - 1000 * time);
}

function farMoment(microseconds: bigint, zone: string): unknown {
  if (microseconds === 2n ** 63n - 1n || microseconds === -(2n ** 63n)) return Number(microseconds) * Infinity;
  const perDay = BigInt(1000 * DAY_MS);
  const ofDay = ((microseconds % perDay) + perDay) % perDay;
  const [days, millis, rest] = [(microseconds - ofDay) / perDay, ofDay / 1000n, ofDay % 1000n].map(Number);
  const time = YEAR_2000 + days * DAY_MS + millis;
  if (time <= LAST_DATE) return momentOf(time, rest);
  const clock = new Date(millis).toISOString().slice(11, -1) + String(rest).padStart(3, '0');
  return `${farDayText(days)} ${clock.replace(/\.?0*$/, '')}${zone}`;
}

/** For a day after the last `Date`. The calendar repeats every 400 years. */
function farDayText(days: number): string {
  const text = new Date(YEAR_2000 + (days % DAYS_IN_400_YEARS) * DAY_MS).toISOString();
  return `${Number(text.slice(0, 4)) + 400 * Math.floor(days / DAYS_IN_400_YEARS)}${text.slice(4, 10)}`;
}

/** The count of its digits in base 10,000, the first one's power of that, the sign, the scale, and then the digits. */
function readDecimal(bytes: Buffer, start: number, end: number): unknown {
  const sign = uint16At(bytes, start + 4);
  if (sign > NEGATIVE) return NOT_FINITE[sign];
  const scale = uint16At(bytes, start + 6);
  const shift = 4 * (int16At(bytes, start + 2) + 1 - uint16At(bytes, start)) + scale;
  let digits = 0;
  for (let at = start + 8; at < end; at += 2) digits = 10_000 * digits + uint16At(bytes, at);
  const unscaled = shift < 0 ? digits / POWERS_OF_TEN[-shift] : digits * POWERS_OF_TEN[shift];
  if (digits < 2 ** 53 && unscaled < 2 ** 53 && scale < 100)
    return new Decimal(toBigInt(sign === NEGATIVE ? -unscaled : unscaled), scale);

  let text = '';
  for (let at = start + 8; at < end; at += 2) text += String(uint16At(bytes, at)).padStart(4, '0');
  text = (shift < 0 ? text.slice(0, shift) : text + '0'.repeat(shift)).replace(/^0+/, '').padStart(scale + 1, '0');
  const point = text.length - scale;
  return parseDecimal(
    `${sign === NEGATIVE ? '-' : ''}${text.slice(0, point)}${scale > 0 ? '.' : ''}${text.slice(point)}`,
  );
}
