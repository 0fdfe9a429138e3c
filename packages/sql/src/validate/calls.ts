// Checks a call against its function, and casts the arguments to what that takes.

import type { ResolveContext, ScalarFunction } from '../functions/contract.ts';
import { LEFT_OUT } from '../functions/scalar/index.ts';
import type { SqlContext } from '../library.ts';
import { foldCall } from '../optimise/fold.ts';
import type { Call as CallNode, Expression as ExpressionNode } from '../parse/expression-nodes.ts';
import { castTo, type Expression } from '../plan/expression.ts';
import { didYouMean, type Span, SqlError } from '../sql-error.ts';
import { describeType, type SqlType, withNullable } from '../types/sql-type.ts';

interface Resolvable<Resolved> extends Pick<ScalarFunction, 'usage'> {
  resolve(args: readonly Expression[], context: ResolveContext): Resolved | undefined;
}

export function resolveCall(
  name: string,
  args: readonly Expression[],
  context: SqlContext,
  at?: Span,
  returning?: SqlType,
): Expression {
  const fn = context.library.scalars.get(name);
  if (!fn) throw unknownFunction(name, context, at);
  const resolved = resolveWith(fn, name, args, context, at, returning);
  if ('kind' in resolved) return resolved;
  const { parameters, result } = resolved;
  const taken = args.map((arg, i) => converted(arg, parameters[i], context));
  const type = withNullable(result, result.nullable || (!fn.takesNulls && taken.some((arg) => arg.type.nullable)));
  return foldCall({ kind: 'call', name, args: taken, type, ...(fn.isVolatile && { isVolatile: true }) }, context);
}

export function resolveWith<Resolved>(
  fn: Resolvable<Resolved>,
  name: string,
  args: readonly Expression[],
  context: SqlContext,
  at?: Span,
  returning?: SqlType,
): Resolved {
  const { library, settings } = context;
  const call: ResolveContext['call'] = (other, ...others) => resolveCall(other, others, context, at);
  const resolved = placed(at, () => fn.resolve(args, { library, settings, returning, call }));
  if (resolved) return resolved;
  const types = args.filter(({ type }) => type.kind !== 'SYMBOL').map(({ type }) => describeType(type, false));
  const given = types.length === 0 ? 'no arguments' : `(${types.join(', ')})`;
  throw new SqlError(`${name} cannot be applied to ${given}. It is used as ${fn.usage}.`, at);
}

/** Unchecked, like `castTo`. A literal stays one. */
export function converted(expression: Expression, type: SqlType, context: SqlContext): Expression {
  const cast = castTo(expression, type);
  return cast !== expression && cast.kind === 'call' ? foldCall(cast, context) : cast;
}

/** Gives a place to an error of `check` that has none. */
export function placed<T>(at: Span | undefined, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof SqlError && !error.at ? new SqlError(error.reason, at) : error;
  }
}

/** Puts named arguments in the order of `parameters`. One that is left out before another is a NULL. */
export function orderedArguments(call: CallNode, parameters: readonly string[] | undefined): readonly ExpressionNode[] {
  if (!call.argumentNames) return call.args;
  if (!parameters) throw new SqlError(`The arguments of ${call.name} have no names. Give them in order.`, call.at);
  const ordered: (ExpressionNode | undefined)[] = [];
  call.argumentNames.forEach((name, i) => {
    const position = name ? parameters.findIndex((known) => known.toUpperCase() === name.text.toUpperCase()) : i;
    if (position < 0)
      throw new SqlError(`${call.name} has no parameter ${name!.text}. It has ${parameters.join(', ')}.`, name!.at);
    if (ordered[position]) throw new SqlError(`${parameters[position]} is given twice.`, call.args[i].at);
    ordered[position] = call.args[i];
  });
  return Array.from(ordered, (arg) => arg ?? { kind: 'literal', type: 'null', at: call.at });
}

export function unknownFunction(name: string, { library }: SqlContext, at?: Span): SqlError {
  const { scalars, aggregates, tableFunctions } = library;
  if (tableFunctions.has(name))
    return new SqlError(`${name} gives rows, so it belongs in FROM: LATERAL TABLE(${name}(…)).`, at);
  if (/^(TUMBLE|HOP|SESSION)(_\w+)?$/.test(name) && !scalars.has(name))
    return new SqlError(`${name} needs the same window in GROUP BY, or as a table function in FROM.`, at);
  if (LEFT_OUT.test(name)) return new SqlError(`Flink's function ${name} is not supported, and nor is its type.`, at);
  const known = [...scalars.keys(), ...aggregates.keys(), ...tableFunctions.keys()];
  return new SqlError(`There is no function ${name}.${didYouMean(name, known)}`, at);
}
