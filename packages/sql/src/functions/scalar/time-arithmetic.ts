import type { Code } from '../../generate/code.ts';
import type { Call, Expression } from '../../plan/expression.ts';
import { SqlError } from '../../sql-error.ts';
import { isInterval } from '../../types/coercion.ts';
import { DOUBLE, INTERVAL_MILLIS, isKind, isNumeric, isTimestamp, type SqlType } from '../../types/sql-type.ts';
import { add, failDivision, multiply } from '../../values/exact.ts';
import { addMonths, addMonthsToMillis, DAY_MS, millisOf, nanosOf, timeOfDay, timestampOf } from '../../values/time.ts';
import { type Exact, ticksPerMillisecond } from '../../values/value.ts';
import type { ResolveContext, Signature } from '../contract.ts';
import { notNull } from '../overloads.ts';

export type Operator = '+' | '-' | '*' | '/' | '%';

export function isPointInTime(type: SqlType): boolean {
  return isTimestamp(type) || isKind(type, 'DATE', 'TIME');
}

/** The time always comes first, and the interval before a factor. */
export function resolveTimeArithmetic(
  operator: Operator,
  [left, right]: readonly Expression[],
  { call }: ResolveContext,
): Signature | Expression | undefined {
  const [a, b] = [left.type, right.type.kind === 'NULL' && operator !== '*' ? INTERVAL_MILLIS : right.type];
  const isTurned = operator === '+' ? isInterval(a) && isPointInTime(b) : operator === '*' && isNumeric(a);
  if (isTurned) return isNumeric(b) ? undefined : call(operator, right, left);
  if (operator === '*' || operator === '/') {
    return isInterval(a) && isNumeric(b) ? { parameters: [a, DOUBLE], result: notNull(a) } : undefined;
  }
  if (operator === '-' && isPointInTime(a) && isPointInTime(b)) {
    throw new SqlError('Times cannot be subtracted. TIMESTAMPDIFF(SECOND, from, to) gives how far apart they are.');
  }
  if (operator === '%' || !isInterval(b) || !(isPointInTime(a) || a.kind === b.kind)) return undefined;
  return { parameters: [a, b], result: notNull(a) };
}

export function timeArithmeticCode(operator: Operator, [a, b]: readonly string[], call: Call, code: Code): string {
  const { type } = call;
  if (operator === '/') return `${b} === 0 ? ${code.bind(failDivision)}() : Math.trunc(${a} / ${b}) + 0`;
  if (isInterval(type)) return `Math.trunc(${a} ${operator} ${b}) + 0`;
  if (call.args[1].type.kind === 'INTERVAL_MONTHS') return `${code.bind(monthAdder(type))}(${a}, ${operator}${b})`;
  if (type.kind === 'DATE') return `${a} ${operator} Math.trunc(${b} / ${DAY_MS})`;
  if (!isTimestamp(type)) return `${code.bind(timeOfDay)}(${a} ${operator} ${b})`;
  const ticks = ticksPerMillisecond(type.precision);
  if (ticks === 1) return `${a} ${operator} ${b}`;
  return `${code.bind(add)}(${a}, ${code.bind(multiply)}(${b}, ${operator}${ticks}))`;
}

function monthAdder(type: SqlType): (value: never, months: number) => Exact {
  if (!isTimestamp(type)) return type.kind === 'DATE' ? addMonths : (time: number) => time;
  const { precision } = type;
  return (value: Exact, months) =>
    timestampOf(addMonthsToMillis(millisOf(value, precision), months), nanosOf(value, precision), precision);
}
