import type { Code } from '../generate/code.ts';
import type { SqlContext } from '../library.ts';
import type { Call, Expression } from '../plan/expression.ts';
import type { RowField, SqlType } from '../types/sql-type.ts';
import type { Value } from '../values/value.ts';
import type { AccumulatedCall, Accumulation, AccumulationContext } from './aggregates/contract.ts';

/** The arguments are cast to `parameters`, one for each, before the function sees them. */
export interface Signature {
  readonly parameters: readonly SqlType[];
  readonly result: SqlType;
}

export interface ResolveContext extends SqlContext {
  /** The type after RETURNING. */
  readonly returning?: SqlType;
  /** A checked call of another function, for one that is only another way to write it. */
  readonly call: (name: string, ...args: Expression[]) => Expression;
}

interface Described {
  /** How it is called, for messages and completion: `LPAD(text, length, padding)`. */
  readonly usage: string;
  /** Lets a call name its arguments. */
  readonly parameterNames?: readonly string[];
}

export type Implementation = (...values: never[]) => Value;

/** It has `implement` or `code`, unless `resolve` always gives an expression. */
export interface ScalarFunction extends Described {
  /**
   * Undefined if it does not take such arguments; it may also throw a `SqlError` that says more, which is then placed.
   * Unless it `takesNulls`, its result is nullable if `result` or any argument is.
   */
  resolve(args: readonly Expression[], context: ResolveContext): Signature | Expression | undefined;
  /** Otherwise a NULL argument gives NULL, without a call. */
  readonly takesNulls?: boolean;
  /** Whether equal arguments may give different results. Such a call is never folded, moved or repeated. */
  readonly isVolatile?: boolean;
  /** Called once for each place that calls it, so work on literal arguments belongs here. */
  implement?(call: Call, context: SqlContext): Implementation;
  /**
   * A JavaScript expression. If it `takesNulls`, `args` are expressions to be used once each, and only if needed;
   * otherwise they are names of values that are not NULL.
   */
  code?(args: readonly string[], call: Call, code: Code): string;
  /** For one that awaits. The optimiser gives its calls a step of their own. */
  implementAsync?(call: Call, context: SqlContext): (...values: never[]) => Promise<Value>;
}

export interface AggregateFunction extends Described {
  /** Gives the arguments that `resolve` sees, for one that goes by more than their types. */
  prepare?(args: readonly Expression[]): readonly Expression[];
  /** COUNT(*) has no arguments. */
  resolve(args: readonly Expression[], context: ResolveContext): Signature | undefined;
  /** True for ROW_NUMBER, LAG and the like, which mean nothing without OVER. */
  readonly needsWindow?: boolean;
  /** True if DISTINCT makes no difference to it. */
  readonly ignoresRepeats?: boolean;
  /** Each has it unless it `needsWindow`. */
  accumulate?(call: AccumulatedCall, context: AccumulationContext): Accumulation;
}

export interface TableFunction extends Described {
  resolve(
    args: readonly Expression[],
    context: ResolveContext,
  ): { readonly parameters: readonly SqlType[]; readonly columns: readonly RowField[] } | undefined;
  /** It is given NULL arguments too. Each result has a value for each column. */
  implement(call: Call, context: SqlContext): (...values: never[]) => Iterable<readonly Value[]>;
}
