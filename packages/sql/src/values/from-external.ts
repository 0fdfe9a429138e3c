import { inspect } from 'node:util';
import { canonicalKey, Decimal, Generator, isMoment, nanosecondsOf } from '@millrace/core';
import { describeType, INT, type RowField, type SqlType } from '../types/sql-type.ts';
import { BITS } from './convert.ts';
import type { Op, Row } from './row.ts';
import { cutMillis, DAY_MS, timestampOf } from './time.ts';
import { type Exact, toExact, type Value } from './value.ts';

const WHOLE = /^[+-]?\d{1,40}$/;
const TIME_OF_DAY = /^([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9}))?)?$/;
const MOMENT = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.(\d{1,9}))?(Z|[+-]\d\d:\d\d)?)?$/;

/** Undefined for what does not fit. */
type Reader = (value: unknown) => Value | undefined;

/** A value that its type cannot hold. */
export class MisfitError extends TypeError {}

/** Takes a number, a bigint or text wherever nothing is lost. Undefined is NULL. `name` is the column's, for errors. */
export function fromExternal(type: SqlType, name = 'The value'): (value: unknown) => Value {
  const read = readerOf(type, name);
  return (value) => {
    const result = value === null || value === undefined ? (type.nullable ? null : undefined) : read(value);
    if (result !== undefined) return result;
    const shown = inspect(value, { depth: 1, maxStringLength: 60, maxArrayLength: 5, breakLength: Infinity });
    throw new MisfitError(`${name} is ${describeType(type)}, and cannot be ${shown}`);
  };
}

/** Reads the members of an object that have the fields' names. */
export function rowFromExternal(fields: readonly RowField[]): (object: object, op: Op) => Row {
  const code = new Generator();
  const members = fields.map(({ name, type }, position) => {
    return `c${position}: ${code.bind(fromExternal(type, `The column ${name}`))}(${memberCode(code, 'from', name)})`;
  });
  return code.compile(`return (from, op) => ({ op, ${members.join(', ')} });`);
}

/** The JavaScript for a member of the variable `object`. What all objects inherit does not count. */
export function memberCode(code: Generator, object: string, name: string): string {
  return name in Object.prototype
    ? `${code.bind(memberOf)}(${object}, ${code.bind(name)})`
    : `${object}[${code.bind(name)}]`;
}

function memberOf(object: object, name: string): unknown {
  return name in Object.prototype && !Object.hasOwn(object, name) ? undefined : Reflect.get(object, name);
}

function readerOf(type: SqlType, name: string): Reader {
  switch (type.kind) {
    case 'BOOLEAN':
      return (value) => (typeof value === 'boolean' ? value : undefined);
    case 'TINYINT':
    case 'SMALLINT':
    case 'INT':
    case 'BIGINT':
      return wholeReader(BITS[type.kind]);
    case 'INTERVAL_MONTHS':
    case 'INTERVAL_MILLIS':
      return wholeReader(54);
    case 'FLOAT':
    case 'DOUBLE':
      return (value) => {
        const number = typeof value === 'number' ? value : decimalOf(value)?.toNumber();
        return number !== undefined && type.kind === 'FLOAT' ? Math.fround(number) : number;
      };
    case 'DECIMAL': {
      const limit = 10n ** BigInt(type.precision);
      return (value) => {
        const unscaled = decimalOf(value)?.round(type.scale).unscaled;
        return unscaled !== undefined && unscaled < limit && unscaled > -limit ? toExact(unscaled) : undefined;
      };
    }
    case 'CHAR':
    case 'VARCHAR':
    case 'SYMBOL':
      return (value) => (typeof value === 'string' ? value : undefined);
    case 'BINARY':
    case 'VARBINARY':
      return (value) => (value instanceof Uint8Array ? Buffer.from(value).toString('latin1') : undefined);
    case 'DATE':
      return (value) => {
        const moment = momentOf(value);
        return moment && Math.floor(moment[0] / DAY_MS);
      };
    case 'TIME':
      return (value) => {
        const time = timeOfDayOf(value);
        return time === undefined ? undefined : cutMillis(time, type.precision);
      };
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return (value) => {
        const moment = momentOf(value);
        return moment && timestampOf(moment[0], moment[1], type.precision);
      };
    case 'ARRAY': {
      const element = fromExternal(type.element, `${name}[]`);
      return (value) => (Array.isArray(value) ? Array.from(value, (item) => element(item)) : undefined);
    }
    case 'MULTISET':
      return entriesReader(fromExternal(type.element, `${name}'s element`), fromExternal(INT, `${name}'s count`));
    case 'MAP':
      return entriesReader(fromExternal(type.key, `${name}'s key`), fromExternal(type.value, `${name}'s value`));
    case 'ROW': {
      const readers = type.fields.map((field) => fromExternal(field.type, `${name}.${field.name}`));
      return (value) => {
        if (Array.isArray(value))
          return value.length === readers.length ? readers.map((read, i) => read(value[i])) : undefined;
        return isRecord(value) ? readers.map((read, i) => read(memberOf(value, type.fields[i].name))) : undefined;
      };
    }
    case 'NULL':
      return () => undefined;
  }
}

