// A plan as text for people.

import { formatDuration } from '@millrace/core';
import type { SqlSettings } from '../settings.ts';
import { describeType, isKind, isText } from '../types/sql-type.ts';
import { textOf } from '../values/text.ts';
import type { AggregateCall, WindowShape } from './aggregates.ts';
import { conjunctsOf, type Expression, type Field } from './expression.ts';
import type { IntervalJoin, Keyed } from './joins.ts';
import { type FrameBound, hasFrame, type SortKey } from './orders.ts';
import { propertiesOf } from './properties.ts';
import type { Relation, RelationOf } from './relation.ts';

const INFIX = new Set(['AND', 'OR', '=', '<>', '<', '<=', '>', '>=', '+', '-', '*', '/', '%', '||', 'LIKE']);

/** What stands in a node's brackets. A part that is empty is left out. */
const DETAILS: {
  readonly [Kind in Relation['kind']]: (node: RelationOf<Kind>) => Record<string, string | undefined>;
} = {
  scan: ({ table, fields, filter }) => ({
    table: table.name,
    columns: showNames(fields),
    filter: filter && show(filter),
  }),
  watermark: ({ time, watermark }) => ({ time: time.name, watermark: show(watermark) }),
  normalise: ({ key }) => ({ key: showNames(key) }),
  finalRows: () => ({}),
  rank: ({ partitionBy, orderBy, by, first, last, waitsFor }) => ({
    partitionBy: showNames(partitionBy),
    orderBy: showOrder(orderBy),
    top: `${by} ${first} to ${last}`,
    at: waitsFor === 'end' ? 'the end of input' : waitsFor?.name,
  }),
  deduplicate: ({ partitionBy, keep, time }) => ({ key: showNames(partitionBy), keep, by: time?.name ?? 'arrival' }),
  sort: ({ orderBy, offset, limit }) => ({
    orderBy: showOrder(orderBy),
    offset: offset > 0 ? String(offset) : undefined,
    limit: limit?.toString(),
  }),
  over: ({ partitionBy, orderBy, frame, calls }) => ({
    partitionBy: showNames(partitionBy),
    orderBy: showOrder(orderBy),
    frame: calls.some(hasFrame) ? `${frame.unit} ${showBound(frame.start)} to ${showBound(frame.end)}` : undefined,
    calls: showCalls(calls),
  }),
  match: ({ partitionBy, orderBy, pattern, calls }) => ({
    partitionBy: showNames(partitionBy),
    orderBy: showOrder(orderBy),
    pattern: pattern
      .map(({ name, least, most }) => (least === 1 && most === 1 ? name : `${name}{${least},${most ?? ''}}`))
      .join(' '),
    measures: showNames(calls.map(({ field }) => field)),
  }),
  values: ({ rows }) => ({ rows: String(rows.length) }),
  project: ({ fields, expressions }) => ({
    select: expressions.map((value, i) => showNamed(show(value), fields[i])).join(', '),
  }),
  join: () => ({}),
  regularJoin: (node) => ({ ...showJoin(node), holds: node.hint && ['left', 'right'][node.hint.side] }),
  intervalJoin: (node) => ({ ...showJoin(node), times: showTimes(node), bounds: `${node.lower} ms, ${node.upper} ms` }),
  windowJoin: showJoin,
  temporalJoin: (node) => ({ ...showJoin(node), times: showTimes(node) }),
  lookupJoin: ({ table, isOuter, key, condition }) => ({
    type: isOuter ? 'left' : 'inner',
    table: table.name,
    key: key.map(({ name, value }) => `${name} = ${show(value)}`).join(', '),
    where: showConditions(condition),
  }),
  lateral: ({ isOuter, call, condition }) => ({
    type: isOuter ? 'left' : 'inner',
    call: show(call),
    where: showConditions(condition),
  }),
  asyncCalls: ({ calls }) => ({ calls: calls.map(({ expression }) => show(expression)).join(', ') }),
  filter: ({ condition }) => ({ where: show(condition) }),
  expand: ({ rows }) => ({ sets: String(rows.length) }),
  aggregate: ({ keys, calls }) => ({ groupBy: showNames(keys), select: showCalls(calls) }),
  window: ({ shape, time, partitionBy }) => ({
    window: showWindow(shape),
    time: time.name,
    partitionBy: showNames(partitionBy),
  }),
  windowAggregate: ({ window, by, keys, calls }) => ({
    window: showWindow(window.shape),
    by: by.kind === 'clock' ? 'PROCTIME()' : by.column.name,
    groupBy: showNames(keys),
    select: showCalls(calls),
  }),
  union: () => ({}),
  sink: ({ table, overwrite }) => ({ table: table.name, overwrite: overwrite ? 'true' : undefined }),
};

