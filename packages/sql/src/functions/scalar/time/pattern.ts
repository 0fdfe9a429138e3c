// Java's date patterns. Flink uses both of its dialects, each for some functions.

import { patternError } from '../cached.ts';

/** `DateTimeFormatter`, which is strict, or the lenient `SimpleDateFormat`. */
export type Dialect = 'strict' | 'lenient';

/** A run of one letter; or, with no letter, plain text; or the bracket that opens or closes an optional section. */
export interface Piece {
  readonly letter: string;
  readonly text: string;
}

export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');
export const WEEKDAY_NAMES = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');

const PIECE = /([A-Za-z])\1*|''|'((?:[^']|'')*)'|[^]/g;

export function piecesOf(pattern: string, dialect: Dialect): Piece[] {
  return [...pattern.matchAll(PIECE)].map(([text, letter = '', quoted]) => {
    if (text === "'") throw patternError('date pattern', pattern, 'has a quote that is not closed');
    if (dialect === 'strict' && (text === '[' || text === ']')) return { letter: text, text };
    return { letter, text: ((quoted as string | undefined) ?? text).replaceAll("''", "'") };
  });
}

export function unsupportedLetters(pattern: string, { text }: Piece): Error {
  return patternError('date pattern', pattern, `has ${text}, which is not supported. Put plain text in single quotes`);
}
