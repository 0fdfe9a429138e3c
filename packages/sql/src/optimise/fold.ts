import { Code } from '../generate/code.ts';
import type { SqlContext } from '../library.ts';
import { type Call, type Expression, literal } from '../plan/expression.ts';
import type { Value } from '../values/value.ts';

/** The value of an expression that has no columns. */
export function evaluate(expression: Expression, context: SqlContext): Value {
  if (expression.kind === 'literal') return expression.value;
  const code = new Code(context);
  return code.compileFunction<() => Value>('constant', '', () => `return ${code.expression(expression, new Map())};`)();
}

/** Works out the parts that are the same for every row. */
export function fold(expression: Expression, context: SqlContext): Expression {
  if (expression.kind !== 'call') return expression;
  return foldCall({ ...expression, args: expression.args.map((arg) => fold(arg, context)) }, context);
}

/** Like `fold`, for a call whose arguments are folded. */
export function foldCall(call: Call, context: SqlContext): Expression {
  if (call.name === 'AND' || call.name === 'OR') {
    const decides = call.name === 'OR';
    const is =
      (value: boolean) =>
      (arg: Expression): boolean =>
        arg.kind === 'literal' && arg.value === value;
    if (call.args.some(is(decides))) return literal(decides, call.type);
    const args = call.args.filter((arg) => !is(!decides)(arg));
    if (args.length < 2) return args[0] ?? literal(!decides, call.type);
    call = { ...call, args };
  }
  const isConstant = !call.isVolatile && call.args.every((arg) => arg.kind === 'literal');
  if (!isConstant || context.library.scalars.get(call.name)?.implementAsync) return call;
  try {
    const value = evaluate(call, context);
    // A cast to DECIMAL is nullable only because it may overflow.
    return call.name === 'CAST' ? literal(value, call.type) : { kind: 'literal', value, type: call.type };
  } catch {
    // It fails only if a row gets there: CASE may guard it.
    return call;
  }
}
