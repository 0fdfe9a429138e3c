import { SqlError } from '../../sql-error.ts';
import type { Call, Expression, Identifier, Name, Star } from '../expression-nodes.ts';
import type { Query } from '../query-nodes.ts';
import { choice, expecting, list, listInParentheses, many, node, oneOf, only, optional } from '../syntax.ts';
import { phrase, refuse, rule, when, type Gate, type Syntax } from '../syntax.ts';
import { is } from '../tokens.ts';
import { call, expression, identifier, isName, name, queryInParentheses, selectAllFrom, subquery } from './basics.ts';
import { orderBy, orderItem, over } from './windows.ts';

const NILADIC = new Set(['CURRENT_DATE', 'CURRENT_TIME', 'CURRENT_TIMESTAMP', 'LOCALTIME', 'LOCALTIMESTAMP']);

const starAhead: Gate = (peek) => {
  let distance = 1;
  while (isName(peek, distance) && is(peek(distance + 1), '.')) distance += 2;
  return is(peek(distance), '*');
};

export const star: Syntax<Star> = when(
  starAhead,
  node([many(name, '.'), '*'], (qualifier, at) => ({ kind: 'star', qualifier: qualifier.map(({ text }) => text), at })),
);

/** Several need parentheses, since a comma would start the next argument. */
const oneOrSeveral = <T>(item: Syntax<T>): Syntax<T[]> =>
  choice(
    when((peek) => is(peek(1), '('), listInParentheses(item)),
    node([item], (single) => [single]),
  );

const namedTable = node([identifier], selectAllFrom);
const table = only('TABLE', choice<Query>(when(queryInParentheses, subquery), only('(', namedTable, ')'), namedTable));
const tableLayout = node(
  [optional('PARTITION BY', oneOrSeveral(expression)), optional('ORDER BY', oneOrSeveral(orderItem))],
  (partitionBy = [], order = []) => ({ partitionBy, orderBy: order }),
);

const argumentValue = expecting<Expression>(
  'an expression',
  star,
  node([table, tableLayout], (query, layout, at) => ({ kind: 'table-argument', query, ...layout, at })),
  node([phrase('DESCRIPTOR ('), list(name), ')'], (columns, at) => ({ kind: 'descriptor', columns, at })),
  when((peek) => is(peek(1), 'MODEL') && isName(peek, 2), refuse('MODEL', 'Models are not supported.')),
  node([expression, tableLayout], (value, layout, at) => {
    if (layout.partitionBy.length + layout.orderBy.length === 0) return value;
    if (value.kind === 'subquery' && value.form === 'scalar')
      return { kind: 'table-argument', query: value.query, ...layout, at };
    throw new SqlError('Only a table can have PARTITION BY or ORDER BY as an argument.', at);
  }),
);

const argument: Syntax<{ label?: Name; value: Expression }> = rule(
  'argument',
  node([optional(when((peek) => is(peek(2), '=>'), only(name, '=>'))), argumentValue], (label, value) => ({
    label,
    value,
  })),
);

const nullTreatment = optional(when((peek) => is(peek(2), 'NULLS'), only(oneOf('IGNORE', 'RESPECT'), 'NULLS')));

export const aggregateClauses: Syntax<Partial<Call>> = rule(
  'aggregateClauses',
  node(
    [
      nullTreatment,
      optional(phrase('WITHIN GROUP'), '(', orderBy, ')'),
      optional(phrase('FILTER ('), 'WHERE', expression, ')'),
      optional(over),
    ],
    (nulls, withinGroup, filter, window) => ({ nulls, withinGroup, filter, over: window }),
  ),
);

const argumentList: Syntax<Partial<Call>> = node(
  ['(', optional(oneOf('DISTINCT', 'ALL')), optional(list(argument)), nullTreatment, ')', aggregateClauses],
  (quantifier, found = [], nulls, clauses) => ({
    args: found.map(({ value }) => value),
    argumentNames: found.some(({ label }) => label) ? found.map(({ label }) => label) : undefined,
    distinct: quantifier === 'DISTINCT' || undefined,
    ...clauses,
    nulls: nulls ?? clauses.nulls,
  }),
);

export const identifierOrCall: Syntax<Identifier | Call> = rule(
  'identifierOrCall',
  node([identifier, optional(argumentList)], (written, rest, at) => {
    const upper = written.parts.join('.').toUpperCase();
    if (rest) return { ...call(upper, [], at), written, ...rest };
    const isQuoted = at.end - at.start !== upper.length;
    return NILADIC.has(upper) && !isQuoted ? call(upper, [], at) : written;
  }),
);
