// How an aggregate function accumulates. Each call writes its part of the code that `compileAggregates` puts together.

import type { Code } from '../../generate/code.ts';
import type { Call } from '../../plan/expression.ts';
import type { Value } from '../../values/value.ts';

/** The slots of all the calls, side by side: `{ s0, s1 }`. It is plain data, so state can hold it. */
export type Accumulator = Record<`s${number}`, unknown>;

/** DISTINCT and FILTER are not its business. `type` is that of the result. */
export interface AccumulatedCall extends Call {
  readonly nulls?: 'IGNORE' | 'RESPECT';
}

export interface AccumulationContext {
  readonly code: Code;
  /** Whether rows may be taken back. */
  readonly retracts: boolean;
  /**
   * Adds a field to the accumulator, which starts as this JavaScript, and gives its name. One that is always a number,
   * or always a string, is stored without a box. One that `grows` with the rows must say so.
   */
  readonly slot: (initial: string, grows?: 'grows') => string;
  /** A slot for a `Bag`, whose functions take `pages` as their last argument. */
  readonly bagSlot: () => string;
}

/** JavaScript that has `acc` and `pages` in reach. Each of `args` is cheap, and may be used many times. */
export interface Accumulation {
  /** Statements. */
  add(args: readonly string[]): string;
  /** Statements that take back a row that was added. Absent if it cannot. */
  retract?(args: readonly string[]): string;
  /** Statements that add the accumulator `other`, which they leave as it is. Absent if the order of rows counts. */
  merge?(): string;
  /** An expression that changes nothing, and shares nothing that later rows will change. */
  result(): string;
  /** Otherwise a row with a NULL argument is passed over. */
  readonly takesNulls?: boolean;
  /** True if the last digits of the result depend on how the rows were divided before a merge. */
  readonly rounds?: boolean;
  /** A condition under which there is no result for now. It fails the job if it still holds when the input ends. */
  readonly fault?: { readonly condition: string; readonly message: string };
}

/** One that is written as plain functions. Each may change the state, and gives it back. */
export interface Folding<State> {
  create(): State;
  add(state: State, ...args: never[]): State;
  retract?(state: State, ...args: never[]): State;
  /** It may keep or change `other`, which is a copy. */
  merge?(state: State, other: State): State;
  result(state: State): Value;
  readonly takesNulls?: boolean;
}
