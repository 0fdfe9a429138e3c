import { SqlError } from '../../../sql-error.ts';
import { describeType, isTimestamp, type SqlType, TIMESTAMP_3 } from '../../../types/sql-type.ts';
import { civilOf, DAY_MS, millisOf, monthStart, weekdayOf, type Zone, zoneOf } from '../../../values/time.ts';
import type { Exact } from '../../../values/value.ts';
import { isPointInTime } from '../time-arithmetic.ts';
import { such } from '../../overloads.ts';

export const MILLIS_IN: Readonly<Record<string, number | undefined>> = {
  WEEK: 7 * DAY_MS,
  DAY: DAY_MS,
  HOUR: 3_600_000,
  MINUTE: 60_000,
  SECOND: 1000,
  MILLISECOND: 1,
  MICROSECOND: 1e-3,
  NANOSECOND: 1e-6,
};

export const MONTHS_IN: Readonly<Record<string, number | undefined>> = {
  MILLENNIUM: 12_000,
  CENTURY: 1200,
  DECADE: 120,
  YEAR: 12,
  QUARTER: 3,
  MONTH: 1,
};

export const pointInTime = such(isPointInTime, TIMESTAMP_3);

export function unitError(unit: string, type: SqlType): SqlError {
  return new SqlError(`The unit ${unit} does not apply to a value of the type ${describeType(type, false)}`);
}

/** The zone in which a value of this type is read. */
export function zoneFor(type: SqlType, timeZone: string): Zone {
  return zoneOf(type.kind === 'TIMESTAMP_LTZ' ? timeZone : 'UTC');
}

/** Gives the wall time of a DATE, TIME or timestamp, in milliseconds. */
export function wallTimeReader(type: SqlType, timeZone: string): (value: Exact) => number {
  if (!isTimestamp(type)) return type.kind === 'DATE' ? (date) => (date as number) * DAY_MS : Number;
  const [{ precision }, { toWallTime }] = [type, zoneFor(type, timeZone)];
  return (value) => toWallTime(millisOf(value, precision));
}

export function dayOfYear(date: number): number {
  return date - monthStart(civilOf(date).year, 1) + 1;
}

/** Sunday is 1. */
export function dayOfWeek(date: number): number {
  return (weekdayOf(date) % 7) + 1;
}

/** Of the week that this day decides: ISO's weeks belong to the year of their Thursday. */
export function weekOf(decidingDay: number): number {
  return Math.ceil(dayOfYear(decidingDay) / 7);
}
