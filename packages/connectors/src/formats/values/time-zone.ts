import { DAY_MS } from './iso-time.ts';

const CACHED_DAYS = 4096;
const FIXED = /^(?:UTC|GMT|UT|Z|(?:UTC|GMT|UT)?([+-])(0?\d|1[0-8])(?::?([0-5]\d)(?::([0-5]\d))?)?)$/;

/** A wall time is what the zone's clock shows, counted as if it were UTC. All are in milliseconds. */
export interface Zone {
  readonly offsetAt: (instant: number) => number;
  readonly toWallTime: (instant: number) => number;
  /** As in Java and Temporal, a time that occurs twice is the earlier one, and one that is skipped moves forward. */
  readonly toInstant: (wallTime: number) => number;
}

interface Day {
  readonly before: number;
  readonly change: number;
  readonly after: number;
}

const zones = new Map<string, Zone>();

/** For a name such as `Europe/Berlin`, `UTC`, `+08:00` or `GMT-03:30`. Throws a `RangeError` if it is unknown. */
export function zoneOf(name: string): Zone {
  let zone = zones.get(name);
  if (!zone) {
    zone = FIXED.test(name) ? fixedZone(offsetOf(name)) : regionalZone(name);
    if (zones.size >= CACHED_DAYS) zones.clear();
    zones.set(name, zone);
  }
  return zone;
}

function offsetOf(text: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = FIXED.exec(text)!;
  return (sign === '-' ? -1000 : 1000) * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds)) + 0;
}

function fixedZone(offset: number): Zone {
  return { offsetAt: () => offset, toWallTime: (instant) => instant + offset, toInstant: (wall) => wall - offset };
}

function regionalZone(timeZone: string): Zone {
  const formatter = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  const ask = (instant: number): number => offsetOf(formatter.format(instant).split(' ').pop()!);
  // Asking costs as much as reading dozens of records, and no clock is changed twice in a day.
  const days = new Map<number, Day>();

  function study(day: number): Day {
    let [early, change] = [day * DAY_MS, (day + 1) * DAY_MS];
    const [before, after] = [ask(early), ask(change)];
    while (before !== after && change - early > 1) {
      const middle = Math.floor((early + change) / 2);
      if (ask(middle) === before) early = middle;
      else change = middle;
    }
    if (days.size >= CACHED_DAYS) days.clear();
    days.set(day, { before, change, after });
    return { before, change, after };
  }

  function offsetAt(instant: number): number {
    const day = Math.floor(instant / DAY_MS);
    const { before, change, after } = days.get(day) ?? study(day);
    return instant < change ? before : after;
  }

  function toInstant(wall: number): number {
    const before = offsetAt(wall - DAY_MS);
    const after = offsetAt(wall + DAY_MS);
    const isAfter = before !== after && offsetAt(wall - before) !== before && offsetAt(wall - after) === after;
    return wall - (isAfter ? after : before);
  }

  return { offsetAt, toWallTime: (instant) => instant + offsetAt(instant), toInstant };
}
