import { requireOptions, UsageError } from '@millrace/core';
import type { FunctionSignature, UserFunction } from '../functions/user.ts';
import { quoteName } from '../types/sql-type.ts';
import type { Columns, Present, RowOf, ValueOf } from './types.ts';

interface Common<Parameters extends readonly string[], TakesNulls extends boolean> {
  /** Their types, as SQL writes them. */
  readonly parameters: Parameters;
  /** Lets a call name its arguments. */
  readonly parameterNames?: readonly string[];
  /** Otherwise a NULL argument gives NULL, no rows, or a row that is passed over, without a call. */
  readonly takesNulls?: TakesNulls;
}

interface Evaluated<Parameters extends readonly string[], TakesNulls extends boolean, Result> extends Common<
  Parameters,
  TakesNulls
> {
  /** True if equal arguments may give different results. Its calls are then never moved or repeated. */
  readonly volatile?: boolean;
  evaluate(...args: Arguments<Parameters, TakesNulls>): Result;
}

type Arguments<Parameters extends readonly string[], TakesNulls> = {
  [Position in keyof Parameters]: TakesNulls extends true
    ? ValueOf<Parameters[Position]>
    : Present<Parameters[Position]>;
};

/** The accumulator may be any value that state can hold. Each function may change it, and returns it. */
interface Aggregation<
  Parameters extends readonly string[],
  TakesNulls extends boolean,
  Returns extends string,
  Accumulator,
> extends Common<Parameters, TakesNulls> {
  readonly returns: Returns;
  create(): Accumulator;
  add(accumulator: Accumulator, ...args: Arguments<Parameters, TakesNulls>): Accumulator;
  /** Needed where rows are taken back. */
  retract?(accumulator: Accumulator, ...args: Arguments<Parameters, TakesNulls>): Accumulator;
  /** Lets windows share their work. */
  merge?(accumulator: Accumulator, other: Accumulator): Accumulator;
  result(accumulator: Accumulator): ValueOf<Returns>;
}

const NEEDED: Readonly<Record<FunctionSignature['kind'], readonly string[]>> = {
  scalar: ['returns', 'evaluate'],
  async: ['returns', 'evaluate'],
  table: ['columns', 'evaluate'],
  aggregate: ['returns', 'create', 'add', 'result'],
};

type Definition = Common<readonly string[], boolean> & {
  readonly returns?: string;
  readonly columns?: Columns;
  readonly volatile?: boolean;
};

function define(kind: FunctionSignature['kind'], definition: Definition): UserFunction {
  const needed = ['parameters', ...NEEDED[kind]];
  const optional = ['parameterNames', 'takesNulls', ...(kind === 'aggregate' ? ['retract', 'merge'] : ['volatile'])];
  requireOptions(definition, [...needed, ...optional], `${kind}Function`);
  const missing = needed.find((key) => !(key in definition));
  if (missing) throw new UsageError(`${kind}Function needs "${missing}"`);
  const { parameters, parameterNames, returns, columns = {}, takesNulls = false, volatile = false } = definition;
  const code = definition as UserFunction['code'];
  const signature = {
    ...{
      kind,
      takesNulls,
      isVolatile: volatile,
      retracts: code.retract !== undefined,
      merges: code.merge !== undefined,
    },
    parameters: parameters.map((type, i) => ({ name: parameterNames?.[i] ?? `arg${i}`, type })),
    result:
      returns ??
      `ROW<${Object.entries(columns)
        .map(([name, type]) => `${quoteName(name)} ${type}`)
        .join(', ')}> NOT NULL`,
  };
  return { signature, code };
}

export function scalarFunction<
  const Parameters extends readonly string[],
  const Returns extends string,
  TakesNulls extends boolean = false,
>(definition: Evaluated<Parameters, TakesNulls, ValueOf<Returns>> & { readonly returns: Returns }): UserFunction {
  return define('scalar', definition);
}

/** Many of its calls are open at once, and rows keep their order. */
export function asyncFunction<
  const Parameters extends readonly string[],
  const Returns extends string,
  TakesNulls extends boolean = false,
>(
  definition: Evaluated<Parameters, TakesNulls, Promise<ValueOf<Returns>>> & { readonly returns: Returns },
): UserFunction {
  return define('async', definition);
}

/** Gives any number of rows for each call, in `LATERAL TABLE(f(…))`. */
export function tableFunction<
  const Parameters extends readonly string[],
  const Given extends Columns,
  TakesNulls extends boolean = false,
>(definition: Evaluated<Parameters, TakesNulls, Iterable<RowOf<Given>>> & { readonly columns: Given }): UserFunction {
  return define('table', definition);
}

export function aggregateFunction<
  const Parameters extends readonly string[],
  const Returns extends string,
  Accumulator,
  TakesNulls extends boolean = false,
>(definition: Aggregation<Parameters, TakesNulls, Returns, Accumulator>): UserFunction {
  return define('aggregate', definition);
}
