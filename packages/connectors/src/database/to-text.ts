// A value as the text that a server reads for a column. Text itself is left for the server to judge.

import { inspect } from 'node:util';
import { Decimal, isMoment, toJsonLine, nanosecondsOf, type Timestamp, UsageError } from '@millrace/core';
import { writeIsoTime } from '../formats/values/iso-time.ts';
import type { Parameter } from './dialect.ts';
import type { Column, ColumnType } from './table.ts';

export const [YEAR_1, YEAR_10000] = [Date.parse('0001-01-01'), Date.parse('+010000-01-01')];

/** Undefined for a value that the type cannot hold. */
type Printer = (value: unknown) => string | undefined;

/** For values other than NULL. Bytes and arrays are in PostgreSQL's spelling. It throws a `TypeError` for a misfit. */
export function textPrinter(column: Column): (value: unknown) => string {
  const print = printerOf(column.type);
  return (value) => print(value) ?? misfit(column, value);
}

export function misfit({ name, declared }: Column, value: unknown): never {
  const shown = inspect(value, { depth: 1, maxStringLength: 60, maxArrayLength: 5, breakLength: Infinity });
  throw new TypeError(`The column ${name} is ${declared}, and cannot be ${shown}`);
}

function printerOf(type: ColumnType): Printer {
  const print = objectPrinter(type);
  if (type.kind === 'bytes') return print;
  // MySQL does not read the Z.
  if (type.kind === 'timestamp' || type.kind === 'instant')
    return (value) => (typeof value === 'string' ? value.replace(/Z$/, '') : print(value));
  // UTF-8 has no spelling for half of a surrogate pair.
  return (value) => (typeof value === 'string' ? (value.isWellFormed() ? value : undefined) : print(value));
}

function objectPrinter(type: ColumnType): Printer {
  switch (type.kind) {
    case 'boolean':
      return (value) => (value === true || value === 1 ? '1' : value === false || value === 0 ? '0' : undefined);
    case 'integer':
    case 'bigint':
      return printWhole;
    case 'float':
    case 'double':
      return (value) => (Object.is(value, -0) ? '-0' : printNumber(value));
    case 'decimal':
      return printNumber;
    case 'text':
      return (value) =>
        typeof value === 'boolean' ? String(value) : isValidMoment(value) ? value.toISOString() : printNumber(value);
    case 'json':
      return toJsonLine;
    case 'time':
      return () => undefined;
    case 'bytes':
      return (value) => (value instanceof Uint8Array ? `\\x${Buffer.from(value).toString('hex')}` : undefined);
    case 'date':
      return (value) => printMoment(value)?.replace(/T[\d:.]+/, '');
    case 'timestamp':
    case 'instant':
      return printMoment;
    case 'array':
      return arrayPrinter(printerOf(type.element), type.delimiter);
  }
}

function printNumber(value: unknown): string | undefined {
  return typeof value === 'number' || typeof value === 'bigint' || value instanceof Decimal ? String(value) : undefined;
}

function printWhole(value: unknown): string | undefined {
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return String(value);
  if (typeof value === 'boolean') return value ? '1' : '0';
  return value instanceof Decimal && value.equals(value.round(0)) ? value.round(0).toString() : undefined;
}

function isValidMoment(value: unknown): value is Date | Timestamp {
  return isMoment(value) && !Number.isNaN(value.getTime());
}

/** A number counts milliseconds. */
function printMoment(value: unknown): string | undefined {
  if (value === Infinity || value === -Infinity) return value > 0 ? 'infinity' : '-infinity';
  const moment = Number.isInteger(value) ? new Date(value as number) : value;
  if (!isValidMoment(moment)) return undefined;
  const time = moment.getTime();
  const microseconds = Math.floor(nanosecondsOf(moment) / 1000);
  const text = writeIsoTime(time).slice(0, -1) + (microseconds === 0 ? '' : String(microseconds).padStart(3, '0'));
  if (time >= YEAR_1 && time < YEAR_10000) return text;
  const year = new Date(time).getUTCFullYear();
  return text.replace(/^[+-]?\d+/, String(year < 1 ? 1 - year : year).padStart(4, '0')) + (year < 1 ? ' BC' : '');
}

function arrayPrinter(printElement: Printer, delimiter: string): Printer {
  function printItem(item: unknown): string | undefined {
    if (item === null || item === undefined) return 'NULL';
    if (Array.isArray(item)) return print(item);
    const text = printElement(item);
    return text === undefined ? undefined : `"${text.replace(/["\\]/g, '\\$&')}"`;
  }

  function print(value: unknown): string | undefined {
    const items = Array.isArray(value) ? Array.from(value, printItem) : [undefined];
    return items.includes(undefined) ? undefined : `{${items.join(delimiter)}}`;
  }

  return print;
}

/** A value in a condition that the user wrote, where no column tells its type. */
export function toParameter(value: unknown): Parameter {
  if (value === null || value instanceof Uint8Array) return value;
  const printScalar: Printer = (item) =>
    typeof item === 'boolean' ? printWhole(item) : printerOf({ kind: isMoment(item) ? 'instant' : 'text' })(item);
  const text = (Array.isArray(value) ? arrayPrinter(printScalar, ',') : printScalar)(value);
  if (text === undefined) throw new UsageError(`A parameter cannot be ${inspect(value, { depth: 1 })}`);
  return text;
}
