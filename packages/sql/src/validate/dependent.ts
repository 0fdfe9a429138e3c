// The general way to run a subquery that refers to the query around it: once for each distinct value that it uses.

import type { Aggregate } from '../plan/aggregates.ts';
import {
  allOf,
  callOf,
  type Column,
  type ColumnId,
  columnOf,
  conjunctsOf,
  type Expression,
} from '../plan/expression.ts';
import { type Field, hasField, literal, newField, nullable, TRUE } from '../plan/expression.ts';
import type { Sort } from '../plan/orders.ts';
import { columnsUsedBy, withColumnsReplaced } from '../plan/references.ts';
import { filtered, nodesOf, projected, type Relation } from '../plan/relation.ts';
import { type Span, SqlError } from '../sql-error.ts';
import { BIGINT, withNullable } from '../types/sql-type.ts';

/** Rows that answer for several outer rows at once. `keys` tell for which. */
export interface Dependent {
  readonly relation: Relation;
  readonly keys: readonly Column[];
}

const COUNTS = ['COUNT', 'APPROX_COUNT_DISTINCT'];

/** The columns of `outer` that a subquery refers to. */
export function outerFieldsOf(node: Relation, outer: Relation): Field[] {
  const used = nodesOf(node).flatMap(columnsUsedBy);
  return outer.fields.filter((field) => hasField(used, field));
}

/** An outer row goes with the rows of `relation` that meet `conditions`. */
export function forEachOuterValue(root: Relation, outer: Relation, at: Span): Dependent & { conditions: Expression[] } {
  const asked = outerFieldsOf(root, outer);
  const newKeys = (): Column[] => asked.map(({ name, type }) => columnOf(newField(name, type)));
  const isDependent = (node: Relation): boolean => outerFieldsOf(node, outer).length > 0;

  function outerValues(): Dependent {
    const keys = newKeys();
    const copies = projected(outer, keys, new Map(keys.map(({ id }, i) => [id, columnOf(asked[i])])));
    return { keys, relation: { kind: 'aggregate', inputs: [copies], fields: keys, keys, calls: [] } };
  }

  /** An aggregate with no GROUP BY has a row even for a value that has none. */
  function forAllValues(node: Aggregate, { relation, keys }: Dependent): Dependent {
    if (node.calls.some(({ name, field }) => !field.type.nullable && !COUNTS.includes(name))) throw unsupported(at);
    const all = outerValues();
    const join: Relation = {
      ...{ kind: 'join', type: 'left', inputs: [all.relation, relation], condition: allOf(alike(all.keys, keys)) },
      fields: [...all.keys, ...node.fields.map(nullable)],
    };
    return { keys: all.keys, relation: projected(join, [...node.fields, ...all.keys], resultsOrDefaults(node)) };
  }

  function dependent(node: Relation): Dependent {
    if (!isDependent(node)) {
      const { relation: values, keys } = outerValues();
      const fields = [...node.fields, ...keys];
      return { keys, relation: { kind: 'join', type: 'inner', inputs: [values, node], fields, condition: TRUE } };
    }
    if (node.kind === 'union') {
      const keys = newKeys();
      const inputs = node.inputs.map((input) => {
        const own = dependent(input);
        return projected(own.relation, [...input.fields, ...own.keys]);
      });
      return { keys, relation: { ...node, inputs, fields: [...node.fields, ...keys] } };
    }
    if (node.inputs.length === 0) throw unsupported(at);

    const first = dependent(node.inputs[0]);
    const { keys } = first;
    const own = withColumnsReplaced(node, new Map(asked.map(({ id }, i) => [id, keys[i]])));
    if (own.kind === 'aggregate' && own.keys.length === 0)
      return forAllValues(own, { keys, relation: perKey(own, first, at) });
    if (own.kind !== 'join') return { keys, relation: perKey(own, first, at) };
    if (own.type === 'right' || own.type === 'full' || own.asOf) throw unsupported(at);
    const second = isDependent(own.inputs[1]) ? dependent(own.inputs[1]) : { relation: own.inputs[1], keys: [] };
    const condition = allOf([...conjunctsOf(own.condition), ...alike(second.keys, keys)]);
    const inputs = [first.relation, second.relation] as const;
    return { keys, relation: { ...own, inputs, condition, fields: including(own.fields, keys) } };
  }

  const { relation, keys } = dependent(root);
  return { relation, keys, conditions: alike(asked.map(columnOf), keys) };
}

/** The node over another input, doing its work for each key apart. */
export function perKey(node: Relation, { relation, keys }: Dependent, at: Span): Relation {
  const inputs = [relation] as const;
  const fields = including(node.fields, keys);
  switch (node.kind) {
    case 'filter':
    case 'lateral':
      return { ...node, inputs, fields };
    case 'project':
      return projected(relation, fields, new Map(node.fields.map(({ id }, i) => [id, node.expressions[i]])));
    case 'aggregate':
      return { ...node, inputs, fields, keys: including(node.keys, keys) };
    case 'over':
      return { ...node, inputs, fields, partitionBy: including(node.partitionBy, keys) };
    case 'sort':
      return projected(limited(node, { relation, keys }), fields);
    default:
      throw unsupported(at);
  }
}

/** The results of an aggregate whose row may be missing. As in Flink, a count is then 0 and any other NULL. */
export function resultsOrDefaults({ calls }: Aggregate): Map<ColumnId, Expression> {
  return new Map(
    calls.map(({ name, field }) => {
      const result = columnOf(nullable(field));
      return [
        field.id,
        COUNTS.includes(name) ? callOf('COALESCE', [result, literal(0, field.type)], field.type) : result,
      ];
    }),
  );
}

function limited({ orderBy, offset, limit, at }: Sort, { relation, keys }: Dependent): Relation {
  if (limit === undefined && offset === 0) return relation;
  const field = newField('$place', withNullable(BIGINT, false));
  const numbered: Relation = {
    ...{ kind: 'over', inputs: [relation], fields: [...relation.fields, field], partitionBy: keys, orderBy, at },
    frame: { unit: 'ROWS', start: { side: 'PRECEDING' }, end: { side: 'CURRENT ROW' } },
    calls: [{ field, name: 'ROW_NUMBER', args: [], distinct: false }],
  };
  const last = Math.min(offset + (limit ?? Infinity), Number.MAX_SAFE_INTEGER);
  const bound = (name: string, place: number): Expression => callOf(name, [columnOf(field), literal(place, BIGINT)]);
  return filtered(numbered, [bound('>', offset), bound('<=', last)]);
}

function alike(some: readonly Column[], others: readonly Column[]): Expression[] {
  return some.map((column, i) => callOf('NOT', [callOf('IS DISTINCT FROM', [column, others[i]])]));
}

function including<F extends Field>(fields: readonly F[], added: readonly F[]): F[] {
  return [...fields, ...added.filter((field, i) => !hasField([...fields, ...added.slice(0, i)], field))];
}

function unsupported(at: Span): SqlError {
  return new SqlError(
    'This subquery refers to the query around it in a way that is not supported: within VALUES, a window, grouping ' +
      'sets, a RIGHT, FULL or temporal join, or a nested COLLECT or JSON aggregate. Write it as a join.',
    at,
  );
}
