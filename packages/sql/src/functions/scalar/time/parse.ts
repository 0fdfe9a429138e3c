import { wallTimeOf } from '../../../values/from-text.ts';
import { DAY_MS, monthStart } from '../../../values/time.ts';
import { type Dialect, MONTH_NAMES, type Piece, piecesOf, unsupportedLetters, WEEKDAY_NAMES } from './pattern.ts';

export interface Parsed {
  readonly wall: number;
  /** Those past the millisecond. */
  readonly nanos: number;
  /** NaN unless the text states it. */
  readonly offset: number;
}

/** Reads at a position, notes what it finds, and gives the next position, or -1. */
type Step = (text: string, at: number, found: Float64Array) => number;

const [YEAR, MONTH, DAY, DAY_OF_YEAR, HOUR, HOUR_OF_HALF, HALF, MINUTE, SECOND, NANOS, OFFSET, IGNORED] =
  Array(12).keys();
const DEFAULTS = Float64Array.of(1970, 1, 1, 0, 0, 0, NaN, 0, 0, 0, NaN, 0);
const SLOTS: Readonly<Record<string, number | undefined>> = {
  ...{ y: YEAR, M: MONTH, L: MONTH, d: DAY, D: DAY_OF_YEAR },
  ...{ H: HOUR, k: HOUR, h: HOUR_OF_HALF, K: HOUR_OF_HALF, m: MINUTE, s: SECOND, S: NANOS, n: NANOS },
};
const OFFSET_TEXT = /Z|(?:GMT|UTC)?([+-])(\d\d)(?::?(\d\d))?|GMT|UTC/y;
const MOST_DIGITS = 9;

export function parserOf(pattern: string, dialect: Dialect): (text: string) => Parsed | undefined {
  const read = sequenceOf(piecesOf(pattern, dialect), pattern, dialect);
  const found = new Float64Array(DEFAULTS.length);
  return (text) => {
    for (let i = 0; i < found.length; i++) found[i] = DEFAULTS[i];
    const end = read(text, 0, found);
    if (end < 0 || (dialect === 'strict' && end < text.length)) return undefined;
    const wall = dialect === 'strict' ? strictTime(found) : lenientTime(found);
    return Number.isNaN(wall) ? undefined : { wall, nanos: found[NANOS] % 1_000_000, offset: found[OFFSET] };
  };
}

/** An hour of the half day counts only with its AM or PM. */
function strictTime(found: Float64Array): number {
  if (found[HOUR_OF_HALF] > 12 || found[DAY_OF_YEAR] > 366) return NaN;
  const hour = Number.isNaN(found[HALF]) ? found[HOUR] : found[HOUR] || (found[HOUR_OF_HALF] % 12) + 12 * found[HALF];
  const wall = wallTimeOf(found[YEAR], found[MONTH], found[DAY], hour, found[MINUTE], found[SECOND], found[NANOS]);
  return wall + Math.max(found[DAY_OF_YEAR] - 1, 0) * DAY_MS;
}

/** What is too large carries over: the 32nd of January is the 1st of February. */
function lenientTime(found: Float64Array): number {
  const days = monthStart(found[YEAR], found[MONTH]) + (found[DAY_OF_YEAR] || found[DAY]) - 1;
  const hours = found[HOUR] || (found[HOUR_OF_HALF] === 12 ? 0 : found[HOUR_OF_HALF]) + 12 * (found[HALF] || 0);
  const wall = days * DAY_MS + ((hours * 60 + found[MINUTE]) * 60 + found[SECOND]) * 1000 + found[NANOS] / 1_000_000;
  return Math.abs(wall) < 8e15 ? wall : NaN;
}

