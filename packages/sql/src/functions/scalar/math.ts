import { randomUUID } from 'node:crypto';
import { digitsOf, isExact } from '../../types/coercion.ts';
import { DOUBLE, INT, isInteger, type SqlType, STRING } from '../../types/sql-type.ts';
import { powerOfTen, withinPrecision } from '../../values/exact.ts';
import type { Exact } from '../../values/value.ts';
import type { ScalarFunction } from '../contract.ts';
import { double, either, integer, long, notNull, numeric, optional, plain, type Scalars, takes } from '../overloads.ts';

const MULTIPLIER = 0x5deece66dn;

function ofDoubles(usage: string, fn: (...values: number[]) => number): ScalarFunction {
  return plain(usage, Array<typeof double>(fn.length).fill(double), notNull(DOUBLE), fn);
}

const OF_ONE_DOUBLE: Readonly<Record<string, (x: number) => number>> = {
  SQRT: (x) => x ** 0.5,
  EXP: Math.exp,
  LN: Math.log,
  LOG10: Math.log10,
  LOG2: (x) => Math.log(x) / Math.LN2,
  SIN: Math.sin,
  COS: Math.cos,
  TAN: Math.tan,
  COT: (x) => 1 / Math.tan(x),
  ASIN: Math.asin,
  ACOS: Math.acos,
  ATAN: Math.atan,
  SINH: Math.sinh,
  COSH: Math.cosh,
  TANH: Math.tanh,
  DEGREES: (x) => x * (180 / Math.PI),
  RADIANS: (x) => x * (Math.PI / 180),
};

/** Gives the next so many bits of `java.util.Random`, so that a seed gives Flink's numbers. */
function seeded(seed: Exact): (bits: number) => number {
  let state = BigInt(seed) ^ MULTIPLIER;
  return (bits) => Number((state = BigInt.asUintN(48, state * MULTIPLIER + 11n)) >> BigInt(48 - bits));
}

function nextBelow(next: (bits: number) => number, bound: number): number {
  if (bound <= 0) throw new RangeError(`RAND_INTEGER needs a positive bound, not ${bound}`);
  if ((bound & -bound) === bound) return Math.floor((next(31) / 2 ** 31) * bound);
  for (;;) {
    const bits = next(31);
    if (bits - (bits % bound) + bound <= 2 ** 31) return bits % bound;
  }
}

/** A literal seed starts one sequence; any other starts a new one for each row. */
function random(
  usage: string,
  result: SqlType,
  rest: (typeof integer)[],
  draw: (next: (bits: number) => number, bound: number) => number,
): ScalarFunction {
  return {
    usage,
    isVolatile: true,
    resolve: either(takes(rest, notNull(result)), takes([long, ...rest], notNull(result))),
    implement({ args }) {
      if (args.length === rest.length)
        return (bound: number) => draw((bits) => Math.floor(Math.random() * 2 ** bits), bound);
      let next: ((bits: number) => number) | undefined;
      return (seed: Exact, bound: number) =>
        draw(args[0].kind === 'literal' ? (next ??= seeded(seed)) : seeded(seed), bound);
    },
  };
}

export const MATH: Scalars = {
  ...Object.fromEntries(Object.entries(OF_ONE_DOUBLE).map(([name, fn]) => [name, ofDoubles(`${name}(number)`, fn)])),
  POWER: ofDoubles('POWER(base, exponent)', Math.pow),
  ATAN2: ofDoubles('ATAN2(y, x)', Math.atan2),
  PI: ofDoubles('PI()', () => Math.PI),
  E: ofDoubles('E()', () => Math.E),
  LOG: plain('LOG([base, ]number)', [double, optional(double)], notNull(DOUBLE), (a: number, b?: number) =>
    b === undefined ? Math.log(a) : Math.log(b) / Math.log(a),
  ),
  SIGN: {
    usage: 'SIGN(number)',
    resolve: takes([numeric], ([type]) => type),
    implement({ type }) {
      if (!isExact(type)) return Math.sign;
      const { precision, scale } = digitsOf(type);
      const one = isInteger(type) ? 1 : withinPrecision(powerOfTen(scale), precision);
      return (value: Exact) => (value === 0 ? 0 : value > 0 || one === null ? one : -one);
    },
  },
  BIN: plain('BIN(integer)', [long], notNull(STRING), (value: Exact) => BigInt.asUintN(64, BigInt(value)).toString(2)),
  RAND: random('RAND([seed])', DOUBLE, [], (next) => (next(26) * 2 ** 27 + next(27)) / 2 ** 53),
  RAND_INTEGER: random('RAND_INTEGER([seed, ]bound)', INT, [integer], nextBelow),
  UUID: { ...plain('UUID()', [], { kind: 'CHAR', length: 36, nullable: false }, randomUUID), isVolatile: true },
};
