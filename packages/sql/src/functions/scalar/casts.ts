import type { Code } from '../../generate/code.ts';
import { type Call, callOf, type Expression, literal } from '../../plan/expression.ts';
import { describeType, isSameType, type SqlType, STRING, withNullable } from '../../types/sql-type.ts';
import { converter } from '../../values/convert.ts';
import { textOf } from '../../values/text.ts';
import type { Value } from '../../values/value.ts';
import type { ScalarFunction } from '../contract.ts';
import { anything, boolean, optional, rewritten, type Scalars, takes } from '../overloads.ts';

const LONGEST_SHOWN = 60;

/** A cast that cannot overflow. It is left out where it would change no value, so a column stays a column. */
export function widened(expression: Expression, type: SqlType): Expression {
  if (expression.kind === 'literal' && expression.value === null) return literal(null, type);
  if (isSameType(expression.type, type) || !converter(expression.type, type, 'UTC')) return expression;
  return callOf('CAST', [expression], withNullable(type, expression.type.nullable));
}

function cast(usage: string, onFailure: (value: string, call: Call, code: Code) => string): ScalarFunction {
  return {
    usage,
    takesNulls: true,
    // Only the validator knows the type.
    resolve: () => undefined,
    code([arg], call, code) {
      const convert = converter(call.args[0].type, call.type, code.context.settings.timeZone);
      if (!convert) return arg;
      const [value, result] = [code.temporary(), code.temporary()];
      const converted = `(${result} = ${code.bind(convert)}(${value}))`;
      return `(${value} = ${arg}) === null ? null : ${converted} !== undefined ? ${result} : ${onFailure(value, call, code)}`;
    },
  };
}

function failureCode(value: string, { args, type }: Call, code: Code): string {
  const fail = (given: Value): never => {
    const text = textOf(args[0].type, code.context.settings.timeZone)(given);
    const shown = JSON.stringify(text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text);
    throw new RangeError(
      `${shown} cannot be cast to ${describeType(type, false)}. TRY_CAST gives NULL for such values`,
    );
  };
  return `${code.bind(fail)}(${value})`;
}

export const CASTS: Scalars = {
  CAST: cast('CAST(value AS type)', failureCode),
  TRY_CAST: cast('TRY_CAST(value AS type)', () => 'null'),
  TYPEOF: rewritten('TYPEOF(value)', (args) =>
    takes([anything, optional(boolean)], STRING)(args)
      ? { ...literal(describeType(args[0].type), STRING), type: STRING }
      : undefined,
  ),
};
