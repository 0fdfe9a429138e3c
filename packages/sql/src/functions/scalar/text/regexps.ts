import { BOOLEAN, INT, type SqlType, STRING } from '../../../types/sql-type.ts';
import { lengthOf } from '../../../values/code-points.ts';
import { withDistinctKeys } from '../../../values/convert.ts';
import type { Value } from '../../../values/value.ts';
import type { ScalarFunction } from '../../contract.ts';
import { either, integer, notNull, optional, type Parameter, type Scalars, takes, text } from '../../overloads.ts';
import { cached, checking, patternError } from '../cached.ts';
import { type JavaRegex, javaRegex } from './java-regex.ts';

const TEXT_MAP: SqlType = { kind: 'MAP', key: STRING, value: STRING, nullable: true };

/** Its arguments are the text, the pattern and perhaps a third. A pattern that is not valid gives NULL or FALSE. */
function matching(
  usage: string,
  rest: readonly Parameter[],
  result: SqlType,
  apply: (given: string, compiled: JavaRegex, third: never) => Value,
): ScalarFunction {
  return {
    usage,
    resolve: checking(takes([text, text, ...rest], result), 1, javaRegex),
    implement() {
      const compile = cached(javaRegex);
      const isTest = result.kind === 'BOOLEAN';
      return (given: string, pattern: string, third: never) => {
        const compiled = compile(pattern);
        if (!compiled || (isTest && pattern === '')) return isTest ? false : null;
        compiled.regex.lastIndex = 0;
        return apply(given, compiled, third);
      };
    },
  };
}

function extract(given: string, { regex, groups }: JavaRegex, group = 0): string | null {
  return regex.exec(given)?.[groups[group]] ?? null;
}

function extractAll(given: string, { regex, groups }: JavaRegex, group = 1): Value {
  if (group < 0 || group >= groups.length) return null;
  return Array.from(given.matchAll(regex), (match) => match[groups[group]] ?? null);
}

/** As Java's `split`: an empty match at the start parts nothing, and with no limit the empty last parts are dropped. */
function split(given: string, { regex }: JavaRegex, limit = Infinity): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const { 0: found, index } of given.matchAll(regex)) {
    if (parts.length === limit - 1) break;
    if (index + found.length === 0) continue;
    parts.push(given.slice(start, index));
    start = index + found.length;
  }
  parts.push(given.slice(start));
  while (limit === Infinity && parts.at(-1) === '') parts.pop();
  return parts;
}

function separatorOf(pattern: string): JavaRegex {
  const compiled = javaRegex(pattern);
  if (!compiled) throw patternError('separator', pattern, 'is not a valid regular expression');
  return compiled;
}

export const REGEXPS: Scalars = {
  REGEXP: matching('REGEXP(text, pattern)', [], notNull(BOOLEAN), (given, { regex }) => regex.test(given)),
  REGEXP_REPLACE: matching(
    'REGEXP_REPLACE(text, pattern, replacement)',
    [text],
    STRING,
    (given, { regex }, by: string) => given.replace(regex, by.includes('$') ? by.split('$').join('$$') : by),
  ),
  REGEXP_EXTRACT: matching('REGEXP_EXTRACT(text, pattern[, group])', [optional(integer)], STRING, extract),
  REGEXP_EXTRACT_ALL: matching(
    'REGEXP_EXTRACT_ALL(text, pattern[, group])',
    [optional(integer)],
    { kind: 'ARRAY', element: STRING, nullable: true },
    extractAll,
  ),
  REGEXP_SUBSTR: matching('REGEXP_SUBSTR(text, pattern)', [], STRING, extract),
  REGEXP_COUNT: matching('REGEXP_COUNT(text, pattern)', [], INT, (given, { regex }) => given.match(regex)?.length ?? 0),
  REGEXP_INSTR: matching('REGEXP_INSTR(text, pattern)', [], INT, (given, { regex }) => {
    const found = given.search(regex);
    return found < 0 ? 0 : lengthOf(given.slice(0, found)) + 1;
  }),
  STR_TO_MAP: {
    usage: 'STR_TO_MAP(text[, pattern between entries, pattern after a key])',
    resolve: checking(
      checking(either(takes([text], TEXT_MAP), takes([text, text, text], TEXT_MAP)), 1, separatorOf),
      2,
      separatorOf,
    ),
    implement() {
      const [between, after] = [cached(separatorOf), cached(separatorOf)];
      return (given: string, outer = ',', inner = '=') => {
        const entries = split(given, between(outer)).map((entry) => [...split(entry, after(inner), 2), null]);
        return withDistinctKeys(entries, TEXT_MAP);
      };
    },
  },
};
