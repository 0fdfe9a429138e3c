// Takes a window function out from under the projections, filters and grouping sets that only pass its columns on.

import { type Bound, boundsOf, type Window } from '../plan/aggregates.ts';
import { type ColumnId, columnsIn, type Expression, type Field, hasField } from '../plan/expression.ts';
import { type Expand, filtered, type Project, type Relation } from '../plan/relation.ts';

interface Lowered {
  readonly window: Window;
  /** The same rows, each once, without their bounds and with the window's time column. */
  readonly input: Relation;
  /** The column of the window function that a field passes on, if any. */
  readonly originOf: (field: Field) => ColumnId | undefined;
  readonly boundOf: (field: Field) => Bound | undefined;
  readonly usesBounds: (expressions: readonly Expression[]) => boolean;
}

export function withoutWindow(node: Relation): Lowered | undefined {
  if (node.kind === 'window') return lowered(node, node.inputs[0], ({ id }) => id);
  if (node.kind !== 'filter' && node.kind !== 'project' && node.kind !== 'expand') return undefined;
  const below = withoutWindow(node.inputs[0]);
  if (!below) return undefined;
  if (node.kind === 'project') return throughRows(node, [node.expressions], below);
  if (node.kind === 'expand')
    return below.window.shape.kind === 'SESSION' ? undefined : throughRows(node, node.rows, below);
  // As in Flink, the rows that it drops then bridge no gap between sessions.
  return below.usesBounds([node.condition]) ? undefined : { ...below, input: filtered(below.input, [node.condition]) };
}

function throughRows(node: Project | Expand, given: Expand['rows'], below: Lowered): Lowered | undefined {
  const origins = new Map(
    node.fields.map(({ id }, i) => {
      const [origin, ...others] = given.map((row) => (row[i].kind === 'column' ? below.originOf(row[i]) : undefined));
      return [id, others.every((other) => other === origin) ? origin : undefined];
    }),
  );
  const result = lowered(below.window, node, ({ id }) => origins.get(id));
  const { time } = below.window;
  const carried = hasField(node.fields, time) ? [] : [time];
  const kept = <T>(values: readonly T[]): T[] => values.filter((_, i) => !result.boundOf(node.fields[i]));
  const rows = given.map((row) => [...kept(row), ...carried]);
  if (below.usesBounds(rows.flat())) return undefined;
  const own = { inputs: [below.input] as const, fields: [...kept(node.fields), ...carried] };
  return {
    ...result,
    input: node.kind === 'project' ? { ...node, ...own, expressions: rows[0] } : { ...node, ...own, rows },
  };
}

function lowered(window: Window, input: Relation, originOf: Lowered['originOf']): Lowered {
  const boundOf = (field: Field): Bound | undefined =>
    boundsOf(window).find((bound) => bound.field.id === originOf(field))?.is;
  return { window, input, originOf, boundOf, usesBounds: (values) => values.flatMap(columnsIn).some(boundOf) };
}
