// Values as CAST to STRING writes them.

import { partTypesOf } from '../types/coercion.ts';
import { INT, type SqlType } from '../types/sql-type.ts';
import { absolute } from './exact.ts';
import { civilOf, DAY_MS, dayOf, millisOf, nanosOf, timeOfDay, zoneOf } from './time.ts';
import type { Exact, Value } from './value.ts';

export type TextOf = (value: Value) => string;

const TWO_DIGITS = Array.from({ length: 100 }, (_, value) => String(value).padStart(2, '0'));
const FLOAT_DIGITS = 9;

/** For values that are not NULL. */
export function textOf(type: SqlType, timeZone: string): TextOf {
  return writerOf(type, timeZone) as TextOf;
}

function writerOf(type: SqlType, timeZone: string): (value: never) => string {
  const parts = partTypesOf(type).map((part) => orNull(textOf(part, timeZone)));
  switch (type.kind) {
    case 'BOOLEAN':
      return (value: boolean) => (value ? 'TRUE' : 'FALSE');
    case 'DECIMAL':
      return (value: Exact) => decimalText(value, type.scale);
    case 'FLOAT':
      return (value: number) => doubleText(shortestFloat(value));
    case 'DOUBLE':
      return doubleText;
    case 'BINARY':
    case 'VARBINARY':
      return fromUtf8;
    case 'DATE':
      return dateText;
    case 'TIME':
      return (value: number) => clockText(value) + fractionText(value, 0, type.precision).replace(/(?<=\d)0+$/, '');
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return timestampWriter(type.precision, type.kind === 'TIMESTAMP' ? 'UTC' : timeZone);
    case 'INTERVAL_MONTHS':
      return (value: number) => signed(value, (months) => `${Math.floor(months / 12)}-${TWO_DIGITS[months % 12]}`);
    case 'INTERVAL_MILLIS':
      return (value: number) =>
        signed(value, (ms) => `${dayOf(ms)} ${clockText(ms % DAY_MS)}${fractionText(ms, 0, 3)}`);
    case 'ARRAY':
      return (values: Value[]) => `[${values.map(parts[0]).join(', ')}]`;
    case 'ROW':
      return (values: Value[]) => `(${values.map((value, i) => parts[i](value)).join(', ')})`;
    case 'MAP':
    case 'MULTISET': {
      const [keyText, valueText = textOf(INT, timeZone)] = parts;
      return (entries: Value[][]) => `{${entries.map(([k, v]) => `${keyText(k)}=${valueText(v)}`).join(', ')}}`;
    }
    default:
      return String;
  }
}

function orNull(write: TextOf): TextOf {
  return (value) => (value === null ? 'NULL' : write(value));
}

function signed(value: number, write: (size: number) => string): string {
  return (value < 0 ? '-' : '+') + write(Math.abs(value));
}

export function decimalText(value: Exact, scale: number): string {
  if (scale === 0) return String(value);
  const digits = String(absolute(value)).padStart(scale + 1, '0');
  return `${value < 0 ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** As Java writes it: `1.0`, `0.001`, `1.0E-4`, `1.2345E7`. */
export function doubleText(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e-3 && size < 1e7) return Number.isInteger(value) ? `${value}.0` : String(value);
  if (size === 0) return Object.is(value, 0) ? '0.0' : '-0.0';
  if (!Number.isFinite(value)) return String(value);
  const [digits, exponent] = value.toExponential().split('e');
  return `${digits}${digits.includes('.') ? '' : '.0'}E${Number(exponent)}`;
}

/** The number with the fewest digits that is the same FLOAT. */
export function shortestFloat(value: number): number {
  for (let digits = 2; digits <= FLOAT_DIGITS && value !== 0; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return shorter;
  }
  return value;
}

export function padded(value: number, width: number): string {
  return width === 2 && value < 100 ? TWO_DIGITS[value] : String(value).padStart(width, '0');
}

export function dateText(date: number): string {
  const { year, month, day } = civilOf(date);
  return `${year < 0 ? '-' : ''}${padded(Math.abs(year), 4)}-${TWO_DIGITS[month]}-${TWO_DIGITS[day]}`;
}

/** `HH:mm:ss` */
export function clockText(time: number): string {
  const seconds = (time / 1000) | 0;
  return `${TWO_DIGITS[(seconds / 3600) | 0]}:${TWO_DIGITS[((seconds / 60) | 0) % 60]}:${TWO_DIGITS[seconds % 60]}`;
}

/** With its point, if it has digits. */
function fractionText(millis: number, nanos: number, precision: number): string {
  return precision === 0 ? '' : `.${padded((millis % 1000) * 1_000_000 + nanos, 9).slice(0, precision)}`;
}

function timestampWriter(precision: number, timeZone: string): (value: Exact) => string {
  const { toWallTime } = zoneOf(timeZone);
  return (value) => {
    const wall = toWallTime(millisOf(value, precision));
    const time = timeOfDay(wall);
    return `${dateText(dayOf(wall))} ${clockText(time)}${fractionText(time, nanosOf(value, precision), precision)}`;
  };
}

/** The text that BYTES spell. */
export function fromUtf8(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}

export function toUtf8(text: string): string {
  return Buffer.from(text).toString('latin1');
}
