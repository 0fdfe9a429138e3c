// The nodes that group rows.

import type { Column, Expression, Field, Literal } from './expression.ts';
import { type Properties, type Role, UNTIMED } from './properties.ts';
import type { Node } from './relation.ts';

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

export type AggregateRelation = Aggregate | Window;

export function aggregateProperties(node: AggregateRelation, [input]: readonly Properties[]): Properties {
  if (node.kind === 'aggregate') {
    const uniqueKeys = [node.keys.map(({ id }) => id)];
    return {
      ...UNTIMED,
      isBounded: input.isBounded,
      isUpdating: input.isUpdating || node.calls.length > 0,
      uniqueKeys,
    };
  }
  const { shape, bounds } = node;
  const isProcessingTime = input.roles.get(node.time.id)?.kind === 'processingTime';
  const window = { shape, isProcessingTime, isLocal: node.time.type.kind === 'TIMESTAMP_LTZ' };
  const roles = new Map<number, Role>([
    ...input.roles,
    [bounds.start.id, { kind: 'windowStart', window }],
    [bounds.end.id, { kind: 'windowEnd', window }],
    [bounds.time.id, { kind: isProcessingTime ? 'processingTime' : 'eventTime', window }],
  ]);
  return { ...input, uniqueKeys: [], roles, usesTime: true };
}
