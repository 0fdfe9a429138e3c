import type { Expression as ExpressionNode, Name } from '../parse/expression-nodes.ts';
import type { Derived, Hint, Join as JoinNode, TableFunction, Unnest } from '../parse/query-nodes.ts';
import { allOf, type ColumnId, type Expression, newField, nullable, TRUE } from '../plan/expression.ts';
import type { Join, JoinType } from '../plan/joins.ts';
import { filtered, projected } from '../plan/relation.ts';
import { SqlError } from '../sql-error.ts';
import { INT, withNullable } from '../types/sql-type.ts';
import { converted, orderedArguments, resolveCall, resolveWith, unknownFunction } from './calls.ts';
import { decorrelate } from './decorrelate.ts';
import { bind, bindCondition, containsNode } from './expression.ts';
import { joinHintOf, lookupRetryOf, stateTtlOf } from './hints.ts';
import { findColumn, unknownColumn } from './names.ts';
import type { Scope, ScopeColumn, Source, Surroundings } from './scope.ts';
import { aliased } from './sources.ts';
import { isOneAggregate, joinAggregate, restricted, Subqueries } from './subqueries.ts';
import { isWindowCall } from './windows.ts';

const JOIN_TYPES = { INNER: 'inner', CROSS: 'inner', LEFT: 'left', RIGHT: 'right', FULL: 'full' } as const;

export function joined(
  node: JoinNode,
  around: Surroundings,
  hints: readonly Hint[],
  sourceOf: (side: JoinNode['left']) => Source,
): Source {
  const { right: item, on, at } = node;
  const type = JOIN_TYPES[node.type];
  const left = sourceOf(node.left);
  const scope: Scope = { validation: around.validation, columns: left.columns, outer: around.outer };
  const isFunction = item.kind === 'unnest' || (item.kind === 'table-function' && !isWindowCall(item.call));
  if (isFunction || (item.kind === 'derived' && item.lateral && !item.asOf)) {
    if (type === 'right' || type === 'full' || node.natural || node.using)
      throw new SqlError('UNNEST and LATERAL take CROSS JOIN, or JOIN and LEFT JOIN with ON.', item.at);
    return item.kind === 'derived'
      ? lateralQuery(left, item, node, scope, around)
      : lateralOf(left, item, scope, on, type === 'left');
  }

  const right = sourceOf(item);
  const twice = right.columns.find(
    ({ table }) => table !== undefined && left.columns.some((other) => other.table === table),
  );
  if (twice) throw new SqlError(`Two tables here are named ${twice.table}. Give one another name with AS.`, item.at);
  const both = { ...scope, columns: [...left.columns, ...right.columns] };
  const { relation, columns } = pairing(left, right, type);
  const stateTtls = [left, right].map((side) => stateTtlOf(hints, side));
  const asOf = 'asOf' in item && item.asOf ? bind(item.asOf, scope) : undefined;
  const retry = asOf && lookupRetryOf(hints, namesOf(item, right));
  const hint = joinHintOf(hints, [namesOf(node.left, left), namesOf(item, right)]);
  const join: Join = {
    ...relation,
    at,
    ...(asOf && { asOf }),
    ...(retry && { retry }),
    ...(hint && { hint }),
    ...(stateTtls.some((ttl) => ttl !== undefined) && { stateTtls }),
  };

  if (node.natural || node.using)
    return merged(join, columns, node.using ?? commonNames(left, right, node), left, scope);
  if (on && type === 'inner' && containsNode(on, ({ kind }) => kind === 'subquery'))
    return { relation: restricted(join, on, both, around, 'ON'), columns };
  const subqueries = new Subqueries(around);
  const condition = on ? bindCondition(on, asOf ? both : { ...both, intercept: subqueries.intercept }, 'ON') : TRUE;
  return { relation: { ...join, inputs: subqueries.addToSides(join.inputs), condition }, columns };
}

/** By which a hint may mean it. */
function namesOf(item: JoinNode['left'], { columns }: Source): unknown[] {
  return item.kind === 'join' ? [] : [columns[0]?.table, item.kind === 'table' && item.name.parts.at(-1)];
}

