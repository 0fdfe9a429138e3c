import type { Column, ColumnType } from '@millrace/connectors/database';
import { Decimal, isMoment, toJsonLine, Timestamp, UsageError } from '@millrace/core';
import { isInteger, isKind, isText, type RowField, type SqlType } from '../../types/sql-type.ts';
import { fromExternal, toExternal } from '../../values/external.ts';
import { MisfitError } from '../../values/from-external.ts';
import { zoneOf } from '../../values/time.ts';
import type { Value } from '../../values/value.ts';

type Adapter = (value: unknown) => unknown;

/**
 * From a value as a database's row has it, to the type that the table declares. It throws a `UsageError` that goes on
 * from "The record". Where one side is a wall time and the other an instant, the wall time is in `timeZone`.
 */
export function columnReader(column: Column, { name, type }: RowField, timeZone: string): (value: unknown) => Value {
  const [adapt, read] = [readAdapter(column.type, type, timeZone), fromExternal(type, `the column ${name}`)];
  return (value) => {
    try {
      return read(adapt && value !== null ? adapt(value) : value);
    } catch (error) {
      throw error instanceof MisfitError ? new UsageError(`does not fit its table: ${error.message}`) : error;
    }
  };
}

/** The other way. */
export function columnWriter(column: Column, { type }: RowField, timeZone: string): (value: Value) => unknown {
  const [external, adapt] = [toExternal(type), writeAdapter(column.type, type, timeZone)];
  return adapt ? (value) => (value === null ? null : adapt(external(value))) : external;
}

function readAdapter(from: ColumnType, to: SqlType, timeZone: string): Adapter | undefined {
  if (from.kind === 'array' && to.kind === 'ARRAY') {
    // The type of an array does not tell how many dimensions it has.
    return eachElement(readAdapter(to.element.kind === 'ARRAY' ? from : from.element, to.element, timeZone));
  }
  if (isText(to)) return (value) => (typeof value === 'string' || value instanceof Uint8Array ? value : textOf(value));
  if (to.kind === 'BOOLEAN' && from.kind === 'integer') return (value) => value !== 0;
  if (isInteger(to) && from.kind === 'boolean') return Number;
  if (from.kind === 'instant' && isKind(to, 'TIMESTAMP', 'DATE')) return shift(timeZone, 'toWallTime');
  if (from.kind === 'timestamp' && to.kind === 'TIMESTAMP_LTZ') return shift(timeZone, 'toInstant');
  return undefined;
}

function writeAdapter(to: ColumnType, from: SqlType, timeZone: string): Adapter | undefined {
  if (to.kind === 'array' && from.kind === 'ARRAY')
    return eachElement(writeAdapter(from.element.kind === 'ARRAY' ? to : to.element, from.element, timeZone));
  if (to.kind === 'instant' && isKind(from, 'TIMESTAMP', 'DATE')) return shift(timeZone, 'toInstant');
  if (from.kind === 'TIMESTAMP_LTZ' && (to.kind === 'timestamp' || to.kind === 'date'))
    return shift(timeZone, 'toWallTime');
  return undefined;
}

function textOf(value: unknown): string {
  return isMoment(value)
    ? value.toISOString()
    : value instanceof Decimal || !Array.isArray(value)
      ? String(value)
      : toJsonLine(value);
}

function eachElement(adapt: Adapter | undefined): Adapter | undefined {
  return (
    adapt && ((value) => (Array.isArray(value) ? value.map((item) => (item === null ? null : adapt(item))) : value))
  );
}

function shift(timeZone: string, way: 'toWallTime' | 'toInstant'): Adapter {
  const zone = zoneOf(timeZone);
  return (value) => {
    if (!isMoment(value)) return value;
    const time = zone[way](value.getTime());
    return value instanceof Timestamp ? new Timestamp(time, value.nanoseconds) : new Date(time);
  };
}
