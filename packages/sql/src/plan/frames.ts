import { SqlError } from '../sql-error.ts';
import { digitsOf, isExact } from '../types/coercion.ts';
import { describeType, isKind, isTimestamp, type SqlType } from '../types/sql-type.ts';
import { decimalToNumber, divide, multiply, negate, powerOfTen, remainder } from '../values/exact.ts';
import { type Exact, ticksPerMillisecond } from '../values/value.ts';
import type { Literal } from './expression.ts';
import type { FrameBound, Over } from './orders.ts';

const DAY = 86_400_000;

/**
 * How far a bound lies after the current row: in rows or, for RANGE, in the units in which the sort key is held.
 * Throws a `SqlError` if its offset does not suit that key.
 */
export function distanceOf(
  { side, offset }: FrameBound,
  { frame, orderBy, at }: Pick<Over, 'frame' | 'orderBy' | 'at'>,
): Exact {
  if (side === 'CURRENT ROW') return 0;
  if (!offset) return side === 'PRECEDING' ? -Infinity : Infinity;
  const distance = frame.unit === 'ROWS' ? Number(offset.value) : inUnitsOf(orderBy[0].column.type, offset);
  if (distance !== undefined) return side === 'PRECEDING' ? negate(distance) : distance;
  throw new SqlError(
    `A RANGE over ${describeType(orderBy[0].column.type, false)} cannot have this offset of type ` +
      `${describeType(offset.type, false)}. Times take an interval of days or less, and numbers take a number with no ` +
      'more decimals than they have.',
    at,
  );
}

function inUnitsOf(key: SqlType, { type, value }: Literal): Exact | undefined {
  const offset = value as Exact;
  if (type.kind === 'INTERVAL_MILLIS') {
    if (isTimestamp(key)) return multiply(offset, ticksPerMillisecond(key.precision));
    return key.kind === 'TIME' ? offset : key.kind === 'DATE' ? wholly(offset, DAY) : undefined;
  }
  if (isKind(key, 'FLOAT', 'DOUBLE')) {
    if (isExact(type)) return decimalToNumber(offset, digitsOf(type).scale);
    return isKind(type, 'FLOAT', 'DOUBLE') ? offset : undefined;
  }
  if (!isExact(key) || !isExact(type)) return undefined;
  return wholly(multiply(offset, powerOfTen(digitsOf(key).scale)), powerOfTen(digitsOf(type).scale));
}

function wholly(value: Exact, divisor: Exact): Exact | undefined {
  return remainder(value, divisor) === 0 ? divide(value, divisor) : undefined;
}
