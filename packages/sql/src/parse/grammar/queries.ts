import type { Span } from '../../sql-error.ts';
import type { Expression } from '../expression-nodes.ts';
import type { CommonTable, GroupItem, NamedWindow, Query, SelectItem, SetOperation, Values } from '../query-nodes.ts';
import { choice, expecting, list, listInParentheses, many, meaning, node, oneOf, only, optional } from '../syntax.ts';
import { phrase, reference, refuse, rule, when, type Syntax } from '../syntax.ts';
import { is } from '../tokens.ts';
import { expression, expressions, hints, identifier, name, names, queryInParentheses } from './basics.ts';
import { selectAllFrom, subquery, wholeNumber } from './basics.ts';
import { star } from './calls.ts';
import { aliasName, relation } from './relations.ts';
import { orderBy, windowSpec } from './windows.ts';

const selectItem = rule(
  'selectItem',
  expecting<SelectItem>(
    'an expression',
    node([star], (all, at) => ({ expression: all, at })),
    node([expression, optional(aliasName)], (value, alias, at) => ({ expression: value, alias, at })),
  ),
);

const groupExpression: Syntax<GroupItem> = rule(
  'groupExpression',
  expecting<GroupItem>(
    'an expression',
    node([phrase('( )')], (at) => ({ kind: 'group-list', items: [], at })),
    node([expression], (value, at) =>
      value.kind === 'call' && value.name === 'ROW' && !value.written
        ? { kind: 'group-list', items: value.args, at }
        : value,
    ),
  ),
);
const groupItem: Syntax<GroupItem> = rule(
  'groupItem',
  expecting<GroupItem>(
    'an expression',
    node([phrase('ROLLUP ('), list(groupExpression), ')'], (items, at) => ({ kind: 'rollup', items, at })),
    node([phrase('CUBE ('), list(groupExpression), ')'], (items, at) => ({ kind: 'cube', items, at })),
    node([phrase('GROUPING SETS'), listInParentheses(reference<GroupItem>('groupItem'))], (items, at) => ({
      kind: 'grouping-sets',
      items,
      at,
    })),
    groupExpression,
  ),
);

const namedWindow: Syntax<NamedWindow> = node([name, 'AS', windowSpec], (called, window, at) => ({
  name: called,
  window,
  at,
}));

const select: Syntax<Query> = rule(
  'select',
  node(
    [
      only('SELECT', hints),
      optional(oneOf('DISTINCT', 'ALL')),
      list(selectItem),
      optional('FROM', relation),
      optional('WHERE', expression),
      optional('GROUP BY', list(groupItem)),
      optional('HAVING', expression),
      optional('WINDOW', list(namedWindow)),
      optional('QUALIFY', expression),
    ],
    (given, quantifier, items, from, where, groupBy, having, windows = [], qualify, at) => ({
      kind: 'select',
      ...{
        hints: given,
        distinct: quantifier === 'DISTINCT',
        items,
        from,
        where,
        groupBy,
        having,
        windows,
        qualify,
        at,
      },
    }),
  ),
);

const rowValues = expecting<Expression[]>(
  'a row',
  only(phrase('ROW ('), expressions, ')'),
  when((peek) => !queryInParentheses(peek), only('(', expressions, ')')),
  node([expression], (value) => [value]),
);
const row: Syntax<Values['rows'][number]> = node([rowValues], (values, at) => ({ values, at }));

const primary = rule(
  'queryPrimary',
  expecting<Query>(
    'a query',
    select,
    node(['VALUES', list(row)], (rows, at) => ({ kind: 'values', rows, at })),
    node(['TABLE', identifier], selectAllFrom),
    subquery,
  ),
);

function setOperations(operand: Syntax<Query>, operator: Syntax<SetOperation['operator']>): Syntax<Query> {
  const step = node([operator, optional(oneOf('ALL', 'DISTINCT')), operand], (found, quantifier, input) => ({
    operator: found,
    all: quantifier === 'ALL',
    input,
  }));
  return node([operand, many(step)], (first, steps, { start }) => {
    let last: (SetOperation & { inputs: Query[]; at: Span }) | undefined;
    for (const { input, ...operation } of steps) {
      const continues = last?.operator === operation.operator && last.all === operation.all;
      const inputs: Query[] = last && continues ? last.inputs : [last ?? first];
      inputs.push(input);
      last = { kind: 'set-operation', ...operation, inputs, at: { start, end: input.at.end } };
    }
    return last ?? first;
  });
}

const intersection = rule('intersection', setOperations(primary, oneOf('INTERSECT')));
const union = setOperations(intersection, meaning({ UNION: 'UNION', EXCEPT: 'EXCEPT', MINUS: 'EXCEPT' }));

const rows = oneOf('ROW', 'ROWS');
const offset = only('OFFSET', wholeNumber, optional(rows));
const limit = choice<number | undefined>(
  only(
    'LIMIT',
    choice<number | undefined>(
      wholeNumber,
      node(['ALL'], () => undefined),
    ),
  ),
  node(['FETCH', oneOf('FIRST', 'NEXT'), optional(wholeNumber), rows, 'ONLY'], (_, count) => count ?? 1),
);
const page = choice<{ limit?: number; offset?: number }>(
  node([limit, optional(offset)], (count, skipped) => ({ limit: count, offset: skipped })),
  node([offset, optional(limit)], (skipped, count) => ({ limit: count, offset: skipped })),
);

const ordered: Syntax<Query> = node([union, optional(orderBy), optional(page)], (query, order, bounds, at) =>
  (order ?? bounds?.limit ?? bounds?.offset) === undefined
    ? { ...query, at }
    : { kind: 'ordered', query, orderBy: order ?? [], ...bounds, at },
);

const commonTable = choice<CommonTable>(
  when(
    (peek) => is(peek(1), 'RECURSIVE') && !is(peek(2), 'AS', '('),
    refuse('RECURSIVE', 'WITH RECURSIVE is not supported.'),
  ),
  node([name, optional(names), 'AS', subquery], (called, columns, query, at) => ({ name: called, columns, query, at })),
);

export const queryRule: Syntax<Query> = rule(
  'query',
  node([optional('WITH', list(commonTable)), ordered], (tables, body, at) =>
    tables ? { kind: 'with', tables, body, at } : body,
  ),
);
