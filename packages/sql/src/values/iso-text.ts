// Times as formats write them: with seconds, and with no zeros at the end of the fraction.

import { clockText, dateText } from './text.ts';
import { dayOf, millisOf, nanosOf, timeOfDay } from './time.ts';
import type { Exact } from './value.ts';

export function timeOfDayText(millis: number, nanos = 0): string {
  let fraction = (millis % 1000) * 1_000_000 + nanos;
  if (fraction === 0) return clockText(millis);
  let digits = 9;
  for (; fraction % 10 === 0; digits--) fraction /= 10;
  return `${clockText(millis)}.${String(fraction).padStart(digits, '0')}`;
}

/** In UTC. `separator` comes between the date and the time. */
export function momentWriter(precision: number, separator: string): (ticks: Exact) => string {
  let lastDay = NaN;
  let start = '';
  return (ticks) => {
    const millis = millisOf(ticks, precision);
    if (dayOf(millis) !== lastDay) start = dateText((lastDay = dayOf(millis))) + separator;
    return start + timeOfDayText(timeOfDay(millis), nanosOf(ticks, precision));
  };
}
