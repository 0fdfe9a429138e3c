// Arithmetic on whole numbers of any size. Safe integers allocate nothing. `+ 0` turns -0 into 0.

import { Decimal } from '@millrace/core';
import { type Exact, toExact } from './value.ts';

const MAX_SAFE = Number.MAX_SAFE_INTEGER;
const POWERS_OF_TEN = Array.from({ length: 120 }, (_, exponent) => toExact(10n ** BigInt(exponent)));

export function powerOfTen(exponent: number): Exact {
  return POWERS_OF_TEN[exponent] ?? 10n ** BigInt(exponent);
}

export function add(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a + b) <= MAX_SAFE) return a + b;
  return toExact(BigInt(a) + BigInt(b));
}

export function subtract(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= MAX_SAFE) return a - b;
  return toExact(BigInt(a) - BigInt(b));
}

export function multiply(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number' && Math.abs(a * b) <= MAX_SAFE) return a * b + 0;
  return toExact(BigInt(a) * BigInt(b));
}

export function negate(a: Exact): Exact {
  return typeof a === 'number' ? 0 - a : -a;
}

export function absolute(a: Exact): Exact {
  return a < 0 ? negate(a) : a;
}

export function failDivision(): never {
  throw new RangeError('Division by zero');
}

/** Toward zero. */
export function divide(a: Exact, b: Exact): Exact {
  if (b === 0) failDivision();
  return typeof a === 'number' && typeof b === 'number' ? Math.trunc(a / b) + 0 : toExact(BigInt(a) / BigInt(b));
}

/** It has the sign of `a`. */
export function remainder(a: Exact, b: Exact): Exact {
  if (b === 0) failDivision();
  // `%` leaves compiled code for numbers past 32 bits.
  if (typeof a === 'number' && typeof b === 'number') return a - Math.trunc(a / b) * b;
  return toExact(BigInt(a) % BigInt(b));
}

/** Downward, for a positive `b`. */
export function floorDivide(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number') return Math.floor(a / b);
  return remainder(a, b) < 0 ? subtract(divide(a, b), 1) : divide(a, b);
}

/** To the nearest; a half goes away from zero. */
export function divideHalfUp(a: Exact, b: Exact): Exact {
  const quotient = divide(a, b);
  const rest = absolute(subtract(a, multiply(quotient, b)));
  return add(rest, rest) < absolute(b) ? quotient : add(quotient, a < 0 === b < 0 ? 1 : -1);
}

/** The same decimal with another scale. By default it is rounded half up. */
export function rescale(value: Exact, from: number, to: number, divideBy = divideHalfUp): Exact {
  if (from === to) return value;
  return from < to ? multiply(value, powerOfTen(to - from)) : divideBy(value, powerOfTen(from - to));
}

/** As a BIGINT overflows. */
export function wrap64(value: Exact): Exact {
  return typeof value === 'number' ? value : toExact(BigInt.asIntN(64, value));
}

/** As an integer of 8, 16 or 32 bits overflows. */
export function wrap(value: Exact, bits: number): number {
  return typeof value === 'number' ? (value << (32 - bits)) >> (32 - bits) : Number(BigInt.asIntN(bits, value));
}

/** NULL if it has more digits, which is how a DECIMAL overflows. */
export function withinPrecision(value: Exact, precision: number): Exact | null {
  if (typeof value === 'number' && precision > 15) return value;
  return absolute(value) < powerOfTen(precision) ? value : null;
}

/** The nearest DOUBLE. */
export function decimalToNumber(value: Exact, scale: number): number {
  const divisor = POWERS_OF_TEN[scale];
  return typeof value === 'number' && typeof divisor === 'number' ? value / divisor : Number(`${value}e${-scale}`);
}

/** A finite number counts as the digits that it prints with: 1.005 rounds to 1.01, though the double is less. */
export function numberToDecimal(value: number, scale: number, divideBy = divideHalfUp): Exact {
  if (Number.isSafeInteger(value)) return rescale(value + 0, 0, scale, divideBy);
  const unit = POWERS_OF_TEN[scale];
  if (typeof unit === 'number') {
    const scaled = Math.abs(value) * unit + (divideBy === divide ? 0 : 0.5);
    const whole = Math.floor(scaled);
    // Far from where it would round the other way, the error of a double does not matter.
    if (scaled < 1e11 && scaled - whole > 0.001 && scaled - whole < 0.999) return Math.sign(value) * whole + 0;
  }
  const decimal = Decimal.from(value);
  return rescale(toExact(decimal.unscaled), decimal.scale, scale, divideBy);
}
