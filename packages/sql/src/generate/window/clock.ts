// The bounds of windows over TIMESTAMP_LTZ are wall times of the local zone, while watermarks are instants. When the
// clock is set back, a wall time comes twice, and its window stays open for both.

import type { KnownWindow } from '../../plan/properties.ts';
import type { SqlSettings } from '../../settings.ts';
import { DAY_MS, type Zone, zoneOf } from '../../values/time.ts';

export interface WindowClock {
  readonly wallTimeOf: (instant: number) => number;
  /** The last instant whose wall time is before `end`. */
  readonly deadlineOf: (end: number) => number;
  /** The last wall time that cannot come any more, once time has reached `watermark`. */
  readonly wallWatermarkOf: (watermark: number) => number;
}

const UNSHIFTED: WindowClock = {
  wallTimeOf: (instant) => instant,
  deadlineOf: (end) => end - 1,
  wallWatermarkOf: (watermark) => watermark,
};

/** Times beyond a date's range are in no zone. The ends of time are among them. */
const LAST_DATE = 8.6e15;

/** From a window_end to the time at which that window is complete: it fires when the watermark reaches this. */
export function windowDeadline(window: KnownWindow, settings: SqlSettings): (end: number) => number {
  return windowClock(window, settings).deadlineOf;
}

export function windowClock({ isLocal }: KnownWindow, { timeZone }: SqlSettings): WindowClock {
  if (!isLocal || timeZone === 'UTC') return UNSHIFTED;
  const zone = zoneOf(timeZone);
  const withinDates =
    (convert: (time: number, zone: Zone) => number) =>
    (time: number): number =>
      Math.abs(time) < LAST_DATE ? convert(time, zone) : time;
  return {
    wallTimeOf: zone.toWallTime,
    deadlineOf: withinDates(deadlineOf),
    wallWatermarkOf: withinDates(wallWatermarkOf),
  };
}

function deadlineOf(end: number, zone: Zone): number {
  const last = end - 1;
  const before = zone.offsetAt(last - DAY_MS);
  const after = zone.offsetAt(last + DAY_MS);
  if (zone.offsetAt(last - after) === after) return last - after;
  if (zone.offsetAt(last - before) === before) return last - before;
  return changeBetween(last - after, last - before, zone) - 1;
}

function wallWatermarkOf(watermark: number, zone: Zone): number {
  const next = watermark + 1;
  const offset = zone.offsetAt(next);
  const later = zone.offsetAt(next + DAY_MS);
  if (later >= offset) return watermark + offset;
  return Math.min(watermark + offset, changeBetween(next, next + DAY_MS, zone) + later - 1);
}

/** The first instant with the offset of `late`, which is not that of `early`. */
function changeBetween(early: number, late: number, { offsetAt }: Zone): number {
  while (late - early > 1) {
    const middle = Math.floor((early + late) / 2);
    if (offsetAt(middle) === offsetAt(late)) late = middle;
    else early = middle;
  }
  return late;
}
