// MATCH_RECOGNIZE.

import type { AggregateCall } from './aggregates.ts';
import type { Column, ColumnId, Expression, Field } from './expression.ts';
import { type SortKey, timeKindOf } from './orders.ts';
import type { Properties, Role } from './properties.ts';
import type { Node } from './relation.ts';

/** Something about the rows that `variable` has taken or, with none, about all the rows of the match. */
export type Lookup = { readonly field: Field; readonly variable?: string } & (
  | { readonly kind: 'FIRST' | 'LAST'; readonly column: Column; readonly offset: number }
  /** The call's arguments are `inputs`, each of which has the value of its expression for a row. */
  | {
      readonly kind: 'aggregate';
      readonly call: AggregateCall;
      readonly inputs: readonly { readonly field: Field; readonly value: Expression }[];
    }
  | { readonly kind: 'MATCH_ROWTIME' | 'MATCH_PROCTIME' }
);

/** Its expression refers only to the fields of its lookups. */
export interface MatchValue {
  readonly expression: Expression;
  readonly lookups: readonly Lookup[];
}

export interface PatternVariable {
  readonly name: string;
  readonly least: number;
  /** Absent if there is no bound. */
  readonly most?: number;
  /** If so, the next variable gets no row that this one could take. */
  readonly isGreedy: boolean;
  readonly condition?: MatchValue;
}

export interface Match extends Node {
  readonly kind: 'match';
  readonly partitionBy: readonly Column[];
  readonly orderBy: readonly SortKey[];
  readonly pattern: readonly PatternVariable[];
  /** In milliseconds. */
  readonly within?: number;
  readonly skip:
    { readonly to: 'PAST LAST ROW' | 'NEXT ROW' } | { readonly to: 'FIRST' | 'LAST'; readonly variable: string };
  /** The measures. */
  readonly calls: readonly (MatchValue & { readonly field: Field })[];
}

export function matchProperties(node: Match, [input]: readonly Properties[]): Properties {
  const time = timeKindOf(node.orderBy[0].column, input);
  const roles = node.calls.flatMap(({ field, expression, lookups }): [ColumnId, Role][] => {
    const kind = expression.kind === 'column' && lookups[0].kind;
    if (kind === 'MATCH_PROCTIME') return [[field.id, { kind: 'processingTime' }]];
    return kind === 'MATCH_ROWTIME' && time === 'eventTime' ? [[field.id, { kind: 'eventTime' }]] : [];
  });
  return {
    ...input,
    uniqueKeys: [],
    roles: new Map(roles),
    usesTime: time === 'eventTime',
    keeps: node.within === undefined ? 'every partial match, as its pattern has no WITHIN' : undefined,
  };
}