/** One line for each node, with its inputs indented below it. */
export function explain(roots: readonly Relation[], settings: SqlSettings): string {
  const linesOf = (node: Relation): string[] => {
    const { isUpdating, isBounded, keeps } = propertiesOf(node);
    const grows = keeps !== undefined && !isBounded && settings.stateTtl === 0;
    const warning = `  ! Its state only grows: it keeps ${keeps}. To bound that, set table.exec.state.ttl or use a window.`;
    const inputs = node.inputs.flatMap(linesOf).map((line) => `  ${line}`);
    return [`${describeNode(node)}${isUpdating ? ' [updates]' : ''}`, ...(grows ? [warning] : []), ...inputs];
  };
  const trees = roots.map((root) => linesOf(root).join('\n')).join('\n\n');
  return settings.isBatch ? `Batch mode\n${trees}` : trees;
}

function describeNode(node: Relation): string {
  const details = DETAILS[node.kind] as (node: Relation) => Record<string, string | undefined>;
  const parts = Object.entries({ ...details(node), method: node.method }).flatMap(([name, text]) =>
    text ? [`${name}=[${text}]`] : [],
  );
  const kind = node.kind === 'regularJoin' && node.method ? 'join' : node.kind;
  return `${kind[0].toUpperCase()}${kind.slice(1)}${parts.length > 0 ? `(${parts.join(', ')})` : ''}`;
}

function show(expression: Expression, isOperand = false): string {
  if (expression.kind === 'column') return expression.name;
  const { type } = expression;
  if (expression.kind === 'literal') {
    if (expression.value === null || type.kind === 'SYMBOL') return String(expression.value ?? 'NULL');
    const text = textOf(type, 'UTC')(expression.value);
    const isQuoted =
      isText(type) || isKind(type, 'DATE', 'TIME', 'TIMESTAMP', 'TIMESTAMP_LTZ', 'INTERVAL_MILLIS', 'INTERVAL_MONTHS');
    return isQuoted ? `'${text.replaceAll("'", "''")}'` : text;
  }
  const { name, args } = expression;
  const [first, second] = args;
  if (name === 'FIELD' && first.type.kind === 'ROW' && second.kind === 'literal')
    return `${show(first)}.${first.type.fields[Number(second.value)].name}`;
  if (name === 'CAST' || name === 'TRY_CAST') return `${name}(${show(first)} AS ${describeType(type, false)})`;
  if (!INFIX.has(name)) return `${name}(${args.map((arg) => show(arg)).join(', ')})`;
  const text = args.map((arg) => show(arg, true)).join(` ${name} `);
  return isOperand ? `(${text})` : text;
}

function showJoin({ type, keys, sideConditions, condition }: Keyed): Record<string, string> {
  const equalities = keys.map(({ columns: [left, right], matchesNull }) =>
    [left.name, right.name].join(matchesNull ? ' IS NOT DISTINCT FROM ' : ' = '),
  );
  return { type, key: equalities.join(', '), where: showConditions(...sideConditions, condition) };
}

function showTimes({ times }: Pick<IntervalJoin, 'times'>): string {
  return times ? showNames(times) : 'processing time';
}

function showConditions(...conditions: Expression[]): string {
  const all = conditions.flatMap(conjunctsOf);
  return all.map((condition) => show(condition, all.length > 1)).join(' AND ');
}

export function showNames(fields: readonly Field[]): string {
  return fields.map(({ name }) => name).join(', ');
}

function showCalls(calls: readonly AggregateCall[]): string {
  const showCall = ({ name, distinct, args, filter }: AggregateCall): string =>
    `${name}(${distinct ? 'DISTINCT ' : ''}${args.map((arg) => show(arg)).join(', ') || (name === 'COUNT' ? '*' : '')})${filter ? ` FILTER ${show(filter)}` : ''}`;
  return calls.map(showCall).join(', ');
}

export function showWindow(shape: WindowShape): string {
  if (shape.kind === 'SESSION') return `SESSION(${formatDuration(shape.gap)})`;
  const lengths = [...('step' in shape ? [shape.step] : []), shape.size].map(formatDuration);
  const offset = `offset ${shape.offset < 0 ? '-' : ''}${formatDuration(Math.abs(shape.offset))}`;
  return `${shape.kind}(${[...lengths, ...(shape.offset === 0 ? [] : [offset])].join(', ')})`;
}

function showOrder(keys: readonly SortKey[]): string {
  return keys.map(({ column, descending }) => `${column.name}${descending ? ' DESC' : ''}`).join(', ');
}

function showBound({ side, offset }: FrameBound): string {
  return side === 'CURRENT ROW' ? side : `${offset ? show(offset) : 'UNBOUNDED'} ${side}`;
}

function showNamed(text: string, { name }: Field): string {
  return text === name ? text : `${text} AS ${name}`;
}
