// A short way to say what a function takes: `takes([text, integer, optional(text)], STRING)`.

import type { Expression } from '../plan/expression.ts';
import { canCast, commonType, isBinary } from '../types/coercion.ts';
import {
  BIGINT,
  BOOLEAN,
  BYTES,
  DOUBLE,
  INT,
  isInteger,
  isNumeric,
  isText,
  isTimestamp,
  type SqlType,
  STRING,
  SYMBOL,
  TIMESTAMP_3,
  withNullable,
} from '../types/sql-type.ts';
import type { Implementation, ScalarFunction, Signature } from './contract.ts';

export interface Parameter {
  /** The type to which an argument is cast, or undefined if it does not fit. */
  readonly take: (given: SqlType) => SqlType | undefined;
  /** Only the last parameters may be optional, and only the very last repeated, which is once or more. */
  readonly count?: 'optional' | 'repeated';
}

export type Resolve = (args: readonly Expression[]) => Signature | undefined;
export type Result = SqlType | ((parameters: SqlType[], args: readonly Expression[]) => SqlType | undefined);
export type Scalars = Readonly<Record<string, ScalarFunction>>;

/** Takes such an argument as it is. A bare NULL counts as `usual`. */
export function such(fits: (given: SqlType) => boolean, usual: SqlType): Parameter {
  return { take: (given) => (given.kind === 'NULL' ? usual : fits(given) ? given : undefined) };
}

/** Takes what fits, by default what is cast implicitly, as this type. */
export function as(type: SqlType, fits = (given: SqlType): boolean => canCast(given, type, 'implicit')): Parameter {
  return { take: (given) => (given.kind === 'NULL' || fits(given) ? withNullable(type, given.nullable) : undefined) };
}

export function optional({ take }: Parameter): Parameter {
  return { take, count: 'optional' };
}

export function repeated({ take }: Parameter): Parameter {
  return { take, count: 'repeated' };
}

export const anything: Parameter = { take: (given) => given };
export const text = such(isText, STRING);
export const bytes = such(isBinary, BYTES);
export const numeric = such(isNumeric, INT);
export const timestamp = such(isTimestamp, TIMESTAMP_3);
export const boolean = as(BOOLEAN);
export const symbol = as(SYMBOL);
export const integer = as(INT, isInteger);
export const long = as(BIGINT);
export const double = as(DOUBLE);

/** For a result that is NULL only if an argument is. */
export function notNull(type: SqlType): SqlType {
  return withNullable(type, false);
}

export function takes(wanted: readonly Parameter[], result: Result): Resolve {
  const least = wanted.filter(({ count }) => count !== 'optional').length;
  const most = wanted.at(-1)?.count === 'repeated' ? Infinity : wanted.length;
  return (args) => {
    if (args.length < least || args.length > most) return undefined;
    const parameters = args.map((arg, i) => wanted[Math.min(i, wanted.length - 1)].take(arg.type));
    if (!parameters.every((type) => type !== undefined)) return undefined;
    const type = typeof result === 'function' ? result(parameters, args) : result;
    return type && { parameters, result: type };
  };
}

/** The first that fits. */
export function either(...overloads: Resolve[]): Resolve {
  return (args) => overloads.reduce<Signature | undefined>((found, resolve) => found ?? resolve(args), undefined);
}

/** One or more arguments, which are cast to their common type. */
export function takesAlike(result: (common: SqlType, args: readonly Expression[]) => SqlType | undefined): Resolve {
  return (args) => {
    const common = args.length > 0 ? commonType(args.map((arg) => arg.type)) : undefined;
    const type = common && result(common, args);
    return type && { parameters: args.map(() => common), result: type };
  };
}

/** A function that needs to know nothing but the values of its arguments, none of which is NULL. */
export function plain(usage: string, wanted: readonly Parameter[], result: Result, fn: Implementation): ScalarFunction {
  return { usage, resolve: takes(wanted, result), implement: () => fn };
}

/** One that is only another way to write something else. */
export function rewritten(usage: string, resolve: ScalarFunction['resolve']): ScalarFunction {
  return { usage, resolve };
}

/** The value of a literal, and undefined for anything else. */
export function literalOf<T>(arg: Expression | undefined): T | null | undefined {
  return arg?.kind === 'literal' ? (arg.value as T | null) : undefined;
}