export function lateralOf(
  left: Source,
  node: Unnest | TableFunction,
  scope: Scope,
  on: ExpressionNode | undefined,
  isOuter: boolean,
): Source {
  const { validation } = scope;
  const name = node.kind === 'unnest' ? 'UNNEST' : node.call.name;
  const fn = validation.library.tableFunctions.get(name);
  if (!fn && validation.library.scalars.has(name))
    throw new SqlError(`${name} gives a value, not rows. For an array, use UNNEST.`, node.at);
  if (!fn) throw unknownFunction(name, validation, node.at);
  const given = (node.kind === 'unnest' ? node.args : orderedArguments(node.call, fn.parameterNames)).map((arg) =>
    bind(arg, scope),
  );
  const resolved = resolveWith(fn, name, given, validation, node.at);
  const args = given.map((arg, i) => converted(arg, resolved.parameters[i], validation));

  const results = resolved.columns.map(({ name, type }) =>
    newField(name, withNullable(type, type.nullable || isOuter)),
  );
  const ordinality =
    node.kind === 'unnest' && node.withOrdinality ? newField('ORDINALITY', withNullable(INT, isOuter)) : undefined;
  const own = [...results, ...(ordinality ? [ordinality] : [])];
  // `UNNEST(tags) AS tag` names the one column too.
  const alias =
    node.kind === 'unnest' && node.alias && own.length === 1
      ? { ...node.alias, columns: node.alias.columns ?? [node.alias.name] }
      : node.alias;
  const columns = [...left.columns, ...aliased({ ...left, columns: own.map((field) => ({ field })) }, alias).columns];
  return {
    columns,
    relation: {
      ...{ kind: 'lateral', inputs: [left.relation], fields: [...left.relation.fields, ...own], at: node.at },
      call: { kind: 'call', name, args, type: { kind: 'ROW', fields: resolved.columns, nullable: false } },
      ...{ results, ordinality, isOuter, condition: on ? bindCondition(on, { ...scope, columns }, 'ON') : TRUE },
    },
  };
}

function lateralQuery(left: Source, item: Derived, node: JoinNode, scope: Scope, around: Surroundings): Source {
  const query = around.plan(item.query, { ...around, outer: scope });
  const withAggregate = isOneAggregate(query) ? joinAggregate(left.relation, query, item.at) : undefined;
  const fields = withAggregate?.fields.slice(left.relation.fields.length) ?? query.fields;
  const right = aliased({ relation: query, columns: fields.map((field) => ({ field })) }, item.alias);
  const columns = [...left.columns, ...right.columns];
  const on = node.on ? bindCondition(node.on, { ...scope, columns }, 'ON') : TRUE;
  const keepsAll = node.type !== 'LEFT' || (on.kind === 'literal' && on.value === true);
  if (keepsAll && withAggregate) return { relation: filtered(withAggregate, [on]), columns };
  if (
    keepsAll &&
    query.kind === 'project' &&
    query.inputs[0].kind === 'values' &&
    query.inputs[0].fields.length === 0
  ) {
    const definitions = new Map(query.fields.map(({ id }, i) => [id, query.expressions[i]]));
    return {
      relation: filtered(projected(left.relation, [...left.relation.fields, ...query.fields], definitions), [on]),
      columns,
    };
  }
  const { relation, conditions } = decorrelate(query, left.relation, item.at);
  const pairs = pairing(left, { ...right, relation }, JOIN_TYPES[node.type]);
  return { ...pairs, relation: { ...pairs.relation, condition: allOf([...conditions, on]), at: node.at } };
}

function pairing(left: Source, right: Source, type: JoinType): Source & { readonly relation: Join } {
  const sides = [left, right].map(({ relation, columns }, side) => {
    const isPadded = type === 'full' || type === (side === 0 ? 'right' : 'left');
    if (!isPadded) return { fields: relation.fields, columns };
    return {
      fields: relation.fields.map(nullable),
      columns: columns.map((column) => ({ ...column, field: nullable(column.field) })),
    };
  });
  const fields = sides.flatMap((side) => side.fields);
  return {
    relation: { kind: 'join', type, inputs: [left.relation, right.relation], fields, condition: TRUE },
    columns: sides.flatMap((side) => side.columns),
  };
}

function commonNames(left: Source, right: Source, { at }: JoinNode): Name[] {
  const shownIn = ({ columns }: Source): string[] =>
    columns.filter(({ isHidden }) => !isHidden).map(({ field }) => field.name);
  return shownIn(left)
    .filter((name) => shownIn(right).includes(name))
    .map((text) => ({ text, at }));
}

/** USING: each pair of columns is equal, and shows as one that comes first. */
function merged(
  join: Join,
  columns: readonly ScopeColumn[],
  names: readonly Name[],
  left: Source,
  { validation }: Scope,
): Source {
  const sides = [columns.slice(0, left.columns.length), columns.slice(left.columns.length)];
  const definitions = new Map<ColumnId, Expression>();
  const pairs = names.map(({ text, at }) => {
    const name = { kind: 'identifier', parts: [text], at } as const;
    const pair = sides.map((side) => findColumn(name, side) ?? fail(unknownColumn(name, side)));
    const value =
      join.type === 'full' ? resolveCall('COALESCE', pair, validation, at) : pair[join.type === 'right' ? 1 : 0];
    const field = newField(text, value.type);
    definitions.set(field.id, value);
    return { field, condition: resolveCall('=', pair, validation, at) };
  });
  const relation = { ...join, condition: allOf(pairs.map(({ condition }) => condition)) };
  const isMerged = ({ field }: ScopeColumn): boolean => names.some(({ text }) => text === field.name);
  return {
    relation: projected(relation, [...pairs.map(({ field }) => field), ...join.fields], definitions),
    columns: [
      ...pairs.map(({ field }) => ({ field })),
      ...columns.map((column) => (isMerged(column) ? { ...column, isHidden: true } : column)),
    ],
  };
}

function fail(error: Error): never {
  throw error;
}
