// TUMBLE, HOP, CUMULATE and SESSION, as table functions and in the older form of GROUP BY.

import type { Call, Expression as ExpressionNode } from '../parse/expression-nodes.ts';
import type { Query } from '../parse/query-nodes.ts';
import type { Window, Windowing, WindowShape } from '../plan/aggregates.ts';
import { type Column, type Expression, newField } from '../plan/expression.ts';
import type { Relation } from '../plan/relation.ts';
import { type Span, SqlError } from '../sql-error.ts';
import { describeType, isTimestamp, TIMESTAMP_3, TIMESTAMP_LTZ_3, withNullable } from '../types/sql-type.ts';
import { orderedArguments } from './calls.ts';
import { bind } from './expression.ts';
import type { Scope, Source } from './scope.ts';

/** The lengths that each takes, in order. All but SESSION may have an OFFSET after them. */
const LENGTHS = { TUMBLE: ['SIZE'], HOP: ['SLIDE', 'SIZE'], CUMULATE: ['STEP', 'SIZE'], SESSION: ['GAP'] };

type WindowKind = keyof typeof LENGTHS;

export function isWindowCall(node: ExpressionNode): boolean {
  return node.kind === 'call' && Object.hasOwn(LENGTHS, node.name);
}

export function windowFunction(call: Call, scope: Scope, validateQuery: (query: Query) => Relation): Source {
  const kind = call.name as WindowKind;
  const [table, descriptor, ...lengths] = orderedArguments(call, ['DATA', 'TIMECOL', ...LENGTHS[kind], 'OFFSET']);
  if (table?.kind !== 'table-argument' || descriptor?.kind !== 'descriptor' || descriptor.columns.length !== 1)
    throw misused(kind, 'TABLE t, DESCRIPTOR(time_column)', call.at);
  if (table.orderBy.length > 0 || (kind !== 'SESSION' && table.partitionBy.length > 0))
    throw new SqlError(
      `The table of ${kind} takes no ${table.orderBy.length > 0 ? 'ORDER BY' : 'PARTITION BY'}.`,
      table.at,
    );

  const input = validateQuery(table.query);
  const inner: Scope = { validation: scope.validation, columns: input.fields.map((field) => ({ field })) };
  const columnAt = (node: ExpressionNode): Column => {
    const column = bind(node, inner);
    if (column.kind !== 'column') throw new SqlError('This must be the name of a column.', node.at);
    return column;
  };
  const [{ text, at }] = descriptor.columns;
  const time = columnAt({ kind: 'identifier', parts: [text], at });
  const shape = shapeOf(kind, lengths, inner, call.at);
  if (!shape) throw misused(kind, 'TABLE t, DESCRIPTOR(time_column)', call.at);
  const relation = windowed(
    input,
    { shape, time, partitionBy: table.partitionBy.map(columnAt), bounds: boundsOver(time, at) },
    call.at,
  );
  return { relation, columns: relation.fields.map((field) => ({ field })) };
}

/** The window of `TUMBLE(time, …)` in GROUP BY, or that which `TUMBLE_START(time, …)` and its like ask about. */
export function groupWindowOf(call: Call, scope: Scope): { readonly shape: WindowShape; readonly time: Expression } {
  const kind = call.name.split('_')[0] as WindowKind;
  const [time, ...lengths] = call.args;
  if (kind === 'CUMULATE')
    throw new SqlError('CUMULATE is a table function: FROM CUMULATE(TABLE t, DESCRIPTOR(…), …).', call.at);
  const shape = time && shapeOf(kind, lengths, scope, call.at);
  if (!shape) throw misused(kind, 'time_column', call.at);
  return { shape, time: bind(time, scope) };
}

export function boundsOver({ type }: Expression, at: Span): Windowing['bounds'] {
  if (!isTimestamp(type)) {
    const remedy = 'Add a computed column, such as ts AS TO_TIMESTAMP_LTZ(millis, 3) or ts AS TO_TIMESTAMP(text)';
    throw new SqlError(`A window goes by a timestamp, and this is ${describeType(type, false)}. ${remedy}.`, at);
  }
  const bound = withNullable(TIMESTAMP_3, false);
  const time = type.kind === 'TIMESTAMP' ? bound : withNullable(TIMESTAMP_LTZ_3, false);
  return {
    start: newField('window_start', bound),
    end: newField('window_end', bound),
    time: newField('window_time', time),
  };
}

export function windowed(input: Relation, windowing: Windowing, at: Span): Window {
  const { start, end, time } = windowing.bounds;
  return { kind: 'window', inputs: [input], fields: [...input.fields, start, end, time], ...windowing, at };
}

/** Undefined if there are too few or too many lengths. */
function shapeOf(kind: WindowKind, nodes: readonly ExpressionNode[], scope: Scope, at: Span): WindowShape | undefined {
  const names = LENGTHS[kind];
  if (nodes.length < names.length || nodes.length > names.length + (kind === 'SESSION' ? 0 : 1)) return undefined;
  const [first, second, third] = nodes.map((node, i) => lengthOf(node, names[i], scope));
  if (kind === 'SESSION') return { kind, gap: first };
  if (kind === 'TUMBLE') return { kind, size: first, offset: second ?? 0 };
  if (kind === 'CUMULATE' && second % first !== 0)
    throw new SqlError('The size of CUMULATE must be a multiple of its step, which comes first.', at);
  return { kind, step: first, size: second, offset: third ?? 0 };
}

/** Only an offset, which has no `name`, may be zero or less. */
function lengthOf(node: ExpressionNode, name: string | undefined, scope: Scope): number {
  const length = bind(node, scope);
  if (length.type.kind === 'INTERVAL_MONTHS')
    throw new SqlError('Windows of months or years are not supported. Group by FLOOR(time TO MONTH).', node.at);
  const isLength = length.type.kind === 'INTERVAL_MILLIS' || (!name && length.type.kind === 'TIME');
  if (length.kind === 'literal' && isLength && typeof length.value === 'number' && (!name || length.value > 0))
    return length.value;
  throw new SqlError(
    `The ${name?.toLowerCase() ?? 'offset'} of a window is a constant${name ? ' above zero' : ''}, such as INTERVAL '5' MINUTE.`,
    node.at,
  );
}

function misused(kind: WindowKind, first: string, at: Span): SqlError {
  return new SqlError(`${kind} is used as ${kind}(${first}, ${LENGTHS[kind].join(', ').toLowerCase()}).`, at);
}
