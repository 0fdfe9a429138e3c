// Both sides of a comparison are brought to one representation, so what is equal there is also equal as a key.

import { type Call, callOf, type Expression } from '../../plan/expression.ts';
import { SqlError } from '../../sql-error.ts';
import { canCast, commonType, digitsOf, isExact } from '../../types/coercion.ts';
import {
  BOOLEAN,
  decimalType,
  isInteger,
  isNumeric,
  isText,
  isTimestamp,
  type SqlType,
  STRING,
  withNullable,
} from '../../types/sql-type.ts';
import { widened } from './casts.ts';
import { isPointInTime } from './time-arithmetic.ts';

/** Text takes the type of what it is compared with, and no digit of a decimal is lost. */
function comparedType(types: readonly SqlType[]): SqlType | undefined {
  const typed = types.filter((type) => type.kind !== 'NULL' && !isText(type));
  if (typed.length === 0) return commonType(types);
  if (typed.every(isExact) && !typed.every(isInteger)) {
    const digits = typed.map(digitsOf);
    const scale = Math.max(...digits.map((each) => each.scale));
    return decimalType(Math.max(...digits.map((each) => each.precision - each.scale)) + scale, scale);
  }
  const common = commonType(typed.some(isTimestamp) ? typed.filter((type) => type.kind !== 'DATE') : typed);
  return common && types.every((type) => canCast(type, common, 'explicit')) ? common : undefined;
}

export function compared(
  name: string,
  args: readonly Expression[],
  isNullable = args.some(mayHoldNull),
): Call | undefined {
  const type = comparedType(args.map((arg) => arg.type));
  const operands = type && args.map((arg) => widened(arg, type));
  return operands && callOf(name, operands, withNullable(BOOLEAN, isNullable));
}

function mayHoldNull({ type }: Expression): boolean {
  return type.nullable || (type.kind === 'ROW' && type.fields.some((field) => field.type.nullable));
}

function mixesTextAndNumber(args: readonly Expression[]): boolean {
  return args.some((arg) => isText(arg.type)) && args.some((arg) => isNumeric(arg.type));
}

/** In the list of IN, text and numbers take the type of what is looked for, as does a literal for a FLOAT. */
export function asItemFor(value: Expression, item: Expression): Expression {
  const isForFloat = value.type.kind === 'FLOAT' && item.kind === 'literal' && isNumeric(item.type);
  if (!isForFloat && !mixesTextAndNumber([value, item])) return item;
  return widened(item, isText(value.type) ? STRING : value.type);
}

/** As in Flink, text that is no time equals none, and whether '1.0' equals 1 is for the query to say. */
export function equated(name: string, args: readonly Expression[], isNullable?: boolean): Call | undefined {
  if (mixesTextAndNumber(args)) throw new SqlError(`${name} cannot compare text with a number. CAST one of them.`);
  const time = args.find((arg) => isPointInTime(arg.type));
  const operands = args.map((arg) =>
    time && isText(arg.type) && arg.kind !== 'literal' ? callOf('TRY_CAST', [arg], withNullable(time.type, true)) : arg,
  );
  return compared(name, operands, isNullable);
}
