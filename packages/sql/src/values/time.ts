// Dates and timestamps, taken apart and put together.

import { DAY_MS, midnightOf } from '@millrace/connectors';
import { add, floorDivide, multiply, powerOfTen, subtract } from './exact.ts';
import { type Exact, ticksPerMillisecond } from './value.ts';

export { DAY_MS, type Zone, zoneOf } from '@millrace/connectors';

const DAYS_IN_400_YEARS = 146_097;
const DAYS_FROM_MARCH_OF_YEAR_0 = 719_468;

export interface CivilDate {
  readonly year: number;
  /** January is 1. */
  readonly month: number;
  readonly day: number;
}

/** The whole milliseconds of a timestamp. */
export function millisOf(timestamp: Exact, precision: number): number {
  return precision <= 3 ? (timestamp as number) : Number(floorDivide(timestamp, ticksPerMillisecond(precision)));
}

/** The nanoseconds that `millisOf` leaves out. */
export function nanosOf(timestamp: Exact, precision: number): number {
  if (precision <= 3) return 0;
  const ticks = ticksPerMillisecond(precision);
  return Number(subtract(timestamp, multiply(floorDivide(timestamp, ticks), ticks))) * (1_000_000 / ticks);
}

/** Digits past the precision are cut off. */
export function timestampOf(millis: number, nanos: number, precision: number): Exact {
  if (precision <= 3) return cutMillis(millis, precision);
  const ticks = ticksPerMillisecond(precision);
  return add(multiply(millis, ticks), floorTo(nanos, powerOfTen(9 - precision) as number) / (1_000_000 / ticks));
}

/** Keeps this many digits of the fraction of a second. */
export function cutMillis(millis: number, precision: number): number {
  return precision >= 3 ? millis : floorTo(millis, powerOfTen(3 - precision) as number);
}

export function floorTo(value: number, step: number): number {
  return Math.floor(value / step) * step;
}

export function dayOf(millis: number): number {
  return Math.floor(millis / DAY_MS);
}

export function timeOfDay(millis: number): number {
  return millis - floorTo(millis, DAY_MS);
}

export function civilOf(date: number): CivilDate {
  // In years that start in March, the leap day comes last.
  const era = Math.floor((date + DAYS_FROM_MARCH_OF_YEAR_0) / DAYS_IN_400_YEARS);
  const days = (date + DAYS_FROM_MARCH_OF_YEAR_0 - era * DAYS_IN_400_YEARS) | 0;
  const years = ((days - ((days / 1460) | 0) + ((days / 36_524) | 0) - ((days / 146_096) | 0)) / 365) | 0;
  const dayOfYear = days - (365 * years + (years >> 2) - ((years / 100) | 0));
  const months = ((5 * dayOfYear + 2) / 153) | 0;
  const day = dayOfYear - (((153 * months + 2) / 5) | 0) + 1;
  return { year: 400 * era + years + (months < 10 ? 0 : 1), month: months + (months < 10 ? 3 : -9), day };
}

/** The first day of a month. Months past 12 or below 1 count on into other years. */
export function monthStart(year: number, month: number): number {
  const years = year + Math.floor((month - 1) / 12);
  const era = Math.floor(years / 400);
  return midnightOf(years - 400 * era, month - 12 * (years - year), 1) / DAY_MS + era * DAYS_IN_400_YEARS;
}

/** Monday is 1. */
export function weekdayOf(date: number): number {
  return date + 4 - floorTo(date + 3, 7);
}

/** A day that the month lacks becomes its last. */
export function addMonths(date: number, months: number): number {
  const { year, month, day } = civilOf(date);
  return Math.min(monthStart(year, month + months) + day, monthStart(year, month + months + 1)) - 1;
}

export function addMonthsToMillis(millis: number, months: number): number {
  return addMonths(dayOf(millis), months) * DAY_MS + timeOfDay(millis);
}