/** Takes the pieces up to the end, or up to the bracket that closes this section. */
function sequenceOf(pieces: Piece[], pattern: string, dialect: Dialect): Step {
  const steps: Step[] = [];
  for (let piece = pieces.shift(); piece && piece.letter !== ']'; piece = pieces.shift()) {
    const isAbutting = pieces.length > 0 && pieces[0].letter in SLOTS;
    const step =
      piece.letter === '[' ? perhaps(sequenceOf(pieces, pattern, dialect)) : stepOf(piece, isAbutting, dialect);
    if (!step) throw unsupportedLetters(pattern, piece);
    steps.push(step);
  }
  return (text, at, found) => {
    for (let i = 0; i < steps.length && at >= 0; i++) at = steps[i](text, at, found);
    return at;
  };
}

function perhaps(step: Step): Step {
  const before = new Float64Array(DEFAULTS.length);
  return (text, at, found) => {
    before.set(found);
    const end = step(text, at, found);
    if (end < 0) found.set(before);
    return end < 0 ? at : end;
  };
}

function stepOf({ letter, text }: Piece, isAbutting: boolean, dialect: Dialect): Step | undefined {
  const count = text.length;
  const isStrict = dialect === 'strict';
  const namesOf = (all: string[]): string[] => {
    const short = all.map((name) => name.slice(0, 3));
    return !isStrict ? [...all, ...short] : count > 3 ? all : short;
  };
  if (letter === '' && count === 1) return characterStep(text.charCodeAt(0));
  if (letter === '') return (given, at) => (given.startsWith(text, at) ? at + count : -1);
  if (letter === 'a') return nameStep(['AM', 'PM'], HALF, (i) => i, isStrict);
  if (letter === 'E') return nameStep(namesOf(WEEKDAY_NAMES), IGNORED, (i) => i, isStrict);
  if ('ML'.includes(letter) && count > 2) return nameStep(namesOf(MONTH_NAMES), MONTH, (i) => (i % 12) + 1, isStrict);
  if ('XxZz'.includes(letter)) return offsetStep;
  const slot = letter === 'u' && isStrict ? YEAR : SLOTS[letter];
  if (slot === undefined) return undefined;
  const width = slot === YEAR && count !== 2 ? Math.max(count, 4) : count;
  const most = isAbutting || (isStrict && (count > 1 || letter === 'S')) ? width : MOST_DIGITS;
  const digits = numberStep(slot, isStrict ? count : 1, most, letter !== 'S' ? 1 : 10 ** (isStrict ? 9 - count : 6));
  if (slot !== YEAR || count !== 2) return digits;
  // SimpleDateFormat takes two digits as one of the hundred years that end in twenty years.
  const latest = isStrict ? 2099 : new Date().getUTCFullYear() + 20;
  return (given, at, found) => {
    const end = digits(given, at, found);
    if (end - at === 2) found[YEAR] = latest - ((latest - found[YEAR]) % 100);
    return end;
  };
}

function characterStep(code: number): Step {
  return (text, at) => (at < text.length && text.charCodeAt(at) === code ? at + 1 : -1);
}

function numberStep(slot: number, least: number, most: number, unit: number): Step {
  return (text, start, found) => {
    const end = Math.min(start + most, text.length);
    let [at, value] = [start, 0];
    for (; at < end; at++) {
      const digit = text.charCodeAt(at) - 0x30;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    found[slot] = value * unit;
    return at - start < least ? -1 : at;
  };
}

function nameStep(names: string[], slot: number, valueOf: (index: number) => number, isCased: boolean): Step {
  const wanted = isCased ? names : names.map((name) => name.toLowerCase());
  return (text, at, found) => {
    const given = isCased ? text : text.toLowerCase();
    const index = wanted.findIndex((name) => given.startsWith(name, at));
    found[slot] = valueOf(index);
    return index < 0 ? -1 : at + wanted[index].length;
  };
}

function offsetStep(text: string, at: number, found: Float64Array): number {
  OFFSET_TEXT.lastIndex = at;
  const [written, sign, hours = 0, minutes = 0] = OFFSET_TEXT.exec(text) ?? [];
  found[OFFSET] = (sign === '-' ? -60_000 : 60_000) * (60 * Number(hours) + Number(minutes));
  return written === undefined ? -1 : OFFSET_TEXT.lastIndex;
}
