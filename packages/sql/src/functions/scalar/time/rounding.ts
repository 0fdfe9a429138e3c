import { isTimestamp, type SqlType } from '../../../types/sql-type.ts';
import {
  civilOf,
  DAY_MS,
  dayOf,
  floorTo,
  millisOf,
  monthStart,
  nanosOf,
  timeOfDay,
  timestampOf,
} from '../../../values/time.ts';
import type { Exact } from '../../../values/value.ts';
import { literalOf, symbol, takes } from '../../overloads.ts';
import { MILLIS_IN, MONTHS_IN, pointInTime, unitError, wallTimeReader, zoneFor } from './units.ts';

const A_SUNDAY = 3 * DAY_MS;

export const resolveTimeRounding = takes([pointInTime, symbol], ([type], args) => {
  const unit = literalOf<string>(args[1])!;
  const millis = MILLIS_IN[unit] ?? (MONTHS_IN[unit] ? Infinity : 0);
  if (millis < 1 || (type.kind === 'TIME' && millis >= DAY_MS)) throw unitError(unit, type);
  return type;
});

/** Gives the start of the unit that holds a wall time, or of the next. */
function startFinder(unit: string): (wall: number, further: number) => number {
  const months = MONTHS_IN[unit];
  if (months === undefined) {
    const length = MILLIS_IN[unit]!;
    return (wall, further) => floorTo(wall - A_SUNDAY, length) + A_SUNDAY + further * length;
  }
  // Centuries count from the year 1.
  const origin = months > 120 ? 1 : 0;
  return (wall, further) => {
    const { year, month } = civilOf(dayOf(wall));
    return monthStart(origin, floorTo(12 * (year - origin) + month - 1, months) + further * months + 1) * DAY_MS;
  };
}

export function timeRounder(type: SqlType, unit: string, isUp: boolean, timeZone: string): (value: Exact) => Exact {
  const [wallTimeOf, startOf, zone] = [wallTimeReader(type, timeZone), startFinder(unit), zoneFor(type, timeZone)];
  const precision = isTimestamp(type) ? type.precision : 3;
  const isWithinDay = (MILLIS_IN[unit] ?? Infinity) < DAY_MS;
  return (value) => {
    const wall = wallTimeOf(value);
    const start = startOf(wall, 0);
    const rounded = isUp && (start < wall || nanosOf(value, precision) > 0) ? startOf(wall, 1) : start;
    if (!isTimestamp(type)) return type.kind === 'DATE' ? dayOf(rounded) : timeOfDay(rounded);
    // An hour that the clock shows twice keeps its offset.
    return timestampOf(
      isWithinDay ? millisOf(value, precision) + rounded - wall : zone.toInstant(rounded),
      0,
      precision,
    );
  };
}
