// The nodes that pair rows, or add to each row what a function or a table gives for it.

import type { TableDefinition } from '../tables/definition.ts';
import type { Call, Column, Expression, Field } from './expression.ts';
import type { Node, Relation } from './relation.ts';

export const LEFT = 0;
export const RIGHT = 1;
export type Side = typeof LEFT | typeof RIGHT;
export type Both<T> = readonly [T, T];

/** `semi` and `anti` give the left rows that have a match, or have none. */
export type JoinType = 'inner' | 'left' | 'right' | 'full' | 'semi' | 'anti';

/** A join as the validator writes it. The optimiser chooses how it runs. */
export interface Join extends Node<Both<Relation>> {
  readonly kind: 'join';
  readonly type: JoinType;
  readonly condition: Expression;
  /** FOR SYSTEM_TIME AS OF, over the left's columns. No filter is moved into the right of such a join. */
  readonly asOf?: Expression;
  /** From a STATE_TTL hint: milliseconds for each side. */
  readonly stateTtls?: readonly (number | undefined)[];
  readonly retry?: LookupRetry;
  readonly hint?: JoinHint;
}

/** How a join is to run in batch mode, and which side it is to hold. */
export interface JoinHint {
  readonly strategy: 'broadcast' | 'hash' | 'sort-merge';
  readonly side: Side;
}

/** From a LOOKUP hint: a key that is not found is asked for again, after `delay` milliseconds each time. */
export interface LookupRetry {
  readonly delay: number;
  readonly retries: number;
}

interface JoinKey {
  readonly columns: Both<Column>;
  /** Whether NULL equals NULL. */
  readonly matchesNull: boolean;
}

/** Two rows are partners if their keys are equal, each meets its side's condition, and together they meet `condition`. */
export interface Keyed extends Node<Both<Relation>> {
  readonly type: JoinType;
  readonly keys: readonly JoinKey[];
  readonly sideConditions: Both<Expression>;
  readonly condition: Expression;
}

export interface RegularJoin extends Keyed, Pick<Join, 'stateTtls' | 'hint'> {
  readonly kind: 'regularJoin';
}

/** A right row's time is from `lower` to `upper` milliseconds after its partner's. */
export interface IntervalJoin extends Keyed {
  readonly kind: 'intervalJoin';
  /** Absent for processing time. */
  readonly times?: Both<Column>;
  readonly lower: number;
  readonly upper: number;
}

/** Partners have the same window. */
export interface WindowJoin extends Keyed {
  readonly kind: 'windowJoin';
  readonly ends: Both<Column>;
}

/** Each right row begins a version of its key, or ends one. A left row meets the version of its time. */
export interface TemporalJoin extends Keyed {
  readonly kind: 'temporalJoin';
  /** Absent for processing time. */
  readonly times?: Both<Column>;
}

export type KeyedJoin = RegularJoin | IntervalJoin | WindowJoin | TemporalJoin;

/** A new column, and how it is made. */
export interface Computed<Of extends Expression = Expression> {
  readonly field: Field;
  readonly expression: Of;
}

/** Each row with those that the table has now for its key. */
export interface LookupJoin extends Node {
  readonly kind: 'lookupJoin';
  readonly table: TableDefinition;
  /** The table's columns, for `condition` and `calls`. */
  readonly stored: readonly Field[];
  readonly key: readonly { readonly name: string; readonly value: Expression }[];
  readonly condition: Expression;
  readonly calls: readonly Computed[];
  readonly isOuter: boolean;
  readonly retry?: LookupRetry;
}

/** Each row with the results of a table function, or of UNNEST, of its columns. */
export interface Lateral extends Node {
  readonly kind: 'lateral';
  readonly call: Call;
  readonly results: readonly Field[];
  /** The field that numbers a row's results from 1. */
  readonly ordinality?: Field;
  readonly condition: Expression;
  /** Whether a row with no result that meets the condition is kept, with NULLs. */
  readonly isOuter: boolean;
}

/** Each row with the results of functions that await. Rows keep their order. */
export interface AsyncCalls extends Node {
  readonly kind: 'asyncCalls';
  readonly calls: readonly Computed<Call>[];
}

export type JoinRelation = Join | KeyedJoin | LookupJoin | Lateral | AsyncCalls;

export function both<T>(make: (side: Side) => T): Both<T> {
  return [make(LEFT), make(RIGHT)];
}

export function otherSide(side: Side): Side {
  return side === LEFT ? RIGHT : LEFT;
}

export function givesLeftOnly(type: JoinType): boolean {
  return type === 'semi' || type === 'anti';
}

/** Whether a row of the side that has no partner is a result. */
export function keepsUnpaired(type: JoinType, side: Side): boolean {
  return type === 'full' || (side === LEFT ? type === 'left' || type === 'anti' : type === 'right');
}
