// Integers wrap, a DECIMAL that overflows is NULL, and dividing either by zero fails.

import type { Code } from '../../generate/code.ts';
import type { Call, Expression } from '../../plan/expression.ts';
import { commonType, type Digits, digitsOf, fittedDecimalType, isExact, isInterval } from '../../types/coercion.ts';
import { INT, isInteger, isNumeric, type SqlType } from '../../types/sql-type.ts';
import { BITS } from '../../values/convert.ts';
import * as exact from '../../values/exact.ts';
import type { ScalarFunction, Signature } from '../contract.ts';
import { notNull, type Scalars, such, takes } from '../overloads.ts';
import { type Operator, resolveTimeArithmetic, timeArithmeticCode } from './time-arithmetic.ts';

const EXACT = {
  '+': exact.add,
  '-': exact.subtract,
  '*': exact.multiply,
  '/': exact.divide,
  '%': exact.remainder,
} as const;

function decimalResult(operator: Operator, a: Digits, b: Digits): SqlType {
  const [wholeA, wholeB, scale] = [a.precision - a.scale, b.precision - b.scale, Math.max(a.scale, b.scale)];
  if (operator === '*') return fittedDecimalType(a.precision + b.precision + 1, a.scale + b.scale);
  if (operator === '%') return fittedDecimalType(Math.min(wholeA, wholeB) + scale, scale);
  if (operator !== '/') return fittedDecimalType(Math.max(wholeA, wholeB) + scale + 1, scale);
  const fraction = Math.max(6, a.scale + b.precision + 1);
  return fittedDecimalType(wholeA + b.scale + fraction, fraction);
}

function resolveNumbers(operator: Operator, args: readonly Expression[]): Signature | undefined {
  const common = commonType(args.map((arg) => arg.type));
  if (!common || !(isNumeric(common) || common.kind === 'NULL')) return undefined;
  const [a, b] = args.map(({ type }) => (type.kind !== 'NULL' ? type : common.kind !== 'NULL' ? common : INT));
  if (!isExact(a) || !isExact(b)) return { parameters: [common, common], result: notNull(common) };
  const [left, right] = [digitsOf(a), digitsOf(b)];
  if (operator === '%' && left.scale + right.scale === 0) return { parameters: [a, b], result: notNull(b) };
  const result = isInteger(a) && isInteger(b) ? commonType([a, b])! : decimalResult(operator, left, right);
  return { parameters: [a, b], result: notNull(result) };
}

function decimalCode(operator: Operator, [a, b]: readonly string[], { args, type }: Call, code: Code): string {
  const [left, right, result] = [args[0].type, args[1].type, type].map(digitsOf);
  const apply = (fn: unknown, ...values: (string | number)[]): string => `${code.bind(fn)}(${values.join(', ')})`;
  const rescaled = (value: string, from: number, to: number): string => {
    if (from === to) return value;
    const factor = code.bind(exact.powerOfTen(Math.abs(to - from)));
    return apply(from < to ? exact.multiply : exact.divideHalfUp, value, factor);
  };
  let value: string;
  if (operator === '*') {
    value = rescaled(apply(exact.multiply, a, b), left.scale + right.scale, result.scale);
  } else if (operator === '/') {
    const shift = result.scale + right.scale - left.scale;
    value = apply(exact.divideHalfUp, rescaled(a, 0, Math.max(shift, 0)), rescaled(b, 0, Math.max(-shift, 0)));
  } else {
    const scale = Math.max(left.scale, right.scale);
    const aligned = [rescaled(a, left.scale, scale), rescaled(b, right.scale, scale)];
    value = rescaled(apply(EXACT[operator], ...aligned), scale, result.scale);
  }
  return apply(exact.withinPrecision, value, result.precision);
}

function numberCode(operator: Operator, [a, b]: readonly string[], call: Call, code: Code): string {
  const { type } = call;
  if (type.kind === 'DECIMAL') return decimalCode(operator, [a, b], call, code);
  if (!isInteger(type)) return `${type.kind === 'FLOAT' ? 'Math.fround' : ''}(${a} ${operator} ${b})`;
  if (call.args.some((arg) => arg.type.kind === 'BIGINT' || arg.type.kind === 'DECIMAL') || type.kind === 'BIGINT') {
    return `${code.bind(exact.wrap64)}(${code.bind(EXACT[operator])}(${a}, ${b}))`;
  }
  const value = wrapped(operator === '*' ? `Math.imul(${a}, ${b})` : `${a} ${operator} ${b}`, BITS[type.kind]);
  return operator === '/' || operator === '%' ? `${b} === 0 ? ${code.bind(exact.failDivision)}() : ${value}` : value;
}

function wrapped(value: string, bits: number): string {
  return bits === 32 ? `(${value}) | 0` : `((${value}) << ${32 - bits}) >> ${32 - bits}`;
}

function arithmetic(operator: Operator, usage = `number ${operator} number`): ScalarFunction {
  return {
    usage,
    resolve: (args, context) =>
      args.length === 2
        ? (resolveNumbers(operator, args) ?? resolveTimeArithmetic(operator, args, context))
        : undefined,
    code: (args, call, code) => (isNumeric(call.type) ? numberCode : timeArithmeticCode)(operator, args, call, code),
  };
}

/** The JavaScript for the opposite of a number or an interval. */
function negationCode(value: string, type: SqlType, code: Code): string {
  if (type.kind === 'DECIMAL' || isInterval(type)) return `${code.bind(exact.negate)}(${value})`;
  if (type.kind === 'BIGINT') return `${code.bind(exact.wrap64)}(${code.bind(exact.negate)}(${value}))`;
  return isInteger(type) ? wrapped(`-${value}`, BITS[type.kind]) : `-${value}`;
}

const signed = takes([such((type) => isNumeric(type) || isInterval(type), INT)], ([type]) => type);

export const ARITHMETIC: Scalars = {
  '+': arithmetic('+', 'number + number, time + interval'),
  '-': arithmetic('-', 'number - number, time - interval'),
  '*': arithmetic('*', 'number * number, interval * number'),
  '/': arithmetic('/', 'number / number, interval / number'),
  '%': arithmetic('%'),
  MOD: arithmetic('%', 'MOD(number, divisor)'),
  NEGATE: { usage: '-number', resolve: signed, code: ([a], { type }, code) => negationCode(a, type, code) },
  ABS: {
    usage: 'ABS(number)',
    resolve: signed,
    code: ([a], { type }, code) =>
      isExact(type) ? `${a} < 0 ? ${negationCode(a, type, code)} : ${a}` : `Math.abs(${a})`,
  },
};
