// Turns a subquery that refers to the query around it into one that does not, and conditions to join the two by.

import type { Aggregate } from '../plan/aggregates.ts';
import { ColumnMaker } from '../plan/columns.ts';
import {
  allOf,
  asCall,
  callOf,
  type Column,
  columnOf,
  columnsIn,
  conjunctsOf,
  type Expression,
  type Field,
  hasField,
  newField,
  substitute,
  usesOnly,
} from '../plan/expression.ts';
import { columnsUsedBy } from '../plan/references.ts';
import { filtered, nodesOf, projected, type Relation } from '../plan/relation.ts';
import { type Span, SqlError } from '../sql-error.ts';

export interface Decorrelated {
  readonly relation: Relation;
  readonly conditions: readonly Expression[];
}

export function isCorrelated(node: Relation, outer: Relation): boolean {
  return nodesOf(node).some((part) => columnsUsedBy(part).some((column) => hasField(outer.fields, column)));
}

export function decorrelate(node: Relation, outer: Relation, at: Span): Decorrelated {
  if (!isCorrelated(node, outer)) return { relation: node, conditions: [] };
  const usesOuter = (expression: Expression): boolean =>
    columnsIn(expression).some((column) => hasField(outer.fields, column));
  const divided = (condition: Expression): [own: Expression[], lifted: Expression[]] => {
    const all = conjunctsOf(condition);
    return [all.filter((part) => !usesOuter(part)), all.filter(usesOuter)];
  };

  if (node.kind === 'filter') {
    const { relation, conditions } = decorrelate(node.inputs[0], outer, at);
    const [own, lifted] = divided(node.condition);
    return { relation: filtered(relation, own), conditions: [...conditions, ...lifted] };
  }
  if (node.kind === 'join' && node.type !== 'right' && node.type !== 'full' && !node.asOf) {
    const [left, right] = node.inputs.map((input) => decorrelate(input, outer, at));
    const [own, lifted] = divided(node.condition);
    if (node.type === 'inner' || right.conditions.length + lifted.length === 0) {
      const conditions = [...left.conditions, ...right.conditions, ...lifted];
      const fields = withNeeded(node.fields, [...left.relation.fields, ...right.relation.fields], conditions);
      return {
        relation: { ...node, inputs: [left.relation, right.relation], condition: allOf(own), fields },
        conditions,
      };
    }
  }
  if (!columnsUsedBy(node).some(usesOuter)) {
    if (node.kind === 'project') {
      const { relation, conditions } = decorrelate(node.inputs[0], outer, at);
      const definitions = new Map(node.fields.map(({ id }, i) => [id, node.expressions[i]]));
      return {
        relation: projected(relation, withNeeded(node.fields, relation.fields, conditions), definitions),
        conditions,
      };
    }
    if (node.kind === 'aggregate' && node.keys.length > 0) return groupedByOuter(node, outer, at);
  }
  throw new SqlError(
    'This subquery refers to the query around it in a way that is not supported. It may do so in its WHERE, ' +
      'under no LIMIT, OVER, UNION or outer join. Write it as a join.',
    at,
  );
}

/** Aggregates once for each value that the outer query can ask about. One for which no row matches has no result. */
export function groupedByOuter(node: Aggregate, outer: Relation, at: Span): Decorrelated {
  const { relation, conditions } = decorrelate(node.inputs[0], outer, at);
  const pairs = conditions.map((condition) => equalityOf(condition, relation, outer));
  const grouped = pairs.every((pair) => pair !== undefined)
    ? byInnerValues(relation, pairs)
    : byOuterValues(relation, conditions, outer);
  const added = grouped.keys.filter((key, i, all) => !hasField([...node.keys, ...all.slice(0, i)], key));
  const aggregate = {
    ...node,
    inputs: [grouped.relation],
    keys: [...node.keys, ...added],
    fields: [...node.fields, ...added],
  } as const;
  return { relation: aggregate, conditions: grouped.conditions };
}

type Grouped = Decorrelated & { readonly keys: readonly Column[] };

function byInnerValues(input: Relation, pairs: readonly (readonly [inner: Expression, outer: Expression])[]): Grouped {
  const maker = new ColumnMaker();
  const keys = pairs.map(([inner]) => maker.columnFor(inner));
  return { relation: maker.addTo(input), keys, conditions: keys.map((key, i) => callOf('=', [pairs[i][1], key])) };
}

function byOuterValues(input: Relation, conditions: readonly Expression[], outer: Relation): Grouped {
  const asked = outer.fields.filter((field) => hasField(conditions.flatMap(columnsIn), field));
  const keys = asked.map(({ name, type }) => columnOf(newField(name, type)));
  const copies = projected(outer, keys, new Map(keys.map(({ id }, i) => [id, columnOf(asked[i])])));
  const values: Relation = { kind: 'aggregate', inputs: [copies], fields: keys, keys, calls: [] };
  const condition = substitute(allOf(conditions), new Map(asked.map(({ id }, i) => [id, keys[i]])));
  return {
    relation: { kind: 'join', type: 'inner', inputs: [values, input], fields: [...keys, ...input.fields], condition },
    keys,
    conditions: keys.map((key, i) => callOf('NOT', [callOf('IS DISTINCT FROM', [columnOf(asked[i]), key])])),
  };
}

function equalityOf(condition: Expression, inner: Relation, outer: Relation): [Expression, Expression] | undefined {
  const [a, b] = asCall(condition, '=')?.args ?? [];
  const orders: [Expression, Expression][] = a
    ? [
        [a, b],
        [b, a],
      ]
    : [];
  return orders.find(([first, second]) => usesOnly(first, inner.fields) && usesOnly(second, outer.fields));
}

function withNeeded(fields: readonly Field[], available: readonly Field[], conditions: readonly Expression[]): Field[] {
  const needed = conditions.flatMap(columnsIn);
  return [...fields, ...available.filter((field) => hasField(needed, field) && !hasField(fields, field))];
}
