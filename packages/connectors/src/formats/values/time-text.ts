// Dates and times as people and spreadsheets spell them. `Date.parse` will not do: it guesses, takes "Room 5" for a
// day in 2001, and reads in the machine's own time zone.

import { midnightOf, sinceMidnight } from './iso-time.ts';
import { ValueFault, type DateOrder, type Spelling } from './spelling.ts';

const LONGEST_TIME = 80;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +/i;
const YEAR_FIRST = /^(?:(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?|(\d{4})(\d\d)(\d\d))(?!\d)/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th)?[-/. ]*([a-z]{3,9})[-/., ]*(\d{4}|\d\d)(?!\d)/i;
const NAME_THEN_DAY = /^([a-z]{3,9})[-/. ]+(\d\d?)(?:st|nd|rd|th)?[-/, ]+(\d{4})(?!\d)/i;
const CLOCK =
  /^(?:[T:]|,? +)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s?(?:([ap])m)? ?(Z|UTC|GMT)?(?:([+-])(\d\d)(?::?([0-5]\d))?)?$/i;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
/** As in POSIX, the year 68 is 2068 and 69 is 1969. */
const FIRST_SHORT_YEAR_OF_1900S = 69;

const NOT_A_TIME = new ValueFault(
  'which is not a date in a known spelling, such as 2024-03-01 or 2024-03-01T08:00:00Z',
);
const NO_SUCH_TIME = new ValueFault('which the calendar or the clock does not have');
const SERIAL_DAY = new ValueFault(
  "which looks like a spreadsheet's count of days, from 1900 or from 1904. Save the column formatted as dates",
);
const AMBIGUOUS_ORDER = new ValueFault(
  "which is ambiguous: the day or the month may come first. Set the option dateOrder to 'day-first' or 'month-first'",
);

export interface WrittenTime {
  /** The day's, as if it were in UTC. */
  readonly midnight: number;
  readonly sinceMidnight: number;
  /** On top of the milliseconds. */
  readonly nanoseconds?: number;
  /** Milliseconds ahead of UTC, if the text says. */
  readonly offset?: number;
}

export function readTime(text: string, spelling: Spelling): WrittenTime | ValueFault {
  if (text.length > LONGEST_TIME) return NOT_A_TIME;
  const day = readDay(text.replace(WEEKDAY, ''), spelling.dateOrder);
  if (day instanceof ValueFault) return day;
  const [midnight, rest] = day;
  if (rest === '') return Number.isNaN(midnight) ? NO_SUCH_TIME : { midnight, sinceMidnight: 0 };

  const clock = CLOCK.exec(rest);
  if (!clock) return NOT_A_TIME;
  const [, hours, minutes, seconds = 0, fraction = '', half, utc, sign, offsetHours = 0, offsetMinutes = 0] = clock;
  const hourOfHalf = Number(hours) > 12 ? NaN : (Number(hours) % 12) + (half?.toLowerCase() === 'p' ? 12 : 0);
  const time = sinceMidnight(half ? hourOfHalf : Number(hours), Number(minutes), Number(seconds));
  const offset = (sign === '-' ? -1 : 1) * sinceMidnight(Number(offsetHours), Number(offsetMinutes), 0);
  if (Number.isNaN(midnight + time + offset)) return NO_SUCH_TIME;
  const millis = Number(fraction.slice(0, 3).padEnd(3, '0'));
  const nanoseconds = fraction.length > 3 ? Number(fraction.slice(3, 9).padEnd(6, '0')) : 0;
  return { midnight, sinceMidnight: time + millis, nanoseconds, offset: utc || sign ? offset : undefined };
}

/** Which comes first, if the text is a date in only one order. */
export function orderShownBy(text: string): DateOrder | undefined {
  const parts = YEAR_LAST.exec(text);
  if (!parts || parts[2] === '.') return undefined;
  const [first, second] = [Number(parts[1]), Number(parts[3])];
  if (first <= 12) return second > 12 ? 'month-first' : undefined;
  // In 24/01/05, the year may come first.
  return second <= 12 && parts[4].length === 4 ? 'day-first' : undefined;
}

/** The midnight of the day with which the text starts, and what follows that. */
function readDay(text: string, order: DateOrder | undefined): readonly [number, string] | ValueFault {
  const found = ({ 0: { length } }: RegExpExecArray, year: string, month: number, day: string): [number, string] => {
    const century = year.length > 2 ? 0 : Number(year) < FIRST_SHORT_YEAR_OF_1900S ? 2000 : 1900;
    return [midnightOf(century + Number(year), month, Number(day)), text.slice(length)];
  };
  let parts: RegExpExecArray | null;
  if ((parts = YEAR_FIRST.exec(text))) {
    return found(parts, parts[1] ?? parts[4], Number(parts[2] ?? parts[5]), parts[3] ?? parts[6]);
  }
  if ((parts = YEAR_LAST.exec(text))) {
    const [, first, separator, second, year] = parts;
    const shown = orderShownBy(text);
    if (order && shown && shown !== order)
      return new ValueFault(`which is not a date where the dateOrder is '${order}'`);
    // No country writes the month first with points.
    const isDayFirst = separator === '.' || (Number(first) === Number(second) && year.length === 4);
    const known = order ?? shown ?? (isDayFirst ? 'day-first' : undefined);
    if (known === undefined) return AMBIGUOUS_ORDER;
    return known === 'day-first'
      ? found(parts, year, Number(second), first)
      : found(parts, year, Number(first), second);
  }
  if ((parts = DAY_THEN_NAME.exec(text)) && monthOf(parts[2]))
    return found(parts, parts[3], monthOf(parts[2]), parts[1]);
  if ((parts = NAME_THEN_DAY.exec(text)) && monthOf(parts[1]))
    return found(parts, parts[3], monthOf(parts[1]), parts[2]);
  return /^\d{5}(?:[.,]\d+)?$/.test(text) ? SERIAL_DAY : NOT_A_TIME;
}

/** From 1; 0 if there is none. */
function monthOf(name: string): number {
  return 1 + MONTHS.findIndex((month) => month.startsWith(name.toLowerCase()));
}
