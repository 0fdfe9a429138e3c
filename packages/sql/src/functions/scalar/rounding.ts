import type { Expression } from '../../plan/expression.ts';
import { digitsOf, isExact } from '../../types/coercion.ts';
import { decimalType, isInteger, MAX_DECIMAL_PRECISION, type SqlType } from '../../types/sql-type.ts';
import { BITS } from '../../values/convert.ts';
import {
  decimalToNumber,
  divide,
  divideHalfUp,
  floorDivide,
  multiply,
  negate,
  numberToDecimal,
  powerOfTen,
  rescale,
  withinPrecision,
  wrap,
  wrap64,
} from '../../values/exact.ts';
import type { Exact } from '../../values/value.ts';
import type { ScalarFunction } from '../contract.ts';
import { either, integer, literalOf, notNull, numeric, optional, type Scalars, takes } from '../overloads.ts';
import { resolveTimeRounding, timeRounder } from './time/rounding.ts';

type Divide = (a: Exact, b: Exact) => Exact;

/** No number has a digit this far from its point. */
const MOST_DIGITS = 400;

function roundedType([type]: SqlType[], args: readonly Expression[]): SqlType {
  const digits = args.length === 1 ? 0 : literalOf<number>(args[1]);
  if (type.kind !== 'DECIMAL' || typeof digits !== 'number' || digits >= type.scale) return notNull(type);
  const scale = Math.max(digits, 0);
  return notNull(decimalType(Math.min(MAX_DECIMAL_PRECISION, 1 + type.precision - type.scale + scale), scale));
}

/** Keeps the scale. */
function roundExact(value: Exact, scale: number, digits: number, divideBy: Divide): Exact {
  if (digits >= scale) return value;
  const unit = powerOfTen(scale - Math.max(digits, -MOST_DIGITS));
  return multiply(divideBy(value, unit), unit);
}

function roundDouble(value: number, digits: number, divideBy: Divide): number {
  const scale = Math.max(-MOST_DIGITS, Math.min(digits, MOST_DIGITS));
  return Number.isFinite(value) ? decimalToNumber(numberToDecimal(value, scale, divideBy), scale) : value;
}

function toDigits(name: string, divideBy: Divide): ScalarFunction {
  return {
    usage: `${name}(number[, digits])`,
    resolve: takes([numeric, optional(integer)], roundedType),
    implement({ args, type }) {
      if (type.kind === 'DOUBLE') return (value: number, digits = 0) => roundDouble(value, digits, divideBy);
      if (type.kind === 'FLOAT')
        return (value: number, digits = 0) => Math.fround(roundDouble(value, digits, divideBy));
      const [{ scale }, result] = [digitsOf(args[0].type), digitsOf(type)];
      return (value: Exact, digits = 0) => {
        const rounded = roundExact(value, scale, digits, divideBy);
        if (isInteger(type)) return type.kind === 'BIGINT' ? wrap64(rounded) : wrap(rounded, BITS[type.kind]);
        return withinPrecision(rescale(rounded, scale, result.scale), result.precision);
      };
    },
  };
}

function toWhole(name: string, isUp: boolean): ScalarFunction {
  const wholeType = ([type]: SqlType[]): SqlType => (type.kind === 'DECIMAL' ? { ...type, scale: 0 } : type);
  return {
    usage: `${name}(number), ${name}(time TO unit)`,
    resolve: either(takes([numeric], wholeType), resolveTimeRounding),
    implement({ args: [{ type }, unit] }, { settings }) {
      if (unit) return timeRounder(type, literalOf<string>(unit)!, isUp, settings.timeZone);
      if (!isExact(type)) return isUp ? Math.ceil : Math.floor;
      const one = powerOfTen(digitsOf(type).scale);
      return (value: Exact) => (isUp ? negate(floorDivide(negate(value), one)) : floorDivide(value, one));
    },
  };
}

export const ROUNDING: Scalars = {
  ROUND: toDigits('ROUND', divideHalfUp),
  TRUNCATE: toDigits('TRUNCATE', divide),
  FLOOR: toWhole('FLOOR', false),
  CEIL: toWhole('CEIL', true),
};
