import { padded } from '../../../values/text.ts';
import { type CivilDate, civilOf, DAY_MS, dayOf, timeOfDay, weekdayOf } from '../../../values/time.ts';
import { type Dialect, MONTH_NAMES, type Piece, piecesOf, unsupportedLetters, WEEKDAY_NAMES } from './pattern.ts';
import { dayOfWeek, dayOfYear, weekOf } from './units.ts';

/** `nanos` are those past the millisecond, and `offset` is that of the zone. */
export type Formatter = (wall: number, nanos: number, offset: number) => string;

interface Moment extends CivilDate {
  readonly date: number;
  readonly time: number;
  readonly nanos: number;
  readonly offset: number;
}

type Writer = (moment: Moment) => string;

const hourOf = ({ time }: Moment): number => (time / 3_600_000) | 0;
/** Weeks are those of the United States: from Sunday, and the first holds 1 January. */
const saturdayOf = ({ date }: Moment): number => date + 7 - dayOfWeek(date);

const NUMBERS: Readonly<Record<string, ((moment: Moment) => number) | undefined>> = {
  y: ({ year }) => (year > 0 ? year : 1 - year),
  u: ({ year }) => year,
  Y: (moment) => civilOf(saturdayOf(moment)).year,
  Q: ({ month }) => Math.ceil(month / 3),
  q: ({ month }) => Math.ceil(month / 3),
  M: ({ month }) => month,
  L: ({ month }) => month,
  w: (moment) => weekOf(saturdayOf(moment)),
  W: (moment) => Math.ceil((moment.day + saturdayOf(moment) - moment.date) / 7),
  D: ({ date }) => dayOfYear(date),
  d: ({ day }) => day,
  e: ({ date }) => dayOfWeek(date),
  H: hourOf,
  k: (moment) => hourOf(moment) || 24,
  K: (moment) => hourOf(moment) % 12,
  h: (moment) => hourOf(moment) % 12 || 12,
  m: ({ time }) => ((time / 60_000) | 0) % 60,
  s: ({ time }) => ((time / 1000) | 0) % 60,
  S: ({ time }) => time % 1000,
  A: ({ time }) => time,
  n: ({ time, nanos }) => (time % 1000) * 1_000_000 + nanos,
};

export function formatterOf(pattern: string, dialect: Dialect): Formatter {
  const pieces = piecesOf(pattern, dialect).filter(({ letter }) => letter !== '[' && letter !== ']');
  const writers = pieces.map((piece) => {
    const writer = writerOf(piece, dialect);
    if (!writer) throw unsupportedLetters(pattern, piece);
    return writer;
  });
  const format: Formatter = (wall, nanos, offset) => {
    const date = dayOf(wall);
    const { year, month, day } = civilOf(date);
    const moment = { year, month, day, date, time: timeOfDay(wall), nanos, offset };
    let text = '';
    for (const write of writers) text += write(moment);
    return text;
  };
  const letters = pieces.map(({ letter }) => letter).join('');
  if (/[SAnXxZ]/.test(letters)) return format;
  return remembering(format, letters.includes('s') ? 1000 : /[mHkKha]/.test(letters) ? 60_000 : DAY_MS);
}

/** Rows that follow each other are mostly of the same day, or minute. */
function remembering(format: Formatter, step: number): Formatter {
  const last = { steps: NaN, text: '' };
  return (wall) => {
    const steps = Math.floor(wall / step);
    if (steps !== last.steps) {
      last.text = format(wall, 0, 0);
      last.steps = steps;
    }
    return last.text;
  };
}

function writerOf({ letter, text }: Piece, dialect: Dialect): Writer | undefined {
  const count = text.length;
  const shortened = (name: string): string =>
    name.slice(0, count < 4 ? 3 : count === 5 && dialect === 'strict' ? 1 : 9);
  if (letter === '') return () => text;
  if (letter === 'a') return (moment) => (hourOf(moment) < 12 ? 'AM' : 'PM');
  if (letter === 'G' && count < 4) return ({ year }) => (year > 0 ? 'AD' : 'BC');
  if (letter === 'E' || (letter === 'e' && count > 2))
    return ({ date }) => shortened(WEEKDAY_NAMES[weekdayOf(date) - 1]);
  if ('ML'.includes(letter) && count > 2) return ({ month }) => shortened(MONTH_NAMES[month - 1]);
  if ('Qq'.includes(letter) && count > 2) return count > 3 ? undefined : ({ month }) => `Q${Math.ceil(month / 3)}`;
  if ('XxZ'.includes(letter)) return count > 3 ? undefined : ({ offset }) => offsetText(offset, letter, count);
  if (letter === 'u' && dialect === 'lenient') return ({ date }) => padded(weekdayOf(date), count);
  if (letter === 'S' && dialect === 'strict') return (moment) => padded(NUMBERS.n!(moment), 9).slice(0, count);
  const numberOf = NUMBERS[letter];
  if (!numberOf) return undefined;
  return 'yuY'.includes(letter) && count === 2
    ? (moment) => padded(Math.abs(numberOf(moment)) % 100, 2)
    : (moment) => padded(numberOf(moment), count);
}

function offsetText(offset: number, letter: string, count: number): string {
  if (offset === 0 && letter === 'X') return 'Z';
  const minutes = Math.floor(Math.abs(offset) / 60_000);
  const hours = (offset < 0 ? '-' : '+') + padded(Math.floor(minutes / 60), 2);
  if (letter !== 'Z' && count === 1) return hours;
  return hours + (letter !== 'Z' && count === 3 ? ':' : '') + padded(minutes % 60, 2);
}
