// Turns a subquery that refers to the query around it into one that does not, and conditions to join the two by.

import type { Aggregate } from '../plan/aggregates.ts';
import { ColumnMaker } from '../plan/columns.ts';
import {
  allOf,
  asCall,
  callOf,
  columnsIn,
  conjunctsOf,
  type Expression,
  type Field,
  hasField,
  usesOnly,
} from '../plan/expression.ts';
import type { Over, Sort } from '../plan/orders.ts';
import { columnsUsedBy } from '../plan/references.ts';
import { filtered, projected, type Relation } from '../plan/relation.ts';
import type { Span } from '../sql-error.ts';
import { forEachOuterValue, outerFieldsOf, perKey } from './dependent.ts';

export interface Decorrelated {
  readonly relation: Relation;
  readonly conditions: readonly Expression[];
}

export function isCorrelated(node: Relation, outer: Relation): boolean {
  return outerFieldsOf(node, outer).length > 0;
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
  if (node.kind === 'project' && !node.expressions.some(usesOuter)) {
    const { relation, conditions } = decorrelate(node.inputs[0], outer, at);
    const definitions = new Map(node.fields.map(({ id }, i) => [id, node.expressions[i]]));
    return {
      relation: projected(relation, withNeeded(node.fields, relation.fields, conditions), definitions),
      conditions,
    };
  }
  return (node.kind === 'aggregate' && node.keys.length > 0) || node.kind === 'over' || node.kind === 'sort'
    ? groupedByOuter(node, outer, at)
    : forEachOuterValue(node, outer, at);
}

/** Does a node's work once for each value that the outer query can ask about. One that no row matches has no result. */
export function groupedByOuter(node: Aggregate | Over | Sort, outer: Relation, at: Span): Decorrelated {
  const { relation, conditions } = decorrelate(node.inputs[0], outer, at);
  const pairs = conditions.map((condition) => equalityOf(condition, relation, outer));
  const usesOuter = columnsUsedBy(node).some((column) => hasField(outer.fields, column));
  if (usesOuter || !pairs.every((pair) => pair !== undefined)) return forEachOuterValue(node, outer, at);
  const maker = new ColumnMaker();
  const keys = pairs.map(([inner]) => maker.columnFor(inner));
  return {
    relation: perKey(node, { relation: maker.addTo(relation), keys }, at),
    conditions: keys.map((key, i) => callOf('=', [pairs[i][1], key])),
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
