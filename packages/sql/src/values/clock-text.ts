// Dates and times as formats write them: with seconds, and with no zeros at the end of the fraction.

import { type Exact, toExact } from './value.ts';

export const DAY_MS = 86_400_000;
const TWO_DIGITS = Array.from({ length: 60 }, (_, number) => String(number).padStart(2, '0'));

/** The whole milliseconds, and the nanoseconds on top of them. */
export function splitTicks(ticks: Exact, perMillisecond: number): [number, number] {
  const rest = typeof ticks === 'number' ? ticks % perMillisecond : Number(ticks % BigInt(perMillisecond));
  const whole = typeof ticks === 'number' ? (ticks - rest) / perMillisecond : Number(ticks / BigInt(perMillisecond));
  const nanosecondsEach = 1_000_000 / perMillisecond;
  return rest < 0 ? [whole - 1, (rest + perMillisecond) * nanosecondsEach] : [whole, rest * nanosecondsEach + 0];
}

/** Digits beyond the precision are cut off. */
export function joinTicks(milliseconds: number, nanoseconds: number, precision: number): Exact {
  if (precision <= 3) return precision === 3 ? milliseconds + 0 : floorTo(milliseconds, 10 ** (3 - precision));
  const kept = floorTo(nanoseconds, 10 ** (9 - precision));
  const [perMillisecond, rest] = precision <= 6 ? [1000, kept / 1000] : [1_000_000, kept];
  const ticks = milliseconds * perMillisecond;
  if (Number.isSafeInteger(ticks) && Number.isSafeInteger(ticks + rest)) return ticks + rest;
  return toExact(BigInt(milliseconds) * BigInt(perMillisecond) + BigInt(rest));
}

export function floorTo(number: number, unit: number): number {
  return Math.floor(number / unit) * unit + 0;
}

const last = { days: NaN, text: '' };

export function dayText(days: number): string {
  if (days !== last.days) {
    last.text = new Date(days * DAY_MS)
      .toISOString()
      .slice(0, -14)
      .replace(/^([+-])0{1,2}/, '$1');
    last.days = days;
  }
  return last.text;
}

export function timeOfDayText(milliseconds: number, nanoseconds = 0): string {
  const seconds = (milliseconds / 1000) | 0;
  const clock = `${TWO_DIGITS[(seconds / 3600) | 0]}:${TWO_DIGITS[((seconds / 60) | 0) % 60]}:${TWO_DIGITS[seconds % 60]}`;
  let fraction = (milliseconds - 1000 * seconds) * 1_000_000 + nanoseconds;
  if (fraction === 0) return clock;
  let digits = 9;
  for (; fraction % 10 === 0; digits--) fraction /= 10;
  return `${clock}.${String(fraction).padStart(digits, '0')}`;
}

export function momentText(ticks: Exact, perMillisecond: number, separator: string): string {
  const [milliseconds, nanoseconds] = perMillisecond === 1 ? [Number(ticks), 0] : splitTicks(ticks, perMillisecond);
  const days = Math.floor(milliseconds / DAY_MS);
  return dayText(days) + separator + timeOfDayText(milliseconds - days * DAY_MS, nanoseconds);
}
