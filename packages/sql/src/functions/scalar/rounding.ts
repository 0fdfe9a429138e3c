import { Decimal } from '@millrace/core';
import type { Expression } from '../../plan/expression.ts';
import { digitsOf, isExact } from '../../types/coercion.ts';
import { decimalType, isInteger, MAX_DECIMAL_PRECISION, type SqlType } from '../../types/sql-type.ts';
import { BITS } from '../../values/convert.ts';
import { decimalToNumber, divide, divideHalfUp, floorDivide, multiply, negate } from '../../values/exact.ts';
import { powerOfTen, rescale, withinPrecision, wrap, wrap64 } from '../../values/exact.ts';
import { type Exact, toExact } from '../../values/value.ts';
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

/** It is the printed digits that are rounded: 1.005 gives 1.01, though the double is a little less. */
function roundDouble(value: number, digits: number, divideBy: Divide): number {
  if (!Number.isFinite(value)) return value;
  if (digits >= 0 && digits <= 15) {
    const unit = powerOfTen(digits) as number;
    const scaled = Math.abs(value) * unit + (divideBy === divide ? 0 : 0.5);
    const whole = Math.floor(scaled);
    const isClear = scaled < 1e11 && scaled - whole > 0.001 && scaled - whole < 0.999;
    if (isClear) return (Math.sign(value) * whole) / unit + 0;
  }
  const { unscaled, scale } = Decimal.from(value);
  return decimalToNumber(roundExact(toExact(unscaled), scale, digits, divideBy), scale);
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
