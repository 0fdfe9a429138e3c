// Joining, splitting, trimming and changing text.

import { commonType } from '../../../types/coercion.ts';
import { BOOLEAN, isText, MAX_LENGTH, type SqlType, STRING, withNullable } from '../../../types/sql-type.ts';
import type { Value } from '../../../values/value.ts';
import type { ScalarFunction } from '../../contract.ts';
import {
  bytes,
  either,
  integer,
  notNull,
  optional,
  plain,
  repeated,
  type Result,
  type Scalars,
  symbol,
  takes,
  text,
} from '../../overloads.ts';
import { cached } from '../cached.ts';
import { arrayType } from '../constructors.ts';
import { varyingType } from './slices.ts';

function trimmed(given: string, characters: string, side: string): string {
  let [start, end] = [0, given.length];
  while (side !== 'TRAILING' && start < end) {
    const size = given.codePointAt(start)! > 0xffff ? 2 : 1;
    if (!characters.includes(given.slice(start, start + size))) break;
    start += size;
  }
  while (side !== 'LEADING' && start < end) {
    const size = end > 1 && given.codePointAt(end - 2)! > 0xffff ? 2 : 1;
    if (!characters.includes(given.slice(end - size, end))) break;
    end -= size;
  }
  return given.slice(start, end);
}

function trim(name: string, side: string, result: Result): ScalarFunction {
  return plain(`${name}(text[, characters])`, [text, optional(text)], result, (given: string, characters = ' ') =>
    trimmed(given, characters, side),
  );
}

function joinedType([a, b]: SqlType[]): SqlType {
  const joined = varyingType(a, b);
  const isFixed = a.kind === b.kind && 'length' in joined && joined.length < MAX_LENGTH;
  return isFixed ? ({ ...joined, kind: a.kind } as SqlType) : joined;
}

function affix(name: string, method: string): ScalarFunction {
  return {
    usage: `${name}(text, part)`,
    resolve: either(takes([text, text], notNull(BOOLEAN)), takes([bytes, bytes], notNull(BOOLEAN))),
    code: ([given, part]) => `${given}.${method}(${part})`,
  };
}

function recase(name: string, method: string): ScalarFunction {
  return {
    usage: `${name}(text)`,
    resolve: takes([text], ([type]) => type),
    code: ([given]) => `${given}.${method}()`,
  };
}

function replace(given: string, part: string, replacement: string): string {
  if (part === '') return given === '' ? replacement : replacement + [...given].join(replacement) + replacement;
  return given.includes(part) ? given.split(part).join(replacement) : given;
}

/** An empty separator stands for each white space, and a number for the character with that code. */
function splitIndex(given: string, separator: string | number, index: number): string | null {
  if (typeof separator === 'number') {
    return separator < 1 || separator > 255 ? null : splitIndex(given, String.fromCharCode(separator), index);
  }
  if (index < 0 || given === '') return null;
  if (separator === '') return given.split(/\s/)[index] ?? null;
  let start = 0;
  for (let skipped = 0; skipped < index; skipped++) {
    const found = given.indexOf(separator, start);
    if (found < 0) return null;
    start = found + separator.length;
  }
  const end = given.indexOf(separator, start);
  return given.slice(start, end < 0 ? given.length : end);
}

export const EDITS: Scalars = {
  '||': {
    usage: 'text || text',
    resolve: either(takes([text, text], joinedType), takes([bytes, bytes], joinedType)),
    code: (args) => args.join(' + '),
  },
  CONCAT: {
    usage: 'CONCAT(text, …)',
    resolve: takes([repeated(text)], notNull(STRING)),
    code: (args) => args.join(' + '),
  },
  CONCAT_WS: {
    ...plain(
      'CONCAT_WS(separator, text, …)',
      [repeated(text)],
      (types) => withNullable(STRING, commonType(types)!.nullable),
      (separator: string | null, ...parts: (string | null)[]) =>
        separator === null ? null : parts.filter((part) => part !== null).join(separator),
    ),
    takesNulls: true,
  },
  UPPER: recase('UPPER', 'toUpperCase'),
  LOWER: recase('LOWER', 'toLowerCase'),
  INITCAP: plain(
    'INITCAP(text)',
    [text],
    ([type]) => type,
    (given: string) => given.replace(/[A-Za-z\d]+/g, (word) => word[0].toUpperCase() + word.slice(1).toLowerCase()),
  ),
  TRIM: plain(
    'TRIM([BOTH | LEADING | TRAILING] [characters FROM] text)',
    [symbol, text, text],
    (types) => varyingType(types[2]),
    (side: string, characters: string, given: string) => trimmed(given, characters, side),
  ),
  LTRIM: trim('LTRIM', 'LEADING', ([type]) => varyingType(type)),
  RTRIM: trim('RTRIM', 'TRAILING', ([type]) => varyingType(type)),
  BTRIM: trim('BTRIM', 'BOTH', notNull(STRING)),
  REPEAT: plain('REPEAT(text, count)', [text, integer], notNull(STRING), (given: string, count: number) =>
    given.repeat(Math.max(count, 0)),
  ),
  REPLACE: plain('REPLACE(text, part, replacement)', [text, text, text], notNull(STRING), replace),
  TRANSLATE: {
    usage: 'TRANSLATE(text, from characters, to characters)',
    takesNulls: true,
    resolve: takes([text, text, text], ([type]) => withNullable(STRING, type.nullable)),
    implement() {
      const [sourcesOf, targetsOf] = [0, 1].map(() => cached((characters) => [...characters]));
      return (given: string | null, from: string | null, to: string | null) => {
        if (!given || !from) return given;
        const [sources, targets] = [sourcesOf(from), targetsOf(to ?? '')];
        return Array.from(given, (each) => (sources.includes(each) ? targets[sources.indexOf(each)] : each)).join('');
      };
    },
  },
  STARTSWITH: affix('STARTSWITH', 'startsWith'),
  ENDSWITH: affix('ENDSWITH', 'endsWith'),
  SPLIT: plain('SPLIT(text, separator)', [text, text], arrayType(STRING), (given: string, separator: string) =>
    given === '' || separator === '' ? [...given] : given.split(separator),
  ),
  SPLIT_INDEX: {
    usage: 'SPLIT_INDEX(text, separator, index from 0)',
    resolve: either(takes([text, text, integer], STRING), takes([text, integer, integer], STRING)),
    implement: () => splitIndex,
  },
  ELT: {
    usage: 'ELT(position, text, …)',
    takesNulls: true,
    resolve(args) {
      const choice = args.some((arg) => isText(arg.type)) ? text : bytes;
      return takes([integer, repeated(choice)], (types) => withNullable(commonType(types.slice(1))!, true))(args);
    },
    implement:
      () =>
      (index: number | null, ...values: Value[]) =>
        values[(index ?? 0) - 1] ?? null,
  },
};
