// The nodes that go by the order of rows.

import type { AggregateCall } from './aggregates.ts';
import type { Column, Literal } from './expression.ts';
import { type Properties, UNTIMED } from './properties.ts';
import type { Node } from './relation.ts';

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

/** ORDER BY, OFFSET and LIMIT. */
export interface Sort extends Node {
  readonly kind: 'sort';
  readonly orderBy: readonly SortKey[];
  readonly offset: number;
  readonly limit?: number;
}

export type OrderRelation = Over | Sort;

export function orderProperties(node: OrderRelation, [input]: readonly Properties[]): Properties {
  if (node.kind === 'over' || node.limit === undefined) return { ...input, usesTime: true };
  return { ...input, ...UNTIMED, isUpdating: input.isUpdating || node.orderBy.length > 0 };
}
