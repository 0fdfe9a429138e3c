// The nodes that go by the order of rows.

import type { AggregateCall } from './aggregates.ts';
import type { Column, ColumnId, Literal } from './expression.ts';
import type { Properties, Role } from './properties.ts';
import type { Node } from './relation.ts';
import { UNTIMED } from './untimed.ts';

export interface SortKey {
  readonly column: Column;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** With no offset, PRECEDING and FOLLOWING are UNBOUNDED. An offset is a number or an interval, and not negative. */
export interface FrameBound {
  readonly side: 'PRECEDING' | 'CURRENT ROW' | 'FOLLOWING';
  readonly offset?: Literal;
}

/** Each row with the results of the calls that have one OVER window. */
export interface Over extends Node {
  readonly kind: 'over';
  readonly partitionBy: readonly Column[];
  readonly orderBy: readonly SortKey[];
  readonly frame: { readonly unit: 'ROWS' | 'RANGE'; readonly start: FrameBound; readonly end: FrameBound };
  readonly calls: readonly AggregateCall[];
}

/** ORDER BY, OFFSET and LIMIT. The optimiser leaves it either an order, or an offset and a limit. */
export interface Sort extends Node {
  readonly kind: 'sort';
  readonly orderBy: readonly SortKey[];
  readonly offset: number;
  readonly limit?: number;
}

const NUMBERINGS = ['ROW_NUMBER', 'RANK', 'DENSE_RANK'] as const;
/** They need rows after the current one. */
const FARSIGHTED = ['LEAD', 'NTILE', 'PERCENT_RANK', 'CUME_DIST'];

export type Numbering = (typeof NUMBERINGS)[number];

/** Top-N: the rows of each partition that `by` numbers from `first` to `last`. Its calls are numberings too. */
export interface Rank extends Node, Pick<Over, 'partitionBy' | 'orderBy' | 'calls'> {
  readonly kind: 'rank';
  readonly by: Numbering;
  readonly first: number;
  readonly last: number;
  /** Whether a row goes before the equal ones that came earlier. */
  readonly prefersLater: boolean;
  /** It emits once: at the end of input, or of the window whose end is this column. Otherwise it emits changes. */
  readonly waitsFor?: 'end' | Column;
}

/** One row for each key of insert-only input: its first or its last by event `time`, or else by arrival. */
export interface Deduplicate extends Node {
  readonly kind: 'deduplicate';
  readonly partitionBy: readonly Column[];
  readonly keep: 'first' | 'last';
  readonly time?: Column;
}

export type OrderRelation = Over | Sort | Rank | Deduplicate;

export type TimeKind = 'eventTime' | 'processingTime';

export function isNumbering(name: string): name is Numbering {
  return (NUMBERINGS as readonly string[]).includes(name);
}

export function timeKindOf({ id }: Column, { roles }: Properties): TimeKind | undefined {
  const kind = roles.get(id)?.kind;
  return kind === 'eventTime' || kind === 'processingTime' ? kind : undefined;
}

/** The time as which rows can be put in this order while they come, if there is one. */
export function streamingOrder([first]: readonly SortKey[], input: Properties): TimeKind | undefined {
  return first && !first.descending && !input.isUpdating ? timeKindOf(first.column, input) : undefined;
}

/** What keeps a row's results from being made when its turn comes, in words for users. */
export function obstacleToStreaming({ calls, frame }: Over): string | undefined {
  for (const { name, args } of calls) {
    if (FARSIGHTED.includes(name)) return name;
    if (name === 'LAG' && args[1] && (args[1].kind !== 'literal' || Number(args[1].value) < 0))
      return 'LAG with an offset that is negative or not a constant';
  }
  const isElsewhere = calls.some(hasFrame) && frame.end.side !== 'CURRENT ROW';
  return isElsewhere ? `a frame that ends with ${frame.end.side}` : undefined;
}

/** Whether each row's results come as time passes it, at the end of input, or at once and with later changes. */
export function overMode(node: Over, input: Properties): TimeKind | 'atEnd' | 'changing' {
  const time = obstacleToStreaming(node) === undefined ? streamingOrder(node.orderBy, input) : undefined;
  return time ?? (input.isBounded ? 'atEnd' : 'changing');
}

/** By the clock, rows wait for the end of their millisecond only if the others in it can change their results. */
export function rowsWait({ orderBy, frame }: Over, time: TimeKind): boolean {
  return time === 'eventTime' || orderBy.length > 1 || (frame.unit === 'RANGE' && !isUnbounded(frame.start));
}

/** Whether a partition's state means nothing once time is far enough past its last row. */
export function forgetsByTime({ frame, calls }: Over): boolean {
  return frame.unit === 'RANGE' && !isUnbounded(frame.start) && calls.every(hasFrame);
}

export function isUnbounded({ side, offset }: FrameBound): boolean {
  return side !== 'CURRENT ROW' && !offset;
}

export function orderProperties(node: OrderRelation, [input]: readonly Properties[]): Properties {
  if (node.kind === 'rank') return rankProperties(node, input);
  if (node.kind === 'deduplicate') return deduplicateProperties(node, input);
  const final = { ...input, ...UNTIMED, isUpdating: false };
  if (node.kind === 'over') {
    const mode = overMode(node, input);
    if (mode === 'atEnd') return final;
    if (mode === 'changing') return { ...input, ...UNTIMED, isUpdating: true, keeps: 'every row' };
    const keeps = forgetsByTime(node) || node.partitionBy.length === 0 ? undefined : 'the frame of each partition';
    return { ...(rowsWait(node, mode) ? inTimeOrder(input, node.orderBy[0].column) : input), keeps };
  }
  if (node.orderBy.length === 0 && !input.isUpdating) return input;
  if (node.limit === undefined && streamingOrder(node.orderBy, input))
    return inTimeOrder(input, node.orderBy[0].column);
  return { ...final, isUpdating: !input.isBounded };
}

/** Whether it is an aggregate, as opposed to a function of the row's place. */
export function hasFrame({ name }: AggregateCall): boolean {
  return !isNumbering(name) && name !== 'LAG' && !FARSIGHTED.includes(name);
}

/** Rows that wait for one time fall behind any other event time. */
function inTimeOrder(input: Properties, time: Column): Properties {
  if (timeKindOf(time, input) === 'processingTime')
    return { ...input, roles: rolesWhere(input, ({ kind }) => kind === 'processingTime') };
  const roles = rolesWhere(input, (role, id) => role.kind !== 'eventTime' || id === time.id);
  return { ...input, roles, usesTime: true };
}

function rolesWhere({ roles }: Properties, holds: (role: Role, id: ColumnId) => boolean): Properties['roles'] {
  return new Map([...roles].filter(([id, role]) => holds(role, id)));
}

function rankProperties(node: Rank, input: Properties): Properties {
  const partition = node.partitionBy.map(({ id }) => id);
  const places = node.calls.filter(({ name }) => name === 'ROW_NUMBER').map(({ field }) => [...partition, field.id]);
  // Rows that change places are updated place by place, so one may be there twice for a moment.
  const uniqueKeys =
    node.by === 'ROW_NUMBER' && node.first === node.last
      ? [partition, ...input.uniqueKeys]
      : node.by === 'ROW_NUMBER' && places.length > 0
        ? places
        : input.uniqueKeys;
  const untimed = { ...UNTIMED, isBounded: input.isBounded, isUpdating: !node.waitsFor, uniqueKeys };
  if (node.waitsFor === 'end') return untimed;
  if (node.waitsFor)
    return { ...untimed, roles: rolesWhere(input, (role) => role.window !== undefined), usesTime: true };
  const ofKeys = partition.length > 0 ? 'the top rows of each key' : undefined;
  return { ...untimed, keeps: input.isUpdating ? 'every row' : ofKeys };
}

function deduplicateProperties({ partitionBy, keep, time }: Deduplicate, input: Properties): Properties {
  const uniqueKeys = [partitionBy.map(({ id }) => id), ...input.uniqueKeys];
  const keeps = partitionBy.length === 0 ? undefined : keep === 'first' ? 'every key' : 'a row for each key';
  if (keep === 'first') return { ...(time ? inTimeOrder(input, time) : input), uniqueKeys, keeps };
  const roles = rolesWhere(input, (_, id) => id === time?.id);
  return { ...input, isUpdating: true, uniqueKeys, roles, keeps };
}
