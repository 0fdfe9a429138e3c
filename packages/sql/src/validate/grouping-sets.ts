import type { Expression as ExpressionNode } from '../parse/expression-nodes.ts';
import type { GroupItem } from '../parse/query-nodes.ts';
import type { AggregateCall } from '../plan/aggregates.ts';
import {
  allOf,
  type Column,
  columnOf,
  type Expression,
  type Field,
  literal,
  newField,
  TRUE,
} from '../plan/expression.ts';
import type { Relation } from '../plan/relation.ts';
import { type Span, SqlError } from '../sql-error.ts';
import { BOOLEAN, INT } from '../types/sql-type.ts';

const MAX_GROUPING_SETS = 4096;

export interface Key {
  readonly expression: Expression;
  readonly input: Column;
  /** Another column than `input` if some grouping set leaves it out. */
  readonly output: Column;
}

type Sets = ExpressionNode[][];

/** The sets of keys that a GROUP BY stands for. A plain one has one. */
export function groupingSetsOf(items: readonly GroupItem[]): Sets {
  return items.reduce<Sets>((sets, item) => product(sets, setsOf(item), item.at), [[]]);
}

function setsOf(item: GroupItem): Sets {
  switch (item.kind) {
    case 'group-list':
      return groupingSetsOf(item.items);
    case 'grouping-sets':
      return item.items.flatMap(setsOf);
    case 'rollup':
      return [...item.items.flatMap((_, i) => groupingSetsOf(item.items.slice(0, item.items.length - i))), []];
    case 'cube':
      return item.items.reduce<Sets>((sets, part) => product(sets, [...setsOf(part), []], item.at), [[]]);
    default:
      return [[item]];
  }
}

function product(left: Sets, right: Sets, at: Span): Sets {
  if (left.length * right.length > MAX_GROUPING_SETS)
    throw new SqlError(`A query has at most ${MAX_GROUPING_SETS} grouping sets.`, at);
  return left.flatMap((first) => right.map((second) => [...first, ...second]));
}

/** Each row once for each set of keys, with its number. `sets` has the positions of their keys. */
export function expanded(
  input: Relation,
  keys: readonly Key[],
  sets: readonly (readonly number[])[],
  setNumber: Field,
  calls: readonly AggregateCall[],
  hasTotals: boolean,
): { input: Relation; calls: readonly AggregateCall[] } {
  const optional = keys.filter(({ input, output }) => input !== output);
  const fields = [...input.fields, ...optional.map(({ output }) => output), setNumber];
  const rows = sets.map((set, number) => [
    ...input.fields.map(columnOf),
    ...optional.map((key) => (set.includes(keys.indexOf(key)) ? key.input : literal(null, key.output.type))),
    literal(number, INT),
  ]);
  const totals = sets.flatMap((set, number) => (hasTotals && set.length === 0 ? [number] : []));
  if (totals.length === 0) return { input: { kind: 'expand', inputs: [input], fields, rows }, calls };

  // A grand total is there for no rows too. A row that no aggregate counts keeps its group alive.
  const counts = newField('$counts', TRUE.type);
  const all = [...fields, counts];
  const blank = (number: number): Expression[] => [
    ...fields.slice(0, -1).map(({ type }) => literal(null, type)),
    literal(number, INT),
    literal(false, BOOLEAN),
  ];
  const inputs: Relation[] = [
    { kind: 'expand', inputs: [input], fields: all, rows: rows.map((row) => [...row, TRUE]) },
    { kind: 'values', inputs: [], fields: all, rows: totals.map(blank) },
  ];
  return {
    input: { kind: 'union', inputs, fields: all },
    calls: calls.map((call) => ({ ...call, filter: allOf([columnOf(counts), ...(call.filter ? [call.filter] : [])]) })),
  };
}
