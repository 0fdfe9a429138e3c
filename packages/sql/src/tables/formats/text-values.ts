// Scalars as text formats spell them.

import { plainNumber, readTime, readValue, type Spelling, ValueFault } from '@millrace/connectors/formats';
import { Decimal, type UsageError } from '@millrace/core';
import { describeType, isNumeric, type SqlType } from '../../types/sql-type.ts';
import { BITS } from '../../values/convert.ts';
import { timeOfDayOf } from '../../values/from-external.ts';
import { readDecimal } from '../../values/from-text.ts';
import { jsonOf } from '../../values/json.ts';
import { cutMillis, DAY_MS, timestampOf, zoneOf } from '../../values/time.ts';
import { toExact, type Value } from '../../values/value.ts';

const BASE64 = /^(?:[\w+/-]{2,})?={0,2}$/;
const EPOCH = /^\d{9,}$/;
/** The formats' advice names their options as TypeScript has them. */
const IN_SQL: readonly (readonly [RegExp, string])[] = [
  [/decimalMark:?/, "'csv.decimal-mark'"],
  [/dateOrder/, "'csv.date-order'"],
  [/the type 'timestamp'/, 'the type TIMESTAMP'],
  [/the type 'bigint' or 'decimal'/, 'the type BIGINT or DECIMAL'],
];

export const IF_INFERRED = 'If the columns were inferred from the first rows, declare them with CREATE TABLE';

export type ReadText = (text: string) => Value | ValueFault;

export interface Reading {
  readonly spelling: Spelling;
  /** That of a TIMESTAMP_LTZ that states none. */
  readonly timeZone: string;
  /** Refuses a value that its type would round or cut. */
  readonly isExact?: boolean;
}

/** Goes on from "The record". */
export function misread(
  fault: ValueFault,
  shown: string,
  column: string,
  { isExact }: Pick<Reading, 'isExact'> = {},
): UsageError {
  const reason = IN_SQL.reduce((text, [name, own]) => text.replace(name, own), fault.reason);
  return new ValueFault(isExact ? `${reason}. ${IF_INFERRED}` : reason).toError(shown, `the column ${column}`);
}

export function misfitOf(type: SqlType): ValueFault {
  return new ValueFault(`which does not fit ${describeType(type, false)}`);
}

export const NOT_NULL = new ValueFault('which is NOT NULL');

export function textReader(type: SqlType, reading: Reading): ReadText {
  const read = readerOf(type, reading);
  // A code such as 007 is not the number 7.
  return reading.isExact && isNumeric(type) ? (text) => (/^\s*0\d/.test(text) ? misfitOf(type) : read(text)) : read;
}

function readerOf(type: SqlType, reading: Reading): ReadText {
  const { spelling, isExact } = reading;
  const misfit = misfitOf(type);
  const readAs = (kind: 'bigint' | 'number' | 'boolean' | 'date', text: string): unknown =>
    readValue(text, { name: '', kind, isOptional: false }, spelling);
  switch (type.kind) {
    case 'CHAR':
    case 'VARCHAR':
      return (text) => text;
    case 'BOOLEAN':
      return (text) => readAs('boolean', text) as boolean | ValueFault;
    case 'TINYINT':
    case 'SMALLINT':
    case 'INT':
    case 'BIGINT':
    case 'INTERVAL_MONTHS':
    case 'INTERVAL_MILLIS': {
      const bits = type.kind === 'INTERVAL_MONTHS' ? 32 : type.kind === 'INTERVAL_MILLIS' ? 54 : BITS[type.kind];
      return (text) => {
        const whole = /^-?\d{1,19}$/.test(text) ? BigInt(text) : (readAs('bigint', text) as bigint | ValueFault);
        if (whole instanceof ValueFault) return whole;
        return BigInt.asIntN(bits, whole) === whole ? toExact(whole) : misfit;
      };
    }
    case 'FLOAT':
    case 'DOUBLE':
      return (text) => {
        const plain = isExact ? undefined : plainNumber(text.trim(), spelling);
        const number = typeof plain === 'string' ? Number(plain) : (readAs('number', text) as number | ValueFault);
        return typeof number === 'number' && type.kind === 'FLOAT' ? Math.fround(number) : number;
      };
    case 'DECIMAL':
      return (text) => {
        const plain = plainNumber(text.trim(), spelling);
        if (plain instanceof ValueFault) return plain;
        const value = readDecimal(plain, type);
        return value === undefined || (isExact && !new Decimal(BigInt(value), type.scale).equals(plain))
          ? misfit
          : value;
      };
    case 'BINARY':
    case 'VARBINARY':
      return (text) =>
        BASE64.test(text) ? Buffer.from(text, 'base64').toString('latin1') : new ValueFault('which is not Base64');
    case 'DATE':
      return (text) => {
        const date = readAs('date', text) as Date | ValueFault;
        return date instanceof ValueFault ? date : date.getTime() / DAY_MS;
      };
    case 'TIME':
      return (text) => {
        const time = timeOfDayOf(text.trim().replace(/^\d:/, '0$&'));
        return time === undefined
          ? new ValueFault('which is not a time such as 08:30:00')
          : cutMillis(time, type.precision);
      };
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return timestampReader(type, reading);
    default:
      return () => misfit;
  }
}

function timestampReader(
  type: SqlType & { readonly precision: number },
  { spelling, timeZone, isExact }: Reading,
): ReadText {
  const { toInstant } = zoneOf(timeZone);
  const lostNanos = 10 ** (9 - type.precision);
  return (text) => {
    if (EPOCH.test(text))
      return new ValueFault('which is a number. Read it as BIGINT, and add a column AS TO_TIMESTAMP_LTZ(…, 3)');
    const time = readTime(text.trim(), spelling);
    if (time instanceof ValueFault) return time;
    const { midnight, sinceMidnight, nanoseconds = 0, offset } = time;
    if (type.kind === 'TIMESTAMP' && offset)
      return new ValueFault('which has a time zone. Give it the type TIMESTAMP_LTZ');
    if (isExact && ((sinceMidnight % 1000) * 1e6 + nanoseconds) % lostNanos !== 0) return misfitOf(type);
    const wall = midnight + sinceMidnight;
    const instant = type.kind === 'TIMESTAMP' ? wall : offset === undefined ? toInstant(wall) : wall - offset;
    return timestampOf(instant, nanoseconds, type.precision);
  };
}

/** What `textReader` reads back, for a value that is not NULL. One that is not a scalar is JSON. */
export function textWriter(type: SqlType, plainDecimals = true): (value: Value) => string {
  if (type.kind === 'CHAR' || type.kind === 'VARCHAR') return (text) => text as string;
  const write = jsonOf(type, { plainDecimals });
  return (value) => {
    const json = write(value);
    return json.startsWith('"') ? json.slice(1, -1) : json;
  };
}
