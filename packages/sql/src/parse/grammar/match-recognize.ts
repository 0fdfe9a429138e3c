import { SqlError } from '../../sql-error.ts';
import type { AfterMatch, MatchRecognize, NamedExpression, RowPattern } from '../query-nodes.ts';
import {
  choice,
  flag,
  list,
  many,
  meaning,
  node,
  oneOf,
  only,
  optional,
  phrase,
  reference,
  rule,
  when,
} from '../syntax.ts';
import type { Syntax } from '../syntax.ts';
import { is } from '../tokens.ts';
import { expression, name, names, wholeNumber } from './basics.ts';
import { orderBy, partitionBy } from './windows.ts';

const inner = reference<RowPattern>('pattern');

const primary = choice<RowPattern>(
  node([phrase('PERMUTE ('), list(inner), ')'], (parts, at) => ({ kind: 'permute', parts, at })),
  node([name], ({ text }, at) => ({ kind: 'variable', name: text, at })),
  only('(', inner, ')'),
  node(['{ -', inner, '- }'], (pattern, at) => ({ kind: 'exclude', pattern, at })),
  node([meaning({ '^': 'start', $: 'end' })], (kind, at) => ({ kind, at })),
);

const upperBound = node([',', optional(wholeNumber)], (max) => max ?? Infinity);
const quantifier = choice<{ min: number; max: number }>(
  meaning({ '*': { min: 0, max: Infinity }, '+': { min: 1, max: Infinity }, '?': { min: 0, max: 1 } }),
  node(['{', optional(wholeNumber), optional(upperBound), '}'], (min, upper, at) => {
    const max = upper ?? min;
    if (max === undefined || max < (min ?? 0))
      throw new SqlError('Write {n}, {n,}, {,m}, or {n,m} with n at most m.', at);
    return { min: min ?? 0, max };
  }),
);
const repetition = when(
  (peek) => !(is(peek(1), '{') && is(peek(2), '-')),
  node([quantifier, flag('?')], (bounds, reluctant) => ({ ...bounds, reluctant })),
);

const factor: Syntax<RowPattern> = rule(
  'patternFactor',
  node([primary, optional(repetition)], (pattern, repeat, at) =>
    repeat ? { kind: 'repeat', pattern, ...repeat, at } : pattern,
  ),
);
const term: Syntax<RowPattern> = node([factor, many(factor)], (first, rest, at) =>
  rest.length === 0 ? first : { kind: 'sequence', parts: [first, ...rest], at },
);
const pattern: Syntax<RowPattern> = rule(
  'pattern',
  node([list(term, '|')], (parts, at) => (parts.length === 1 ? parts[0] : { kind: 'alternation', parts, at })),
);

const skipTarget = choice<AfterMatch>(
  node([phrase('NEXT ROW')], (at) => ({ to: 'NEXT ROW', at })),
  node([optional(oneOf('FIRST', 'LAST')), name], (to = 'LAST', variable, at) => ({ to, variable, at })),
);
const afterMatch = only(
  'AFTER MATCH SKIP',
  choice<AfterMatch>(
    node(['PAST LAST ROW'], (at) => ({ to: 'PAST LAST ROW', at })),
    only('TO', skipTarget),
  ),
);

const measure: Syntax<NamedExpression> = node([expression, 'AS', name], (value, called, at) => ({
  name: called,
  expression: value,
  at,
}));
const definition: Syntax<NamedExpression> = node([name, 'AS', expression], (called, value, at) => ({
  name: called,
  expression: value,
  at,
}));
const subset = node([name, '=', names], (called, variables, at) => ({ name: called, variables, at }));

export const matchRecognize: Syntax<Omit<MatchRecognize, 'input' | 'at'>> = rule(
  'matchRecognize',
  node(
    [
      'MATCH_RECOGNIZE (',
      optional(partitionBy),
      optional(orderBy),
      optional('MEASURES', list(measure)),
      optional(meaning({ 'ONE ROW': false, 'ALL ROWS': true }), 'PER MATCH'),
      optional(afterMatch),
      only('PATTERN (', pattern, ')'),
      optional('WITHIN', expression),
      optional('SUBSET', list(subset)),
      only('DEFINE', list(definition)),
      ')',
    ],
    (keys = [], order = [], measures = [], allRows = false, skip, rows, within, subsets = [], define) => ({
      kind: 'match-recognize',
      ...{ partitionBy: keys, orderBy: order, measures, allRows, skip, pattern: rows, within, subsets, define },
    }),
  ),
);
