// Times to and from text, with each pattern compiled once.

import { readTimestamp } from '../../../values/from-text.ts';
import { DAY_MS, timestampOf, type Zone, zoneOf } from '../../../values/time.ts';
import type { Exact } from '../../../values/value.ts';
import { cached, patternError } from '../cached.ts';
import { formatterOf } from './format.ts';
import { parserOf } from './parse.ts';

export const USUAL = 'yyyy-MM-dd HH:mm:ss';
export const UTC = zoneOf('UTC');

/** As SimpleDateFormat reads it. */
export function instantReader(): (text: string, pattern: string, zone: Zone) => number | undefined {
  const parser = cached((pattern) => parserOf(pattern, 'lenient'));
  return (given, pattern, zone) => {
    const parsed = parser(pattern)(given.trimStart());
    return parsed && (Number.isNaN(parsed.offset) ? laterInstant(parsed.wall, zone) : parsed.wall - parsed.offset);
  };
}

/** Unlike the rest of Java, it takes the later of a time that occurs twice. */
function laterInstant(wall: number, zone: Zone): number {
  const later = wall - zone.offsetAt(wall + DAY_MS);
  return zone.toWallTime(later) === wall ? later : zone.toInstant(wall);
}

export function instantWriter(): (instant: number | undefined, pattern: string, zone: Zone) => string | null {
  const formatter = cached((pattern) => formatterOf(pattern, 'lenient'));
  return (instant, pattern, zone) => {
    if (instant === undefined || Math.abs(instant) > 8e15) return null;
    const offset = zone.offsetAt(instant);
    return formatter(pattern)(instant + offset, 0, offset);
  };
}

/** Text that does not fit the pattern may still have the usual form. An offset in it is ignored. */
export function timestampReader(precision: number): (text: string, pattern?: string, zone?: Zone) => Exact | null {
  const parser = cached((pattern) => parserOf(pattern, 'strict'));
  return (given, pattern, zone = UTC) => {
    const parsed = pattern === undefined || pattern === USUAL ? undefined : parser(pattern)(given);
    if (parsed) return timestampOf(zone.toInstant(parsed.wall), parsed.nanos, precision);
    return readTimestamp(pattern === undefined ? given : given.trim(), precision, zone) ?? null;
  };
}

export const knownZone = cached((name) => {
  try {
    return zoneOf(name);
  } catch {
    return undefined;
  }
});

/** A zone that is not known gives NULL, unless it is a literal. */
export function requireZone(name: string): void {
  if (!knownZone(name)) throw patternError('time zone', name, "is not one such as 'Europe/Berlin', 'UTC' or '+08:00'");
}
