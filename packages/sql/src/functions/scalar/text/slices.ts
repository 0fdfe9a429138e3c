// Parts of text, by position. Positions count characters, from 1.

import { isBinary } from '../../../types/coercion.ts';
import { INT, isText, MAX_LENGTH, type SqlType, STRING } from '../../../types/sql-type.ts';
import { lengthOf, sliceOf } from '../../../values/code-points.ts';
import type { ScalarFunction } from '../../contract.ts';
import { integer, notNull, optional, plain, type Scalars, text } from '../../overloads.ts';

/** Long enough for all of them together. */
export function varyingType(...types: SqlType[]): SqlType {
  const length = types.reduce((sum, type) => sum + (isText(type) || isBinary(type) ? type.length : 0), 0);
  return { kind: isBinary(types[0]) ? 'VARBINARY' : 'VARCHAR', length: Math.min(length, MAX_LENGTH), nullable: false };
}

function partType([type]: SqlType[]): SqlType {
  return { ...varyingType(type), nullable: true };
}

/** A negative start counts from the end. */
function substring(given: string, from: number, length = MAX_LENGTH): string | null {
  if (length < 0) return null;
  const start = from > 0 ? from - 1 : from < 0 ? lengthOf(given) + from : 0;
  return start < 0 ? '' : sliceOf(given, start, start + length);
}

/** 0 if it is not there. */
function position(needle: string, given: string, from = 1): number {
  if (needle === '') return 1;
  const found = given.indexOf(needle, from > 1 ? sliceOf(given, 0, from - 1).length : 0);
  return found < 0 ? 0 : lengthOf(given.slice(0, found)) + 1;
}

function reverse(given: string): string {
  return [...given].reverse().join('');
}

function instr(given: string, needle: string, from = 1, occurrence = 1): number {
  if (occurrence <= 0) throw new RangeError(`INSTR counts occurrences from 1, so it cannot find number ${occurrence}`);
  if (from < 0) {
    const fromEnd = instr(reverse(given), reverse(needle), -from, occurrence);
    return fromEnd && lengthOf(given) + 2 - fromEnd - lengthOf(needle);
  }
  let found = from && position(needle, given, from);
  for (let count = 1; count < occurrence && found > 0 && needle !== ''; count++)
    found = position(needle, given, found + 1);
  return found;
}

function overlay(given: string, placed: string, from: number, length = lengthOf(placed)): string {
  if (from <= 0 || from > lengthOf(given)) return given;
  return sliceOf(given, 0, from - 1) + placed + (length < 0 ? '' : sliceOf(given, from - 1 + length, MAX_LENGTH));
}

function pad(name: string, join: (given: string, padding: string) => string): ScalarFunction {
  const usage = `${name}(text, length, padding)`;
  return plain(usage, [text, integer, text], STRING, (given: string, length: number, padding: string) => {
    if (length < 0 || padding === '') return null;
    const lacking = length - lengthOf(given);
    if (lacking <= 0) return sliceOf(given, 0, length);
    return join(given, sliceOf(padding.repeat(Math.ceil(lacking / lengthOf(padding))), 0, lacking));
  });
}

export const SLICES: Scalars = {
  CHAR_LENGTH: plain('CHAR_LENGTH(text)', [text], notNull(INT), lengthOf),
  CHARACTER_LENGTH: plain('CHARACTER_LENGTH(text)', [text], notNull(INT), lengthOf),
  SUBSTRING: plain('SUBSTRING(text FROM start[ FOR length])', [text, integer, optional(integer)], partType, substring),
  SUBSTR: plain('SUBSTR(text, start[, length])', [text, integer, optional(integer)], partType, substring),
  LEFT: plain('LEFT(text, length)', [text, integer], partType, (given: string, length: number) =>
    sliceOf(given, 0, Math.max(length, 0)),
  ),
  RIGHT: plain('RIGHT(text, length)', [text, integer], partType, (given: string, length: number) =>
    sliceOf(given, Math.max(lengthOf(given) - length, 0), MAX_LENGTH),
  ),
  POSITION: plain('POSITION(part IN text[ FROM start])', [text, text, optional(integer)], notNull(INT), position),
  LOCATE: plain('LOCATE(part, text[, start])', [text, text, optional(integer)], notNull(INT), position),
  INSTR: plain(
    'INSTR(text, part[, start[, occurrence]])',
    [text, text, optional(integer), optional(integer)],
    notNull(INT),
    instr,
  ),
  OVERLAY: plain(
    'OVERLAY(text PLACING part FROM start[ FOR length])',
    [text, text, integer, optional(integer)],
    ([given, placed]) => varyingType(given, placed),
    overlay,
  ),
  LPAD: pad('LPAD', (given, padding) => padding + given),
  RPAD: pad('RPAD', (given, padding) => given + padding),
  REVERSE: plain('REVERSE(text)', [text], STRING, reverse),
};