function wholeReader(bits: number): Reader {
  const limit = 2 ** (bits - 1);
  return (value) => {
    const whole = wholeOf(value);
    return whole !== undefined && whole >= -limit && whole < limit ? whole : undefined;
  };
}

function wholeOf(value: unknown): Exact | undefined {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? value + 0 : undefined;
  if (typeof value === 'bigint' || (typeof value === 'string' && WHOLE.test(value))) return toExact(BigInt(value));
  return value instanceof Decimal && value.equals(value.round(0)) ? toExact(value.round(0).unscaled) : undefined;
}

function decimalOf(value: unknown): Decimal | undefined {
  if (value instanceof Decimal) return value;
  if (typeof value !== 'number' && typeof value !== 'bigint' && typeof value !== 'string') return undefined;
  try {
    return Decimal.from(value);
  } catch {
    return undefined;
  }
}

export function timeOfDayOf(value: unknown): number | undefined {
  if (typeof value === 'number') return Number.isInteger(value) && value >= 0 && value < DAY_MS ? value : undefined;
  const parts = typeof value === 'string' ? TIME_OF_DAY.exec(value) : null;
  if (!parts) return undefined;
  const [, hours, minutes, seconds = 0, fraction = ''] = parts;
  const millis = Number(fraction.slice(0, 3).padEnd(3, '0'));
  return 1000 * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds)) + millis;
}

/** Milliseconds and nanoseconds. A number counts milliseconds, and text with no zone is in UTC. */
function momentOf(value: unknown): [number, number] | undefined {
  if (isMoment(value)) return Number.isNaN(value.getTime()) ? undefined : [value.getTime(), nanosecondsOf(value)];
  if (typeof value === 'number') return new Date(value).getTime() === value ? [value, 0] : undefined;
  const parts = typeof value === 'string' ? MOMENT.exec(value) : null;
  if (!parts) return undefined;
  const [, day, time = '00:00', fraction = '', zone = 'Z'] = parts;
  const seconds = Date.parse(`${day}T${time}${zone}`);
  // `Date.parse` takes the 30th of February.
  if (Number.isNaN(seconds) || !new Date(day).toISOString().startsWith(day)) return undefined;
  const digits = fraction.padEnd(9, '0');
  return [seconds + Number(digits.slice(0, 3)), Number(digits.slice(3))];
}

function entriesReader(keyOf: (key: unknown) => Value, valueOf: (value: unknown) => Value): Reader {
  return (value) => {
    const given = value instanceof Map ? [...value] : isRecord(value) ? Object.entries(value) : undefined;
    const entries = given?.map(([key, item]) => [keyOf(key), valueOf(item)]);
    // Two keys may differ only in what the conversion removes.
    return entries && [...new Map(entries.map((entry) => [canonicalKey(entry[0]), entry])).values()];
  };
}

function isRecord(value: unknown): value is object {
  return Object.prototype.toString.call(value) === '[object Object]' && !isMoment(value) && !(value instanceof Decimal);
}
