import { tokenMatcher } from 'chevrotain';
import { SqlError, type Span } from '../../sql-error.ts';
import type { Call, Expression, Identifier, Name, SymbolNode } from '../expression-nodes.ts';
import type { Hint, Option, Query } from '../query-nodes.ts';
import {
  choice,
  list,
  listInParentheses,
  many,
  node,
  only,
  optional,
  reference,
  rule,
  token,
  when,
} from '../syntax.ts';
import type { Gate, Peek, Syntax } from '../syntax.ts';
import { AnyName, is, Numeral, QuotedName, Text } from '../tokens.ts';
import { string } from './strings.ts';

export const expression = reference<Expression>('expression');
/** An expression with no comparison or logic in it, so that an IN or an AND may follow. */
export const arithmetic = reference<Expression>('arithmetic');
export const query = reference<Query>('query');
export const expressions = rule('expressions', list(expression));

export const call = (name: string, args: readonly Expression[], at: Span): Call => ({ kind: 'call', name, args, at });
export const symbol = (name: string, at: Span): SymbolNode => ({ kind: 'symbol', name, at });
export const nullLiteral = (at: Span): Expression => ({ kind: 'literal', type: 'null', at });

export const name: Syntax<Name> = node([token(AnyName)], ({ tokenType, image }, at) => {
  if (image === '``') throw new SqlError('A name cannot be empty.', at);
  return { text: tokenType === QuotedName ? image.slice(1, -1).replaceAll('``', '`') : image, at };
});

export const names = rule('names', listInParentheses(name));
export const isName = (peek: Peek, distance: number): boolean => tokenMatcher(peek(distance), AnyName);

export const identifier: Syntax<Identifier> = rule(
  'identifier',
  node([name, many('.', name)], (first, rest, at) => ({
    kind: 'identifier',
    parts: [first, ...rest].map(({ text }) => text),
    at,
  })),
);

export const wholeNumber: Syntax<number> = node([token(Numeral)], ({ image }, at) => {
  if (/^\d+$/.test(image) && Number.isSafeInteger(Number(image))) return Number(image);
  throw new SqlError(`Expected a whole number up to ${Number.MAX_SAFE_INTEGER}.`, at);
});

const option: Syntax<Option> = node([string, '=', string], (key, value, at) => ({ key, value, at }));
export const options: Syntax<Option[]> = rule(
  'options',
  node(['(', optional(list(option)), ')'], (found) => found ?? []),
);

const hintWord: Syntax<Name> = choice(
  name,
  node(
    [
      choice(
        string,
        node([token(Numeral)], ({ image }) => image),
      ),
    ],
    (text, at) => ({ text, at }),
  ),
);
const hintOption: Syntax<Option> = node([hintWord, '=', hintWord], (key, value, at) => ({
  key: key.text,
  value: value.text,
  at,
}));
const hintContent = choice<Partial<Hint>>(
  when(
    (peek) => is(peek(2), '='),
    node([list(hintOption)], (found) => ({ options: found })),
  ),
  node([list(hintWord)], (args) => ({ args })),
);
const hint: Syntax<Hint> = node([name, optional('(', optional(hintContent), ')')], ({ text }, content, at) => ({
  name: text.toUpperCase(),
  args: [],
  options: [],
  ...content,
  at,
}));
export const hints: Syntax<Hint[]> = rule(
  'hints',
  node([many(only('/*+', list(hint), '*/'))], (comments) => comments.flat()),
);

export const isString = (peek: Peek, distance: number): boolean => tokenMatcher(peek(distance), Text);

const AFTER_QUERY = [')', 'UNION', 'INTERSECT', 'EXCEPT', 'ORDER', 'LIMIT', 'OFFSET', 'FETCH'];

/** Whether a parenthesis opens a query. In `((SELECT …) + 1)` and `((SELECT …) a JOIN b …)` the first does not. */
export const queryInParentheses: Gate = (peek) => {
  let depth = 0;
  while (is(peek(depth + 1), '(')) depth++;
  const first = peek(depth + 1);
  const startsQuery = is(first, 'SELECT', 'WITH', 'VALUES') || (is(first, 'TABLE') && !is(peek(depth + 2), '('));
  if (depth === 0 || !startsQuery) return false;
  for (let distance = depth + 1, leading = depth; leading > 1 && !is(peek(distance), 'EOF'); distance++) {
    if (is(peek(distance), '(')) depth++;
    if (is(peek(distance), ')') && --depth < leading) {
      if (!is(peek(distance + 1), ...AFTER_QUERY)) return false;
      leading = depth;
    }
  }
  return true;
};

export const subquery: Syntax<Query> = node(['(', query, ')'], (inner, at) => ({ ...inner, at }));

export function selectAllFrom(table: Identifier, at: Span): Query {
  const items = [{ expression: { kind: 'star', qualifier: [], at } as const, at }];
  const from = { kind: 'table', name: table, hints: [], at: table.at } as const;
  return { kind: 'select', hints: [], distinct: false, items, from, windows: [], at };
}
