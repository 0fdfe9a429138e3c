// Functions that users write. A statement is compiled against their signatures alone, so that a server need not load
// their code; the job then binds each signature to its definition.

import type { Library } from '../library.ts';
import type { Call, Expression } from '../plan/expression.ts';
import { SqlError } from '../sql-error.ts';
import { canCast } from '../types/coercion.ts';
import { describeType, type RowField, type SqlType } from '../types/sql-type.ts';
import { fromExternal, toExternal } from '../values/external.ts';
import type { Value } from '../values/value.ts';
import { accumulationOf } from './aggregates/folding.ts';
import { AGGREGATES, SCALARS, TABLE_FUNCTIONS } from './built-in.ts';
import type { AggregateFunction, ScalarFunction, Signature, TableFunction } from './contract.ts';

/** Plain data. A table function's result is a ROW. */
export interface FunctionSignature<Type = SqlType> {
  readonly kind: 'scalar' | 'async' | 'table' | 'aggregate';
  readonly parameters: readonly { readonly name: string; readonly type: Type }[];
  readonly result: Type;
  readonly takesNulls: boolean;
  readonly isVolatile: boolean;
  readonly retracts: boolean;
  readonly merges: boolean;
}

type Callback = (...args: unknown[]) => unknown;

/** What `scalarFunction` and its kin make. */
export interface UserFunction {
  /** With the types as SQL writes them. */
  readonly signature: FunctionSignature<string>;
  readonly code: Readonly<Partial<Record<'evaluate' | 'create' | 'add' | 'retract' | 'merge' | 'result', Callback>>>;
}

export interface NamedFunction {
  /** As a call writes it, in upper case. */
  readonly name: string;
  readonly signature: FunctionSignature;
  readonly code?: UserFunction['code'];
}

export const isBuiltIn = (name: string): boolean => [SCALARS, AGGREGATES, TABLE_FUNCTIONS].some((all) => all.has(name));

export function requireUserFunction(value: unknown, what: string): UserFunction {
  if ((value as Partial<UserFunction> | undefined)?.signature?.kind) return value as UserFunction;
  const makers = 'scalarFunction, asyncFunction, tableFunction or aggregateFunction';
  throw new SqlError(`${what} ${value === undefined ? 'does not exist' : `must be made with ${makers}`}.`);
}

export function functionsWith(functions: readonly NamedFunction[]): Omit<Library, 'connectorOf'> {
  const [scalars, aggregates, tableFunctions] = [new Map(SCALARS), new Map(AGGREGATES), new Map(TABLE_FUNCTIONS)];
  for (const fn of functions) {
    if (fn.signature.kind === 'aggregate') aggregates.set(fn.name, aggregateOf(fn));
    else if (fn.signature.kind === 'table') tableFunctions.set(fn.name, tableFunctionOf(fn));
    else scalars.set(fn.name, scalarOf(fn));
  }
  return { scalars, aggregates, tableFunctions };
}

export function usageOf({ name, signature }: NamedFunction): string {
  return `${name}(${signature.parameters.map((given) => `${given.name} ${describeType(given.type)}`).join(', ')})`;
}

function described(fn: NamedFunction): {
  usage: string;
  parameterNames: string[];
  resolve: (args: readonly Expression[]) => Signature | undefined;
} {
  const parameters = fn.signature.parameters.map(({ type }) => type);
  const fits = (args: readonly Expression[]): boolean =>
    args.length === parameters.length && args.every(({ type }, i) => canCast(type, parameters[i], 'implicit'));
  return {
    usage: usageOf(fn),
    parameterNames: fn.signature.parameters.map(({ name }) => name),
    resolve: (args) => (fits(args) ? { parameters, result: fn.signature.result } : undefined),
  };
}

/** Without its code it fails when it is called, and so a constant call is not folded. */
function method({ name, code }: NamedFunction, key: keyof UserFunction['code']): Callback {
  return (
    code?.[key] ??
    (() => {
      throw new SqlError(`The function ${name} is not loaded, or no longer has ${key}(). Create it again.`);
    })
  );
}

function argumentsReader({ args }: Call): (values: readonly Value[]) => unknown[] {
  const readers = args.map(({ type }) => toExternal(type));
  return (values) => readers.map((read, i) => read(values[i]));
}

const resultReader = ({ name, signature }: NamedFunction): ((result: unknown) => Value) =>
  fromExternal(signature.result, `The result of ${name}`);

function scalarOf(fn: NamedFunction): ScalarFunction {
  const { kind, takesNulls, isVolatile } = fn.signature;
  const [evaluate, resultOf] = [method(fn, 'evaluate'), resultReader(fn)];
  const calling =
    <T>(finish: (result: unknown) => T) =>
    (call: Call) => {
      const read = argumentsReader(call);
      return (...values: Value[]) => finish(evaluate(...read(values)));
    };
  const common = { ...described(fn), takesNulls, isVolatile };
  if (kind === 'async') return { ...common, implementAsync: calling(async (result) => resultOf(await result)) };
  return { ...common, implement: calling(resultOf) };
}

function tableFunctionOf(fn: NamedFunction): TableFunction {
  const { resolve, ...rest } = described(fn);
  const columns = (fn.signature.result as { fields: readonly RowField[] }).fields;
  const [evaluate, rowOf] = [method(fn, 'evaluate'), resultReader(fn)];
  return {
    ...rest,
    resolve: (args) => (resolve(args) ? { parameters: resolve(args)!.parameters, columns } : undefined),
    implement(call) {
      const read = argumentsReader(call);
      return function* (...values: Value[]) {
        if (!fn.signature.takesNulls && values.includes(null)) return;
        for (const row of evaluate(...read(values)) as Iterable<unknown>) yield rowOf(row) as Value[];
      };
    },
  };
}

function aggregateOf(fn: NamedFunction): AggregateFunction {
  const { takesNulls, retracts, merges } = fn.signature;
  const [result, resultOf] = [method(fn, 'result'), resultReader(fn)];
  return {
    ...described(fn),
    accumulate(call, context) {
      const read = argumentsReader(call);
      const stepping =
        (step: Callback) =>
        (state: unknown, ...values: Value[]) => {
          const next = step(state, ...read(values));
          if (next === undefined) throw new SqlError(`add() and retract() of ${fn.name} must return the accumulator.`);
          return next;
        };
      const folding = {
        takesNulls,
        create: method(fn, 'create'),
        add: stepping(method(fn, 'add')),
        retract: retracts ? stepping(method(fn, 'retract')) : undefined,
        merge: merges ? method(fn, 'merge') : undefined,
        result: (state: unknown) => resultOf(result(state)),
      };
      return accumulationOf(folding, context);
    },
  };
}
