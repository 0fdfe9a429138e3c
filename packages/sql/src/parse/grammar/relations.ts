import { SqlError, type Span } from '../../sql-error.ts';
import type { Call, Expression, Identifier, Name } from '../expression-nodes.ts';
import type { Alias, Join, Relation } from '../query-nodes.ts';
import { chain, choice, expecting, flag, meaning, node, oneOf, only, optional, phrase, reference } from '../syntax.ts';
import { refuse, rule, when, type Suffix, type Syntax } from '../syntax.ts';
import { expression, expressions, hints, name, names, queryInParentheses, subquery } from './basics.ts';
import { identifierOrCall } from './calls.ts';
import { matchRecognize } from './match-recognize.ts';
import { string } from './strings.ts';

/** Fine as names, but where an alias could stand they start something else. */
const NOT_ALIASES = new Set(
  `LEFT RIGHT FULL SEMI ANTI ASOF WINDOW QUALIFY OFFSET FETCH MINUS MATCH_RECOGNIZE TABLESAMPLE PIVOT UNPIVOT`.split(
    ' ',
  ),
);

export const aliasName: Syntax<Name> = choice(
  when((peek) => peek(1).tokenType.name === 'AS', only('AS', name)),
  when((peek) => !NOT_ALIASES.has(peek(1).image.toUpperCase()), name),
);
const alias: Syntax<Alias> = rule(
  'alias',
  node([aliasName, optional(names)], (called, columns, at) => ({ name: called, columns, at })),
);

function tableFunction(found: Identifier | Call, lateral: boolean, at: Span): Relation {
  if (found.kind !== 'call') throw new SqlError('Expected the call of a table function, with its arguments.', found.at);
  const args = found.args.map((arg): Expression =>
    arg.kind === 'subquery' && arg.form === 'scalar'
      ? { kind: 'table-argument', query: arg.query, partitionBy: [], orderBy: [], at: arg.at }
      : arg,
  );
  return { kind: 'table-function', call: { ...found, args }, lateral, at };
}

const asOf = optional('FOR SYSTEM_TIME AS OF', expression);

const source = expecting<(lateral: boolean, at: Span) => Relation>(
  'a table',
  when(
    queryInParentheses,
    node([subquery, asOf], (query, time) => (lateral, at) => ({ kind: 'derived', query, lateral, asOf: time, at })),
  ),
  node([phrase('UNNEST ('), expressions, ')', flag('WITH ORDINALITY')], (args, withOrdinality) => (_, at) => ({
    kind: 'unnest',
    args,
    withOrdinality,
    at,
  })),
  node(['TABLE (', identifierOrCall, ')'], (found) => (lateral, at) => tableFunction(found, lateral, at)),
  node([string, hints], (path, given) => (_, at) => ({ kind: 'file', path, hints: given, at })),
  node([identifierOrCall, hints, asOf], (found, given, time) => (lateral, at) => {
    if (found.kind === 'identifier' && !lateral) return { kind: 'table', name: found, hints: given, asOf: time, at };
    if (time || given.length > 0) throw new SqlError('A table function takes no hints and no FOR SYSTEM_TIME.', at);
    return tableFunction(found, lateral, at);
  }),
);

const aliased: Syntax<Relation> = expecting<Relation>(
  'a table',
  when((peek) => !queryInParentheses(peek), only('(', reference<Relation>('relation'), ')')),
  node([flag('LATERAL'), source, optional(alias)], (lateral, make, called, at) => ({
    ...make(lateral, at),
    alias: called,
  })),
);

const unsupported = choice(refuse('TABLESAMPLE'), refuse('PIVOT'), refuse('UNPIVOT'));
const matched = node([matchRecognize, optional(alias)], (match, called) => ({ ...match, alias: called }));
const table: Syntax<Relation> = rule(
  'table',
  node([aliased, optional(matched), optional(unsupported)], (input, match, _, at) =>
    match ? { ...match, input, at } : input,
  ),
);

const joinType = choice<Join['type']>(
  node([oneOf('LEFT', 'RIGHT', 'FULL'), optional('OUTER'), 'JOIN'], (type) => type),
  meaning({ JOIN: 'INNER', 'INNER JOIN': 'INNER' }),
);
const condition = choice<Pick<Join, 'on' | 'using'>>(
  node(['ON', expression], (on) => ({ on })),
  node(['USING', names], (using) => ({ using })),
);

function joining(type: Join['type'], right: Relation, more?: Partial<Join>): Suffix<Relation> {
  return (left, at) => ({ kind: 'join', type, left, right, natural: false, ...more, at });
}

const join = choice<Suffix<Relation>>(
  node([oneOf(',', 'CROSS APPLY', 'CROSS JOIN'), table], (_, right) => joining('CROSS', right)),
  node(['OUTER APPLY', table], (right, at) =>
    joining('LEFT', right, { on: { kind: 'literal', type: 'boolean', value: true, at } }),
  ),
  node(['NATURAL', joinType, table], (type, right) => joining(type, right, { natural: true })),
  node([joinType, table, condition], joining),
  ...['SEMI', 'ANTI', 'ASOF'].map((word) => refuse(word, `${word} JOIN is not supported.`)),
);

export const relation: Syntax<Relation> = rule('relation', chain(table, join));
