// The nodes that group rows.

import type { Column, ColumnId, Expression, Field, Literal } from './expression.ts';
import type { KnownWindow, Properties, Role } from './properties.ts';
import type { Node } from './relation.ts';
import { UNTIMED } from './untimed.ts';

export interface AggregateCall {
  /** Its result. The call is pruned if nothing needs that. */
  readonly field: Field;
  readonly name: string;
  readonly args: readonly (Column | Literal)[];
  readonly distinct: boolean;
  /** Only rows for which it is true count. */
  readonly filter?: Expression;
  readonly nulls?: 'IGNORE' | 'RESPECT';
}

/** With no keys it has one row, also for no input. */
export interface Aggregate extends Node {
  readonly kind: 'aggregate';
  readonly keys: readonly Column[];
  readonly calls: readonly AggregateCall[];
  /** From a STATE_TTL hint, in milliseconds. */
  readonly stateTtl?: number;
}

/** Lengths are milliseconds. The `step` of HOP is its slide. */
export type WindowShape =
  | { readonly kind: 'TUMBLE'; readonly size: number; readonly offset: number }
  | { readonly kind: 'HOP' | 'CUMULATE'; readonly size: number; readonly step: number; readonly offset: number }
  | { readonly kind: 'SESSION'; readonly gap: number };

export interface Windowing {
  readonly shape: WindowShape;
  /** A timestamp, of any precision unless it is a time attribute. */
  readonly time: Column;
  /** Of SESSION. */
  readonly partitionBy: readonly Column[];
  /** window_start and window_end, which are TIMESTAMP(3), and window_time. */
  readonly bounds: { readonly start: Field; readonly end: Field; readonly time: Field };
}

/** A window table function: each row once for each of its windows. */
export interface Window extends Node, Windowing {
  readonly kind: 'window';
}

export type Bound = keyof Windowing['bounds'];

/** One row for each key and window, once the window is complete. */
export interface WindowAggregate extends Node {
  readonly kind: 'windowAggregate';
  readonly window: KnownWindow;
  /** What gives a row its windows: its time, the clock, or the window_end that it has already. */
  readonly by: { readonly kind: 'time' | 'end'; readonly column: Column } | { readonly kind: 'clock' };
  /** Where rows have their window already, its columns are among these. */
  readonly keys: readonly Column[];
  readonly bounds: readonly { readonly field: Field; readonly is: Bound }[];
  readonly calls: readonly AggregateCall[];
}

export type AggregateRelation = Aggregate | Window | WindowAggregate;

export function aggregateProperties(node: AggregateRelation, [input]: readonly Properties[]): Properties {
  if (node.kind === 'window') return windowProperties(node, input);
  if (node.kind === 'windowAggregate') return windowAggregateProperties(node, input);
  const { keys, calls, stateTtl } = node;
  const hasDistinct = calls.some(({ distinct }) => distinct);
  const keeps = [keys.length > 0 && 'a row for each key', hasDistinct && 'each distinct value'].filter(Boolean);
  return {
    ...UNTIMED,
    isBounded: input.isBounded,
    isUpdating: calls.length > 0 || (input.isUpdating && keys.length > 0),
    uniqueKeys: [keys.map(({ id }) => id)],
    keeps: stateTtl ? undefined : keeps.join(' and ') || undefined,
  };
}

export function knownWindow({ shape, time }: Windowing, input: Properties): KnownWindow {
  const isProcessingTime = input.roles.get(time.id)?.kind === 'processingTime';
  return { shape, isProcessingTime, isLocal: time.type.kind === 'TIMESTAMP_LTZ' };
}

export function boundsOf({ bounds }: Windowing): WindowAggregate['bounds'] {
  return (['start', 'end', 'time'] as const).map((is) => ({ field: bounds[is], is }));
}

function windowProperties(node: Window, input: Properties): Properties {
  const window = knownWindow(node, input);
  const isSession = node.shape.kind === 'SESSION';
  // A session holds its rows back, and a time that is not event time brings watermarks of its own.
  const keepsTime = !isSession && (window.isProcessingTime || input.roles.get(node.time.id)?.kind === 'eventTime');
  const earlier = [...input.roles].filter(
    ([, role]) => role.kind === 'processingTime' || (keepsTime && role.kind === 'eventTime' && !role.window),
  );
  return {
    isBounded: input.isBounded,
    isUpdating: input.isUpdating && !isSession,
    uniqueKeys: node.shape.kind === 'TUMBLE' ? input.uniqueKeys : [],
    roles: new Map([...earlier, ...rolesOfBounds(boundsOf(node), window, input)]),
    usesTime: !window.isProcessingTime,
  };
}

function windowAggregateProperties({ window, by, keys, bounds }: WindowAggregate, input: Properties): Properties {
  const attached = [...input.roles].filter(([, role]) => by.kind === 'end' && role.window !== undefined);
  const idsOf = (wanted: Bound): ColumnId[] => bounds.flatMap(({ field, is }) => (is === wanted ? field.id : []));
  const edges = by.kind === 'end' ? [] : [idsOf('start')[0], idsOf('end')[0]];
  return {
    isBounded: input.isBounded,
    isUpdating: false,
    uniqueKeys: [[...keys.map(({ id }) => id), ...edges]],
    roles: new Map([...attached, ...rolesOfBounds(bounds, window, input)]),
    usesTime: !window.isProcessingTime,
  };
}

function rolesOfBounds(bounds: WindowAggregate['bounds'], window: KnownWindow, input: Properties): [ColumnId, Role][] {
  // A session that retractions have shortened comes after the watermark has passed its end.
  if (window.shape.kind === 'SESSION' && input.isUpdating) return [];
  const time = window.isProcessingTime ? 'processingTime' : 'eventTime';
  const kinds = { start: 'windowStart', end: 'windowEnd', time } as const;
  return bounds.map(({ field, is }) => [field.id, { kind: kinds[is], window }]);
}
