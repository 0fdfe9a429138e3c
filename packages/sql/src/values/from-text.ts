// Text as CAST reads it. Each reader gives undefined for what it cannot read.

import { midnightOf, sinceMidnight } from '@millrace/connectors';
import { Decimal } from '@millrace/core';
import type { Digits } from '../types/coercion.ts';
import { rescale, withinPrecision, wrap, wrap64 } from './exact.ts';
import { cutMillis, DAY_MS, monthStart, timeOfDay, timestampOf, type Zone } from './time.ts';
import { type Exact, toExact } from './value.ts';

const BOOLEANS = new Map([
  ...['t', 'true', 'y', 'yes', '1'].map((word) => [word, true] as const),
  ...['f', 'false', 'n', 'no', '0'].map((word) => [word, false] as const),
]);
const INTEGER = /^ *(?=[+-]?[\d.])([+-]?\d*)(?:\.\d*)? *$/;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,2})?$/;
const DOUBLE = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)[dDfF]?$|^([+-]?(?:NaN|Infinity))$/;
const DATE = /^(\d+)(?:-(\d+)(?:-(\d+))?)?(?: |$)/;
const TIME = /^(\d+)(?::(\d+)(?::(\d+)(?:\.(\d*))?)?)?(?: ?([+-])(\d+)(?::(\d+))?)?$/;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?: (\d\d?):(\d\d?):(\d\d?)(?:\.(\d{0,9}))?)?$/;
const LONGEST_NUMBER = 800;

export function readBoolean(text: string): boolean | undefined {
  return BOOLEANS.get(text.toLowerCase());
}

/** A fraction is cut off. */
export function readInteger(text: string, bits: number): Exact | undefined {
  const digits = text.length > LONGEST_NUMBER ? undefined : INTEGER.exec(text)?.[1];
  if (digits === undefined) return undefined;
  const value = digits.length < 16 ? Number(digits) || 0 : toExact(BigInt(digits));
  return (bits === 64 ? wrap64(value) : wrap(value, bits)) === value ? value : undefined;
}

export function readDecimal(text: string, { precision, scale }: Digits): Exact | undefined {
  const trimmed = text.trim();
  if (trimmed.length > LONGEST_NUMBER || !DECIMAL.test(trimmed)) return undefined;
  const decimal = Decimal.parse(trimmed);
  return withinPrecision(rescale(toExact(decimal.unscaled), decimal.scale, scale), precision) ?? undefined;
}

export function readDouble(text: string): number | undefined {
  const parts = DOUBLE.exec(text.trim());
  return parts ? Number(parts[1] ?? parts[2]) : undefined;
}

/** What follows a space is ignored. */
export function readDate(text: string): number | undefined {
  const [, year, month = 1, day = 1] = DATE.exec(text.trimStart()) ?? [];
  const midnight = midnightOf(Number(year), Number(month), Number(day));
  return Number.isNaN(midnight) || Number(year) > 9999 ? undefined : midnight / DAY_MS;
}

export function readTime(text: string, precision: number): number | undefined {
  const [, hour, minute = 0, second = 0, fraction = '', sign, hours = 0, minutes = 0] = TIME.exec(text.trim()) ?? [];
  const shift = (sign === '-' ? -1 : 1) * sinceMidnight(Number(hours), Number(minutes), 0);
  const millis = Math.round(Number(fraction.padEnd(4, '0').slice(0, 4)) / 10);
  const time = sinceMidnight(Number(hour), Number(minute), Number(second)) + millis + shift;
  return Number.isNaN(time) ? undefined : cutMillis(timeOfDay(time), precision);
}

export function readTimestamp(text: string, precision: number, zone: Zone): Exact | undefined {
  const usual = usualWallTime(text);
  if (!Number.isNaN(usual)) return timestampOf(zone.toInstant(usual), 0, precision);
  const parts = TIMESTAMP.exec(text);
  if (!parts) return undefined;
  const nanos = parts[7] ? Number(parts[7].padEnd(9, '0')) : 0;
  const [hour, minute, second] = [Number(parts[4] ?? 0), Number(parts[5] ?? 0), Number(parts[6] ?? 0)];
  const wall = wallTimeOf(Number(parts[1]), Number(parts[2]), Number(parts[3]), hour, minute, second, nanos);
  return Number.isNaN(wall) ? undefined : timestampOf(zone.toInstant(wall), nanos % 1_000_000, precision);
}

/** Reads `2024-03-01 08:00:00`, perhaps with `.500`, several times faster than the pattern. NaN for all else. */
function usualWallTime(text: string): number {
  if (text.length !== 19 && !(text.length === 23 && text[19] === '.')) return NaN;
  if (text[4] !== '-' || text[7] !== '-' || text[10] !== ' ' || text[13] !== ':' || text[16] !== ':') return NaN;
  const midnight = midnightOf(digitsAt(text, 0, 4), digitsAt(text, 5, 7), digitsAt(text, 8, 10));
  const time = sinceMidnight(digitsAt(text, 11, 13), digitsAt(text, 14, 16), digitsAt(text, 17, 19));
  return midnight + time + digitsAt(text, 20, text.length);
}

function digitsAt(text: string, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = text.charCodeAt(at) - 0x30;
    if (digit < 0 || digit > 9) return NaN;
    value = value * 10 + digit;
  }
  return value;
}

/** NaN if there is no such time. As in Java, the 31st of a shorter month is its last day, and 24:00 is midnight. */
export function wallTimeOf(
  year: number,
  month: number,
  day: number,
  hour: number,
  minute: number,
  second: number,
  nanos: number,
): number {
  let midnight = midnightOf(year, month, day);
  if (Number.isNaN(midnight) && day > 28 && day <= 31 && month >= 1 && month <= 12) {
    midnight = (monthStart(year, month + 1) - 1) * DAY_MS;
  }
  const time = hour === 24 && minute + second + nanos === 0 ? DAY_MS : sinceMidnight(hour, minute, second);
  return midnight + time + Math.floor(nanos / 1_000_000);
}
