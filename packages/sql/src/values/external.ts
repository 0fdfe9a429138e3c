// Between the forms that a job holds (value.ts) and those that TypeScript sees.
//
// BIGINT                 bigint              DATE              Date, at midnight in UTC
// DECIMAL                Decimal             TIME              text, such as '08:00:00.5'
// BINARY, VARBINARY      Uint8Array          TIMESTAMP[_LTZ]   Date, or Timestamp if it has more digits
// ROW                    object              MAP, MULTISET     Map

import { Decimal, Generator, Timestamp } from '@millrace/core';
import type { RowField, SqlType } from '../types/sql-type.ts';
import { timeOfDayText } from './iso-text.ts';
import type { Row } from './row.ts';
import { DAY_MS, millisOf, nanosOf } from './time.ts';
import type { Exact, Value } from './value.ts';

export { fromExternal, rowFromExternal } from './from-external.ts';

type Entries = readonly (readonly [Value, Value])[];

/** What it gives shares nothing with the value that may be changed. */
export function toExternal(type: SqlType): (value: Value) => unknown {
  const convert = converterOf(type) as ((value: Value) => unknown) | undefined;
  return convert ? (value) => (value === null ? null : convert(value)) : (value) => value;
}

/** Gives an object with the fields' names. */
export function rowToExternal(fields: readonly RowField[]): (row: Row) => Record<string, unknown> {
  return objectMaker(fields, (position) => `from.c${position}`);
}

function objectMaker<From>(
  fields: readonly RowField[],
  valueAt: (position: number) => string,
): (from: From) => Record<string, unknown> {
  const code = new Generator();
  const members = fields.map(({ name, type }, position) => {
    const value = converterOf(type) ? `${code.bind(toExternal(type))}(${valueAt(position)})` : valueAt(position);
    return `[${code.bind(name)}]: ${value}`;
  });
  return code.compile(`return (from) => ({ ${members.join(', ')} });`);
}

function converterOf(type: SqlType): ((value: never) => unknown) | undefined {
  switch (type.kind) {
    case 'BIGINT':
      return BigInt;
    case 'DECIMAL':
      return (unscaled: Exact) => new Decimal(BigInt(unscaled), type.scale);
    case 'BINARY':
    case 'VARBINARY':
      return (bytes: string) => new Uint8Array(Buffer.from(bytes, 'latin1'));
    case 'DATE':
      return (days: number) => new Date(days * DAY_MS);
    case 'TIME':
      return timeOfDayText;
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ': {
      const { precision } = type;
      return (ticks: Exact) => {
        const [milliseconds, nanoseconds] = [millisOf(ticks, precision), nanosOf(ticks, precision)];
        return nanoseconds === 0 ? new Date(milliseconds) : new Timestamp(milliseconds, nanoseconds);
      };
    }
    case 'ARRAY': {
      const element = toExternal(type.element);
      return (elements: readonly Value[]) => elements.map((value) => element(value));
    }
    case 'MULTISET': {
      const element = toExternal(type.element);
      return (entries: Entries) => new Map(entries.map(([value, count]) => [element(value), count]));
    }
    case 'MAP': {
      const [key, value] = [toExternal(type.key), toExternal(type.value)];
      return (entries: Entries) => new Map(entries.map((entry) => [key(entry[0]), value(entry[1])]));
    }
    case 'ROW':
      return objectMaker(type.fields, (position) => `from[${position}]`);
    default:
      return undefined;
  }
}
