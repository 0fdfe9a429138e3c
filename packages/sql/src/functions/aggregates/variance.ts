import type { SqlType } from '../../types/sql-type.ts';
import {
  decimalToNumber,
  divide,
  divideHalfUp,
  multiply,
  numberToDecimal,
  rescale,
  subtract,
} from '../../values/exact.ts';
import type { Exact } from '../../values/value.ts';
import type { AggregateFunction } from '../contract.ts';
import { numeric, takes } from '../overloads.ts';
import type { AccumulatedCall, Accumulation, AccumulationContext } from './contract.ts';
import { counted, fitted, isApproximate, scaleOf, typeOfMean } from './sums.ts';
import { exactTotal, preciseTotal, type Total } from './totals.ts';

/** How far Flink's formula may be off, as a share of the result, before its digits are not worth having. */
const TOLERANCE = 1e-9;
const SPLITTER = 2 ** 27 + 1;

interface Spread {
  /** A sample has one degree of freedom less. */
  readonly lost: 0 | 1;
  readonly isRoot: boolean;
}

export function spread(name: string, of: 'population' | 'sample'): AggregateFunction {
  const spread: Spread = { lost: of === 'sample' ? 1 : 0, isRoot: name.startsWith('STDDEV') };
  return {
    usage: `${name}(number)`,
    resolve: takes([numeric], typeOfMean),
    accumulate: (call, context) => (isApproximate(call.type) ? approximately : exactly)(spread, call, context),
  };
}

function exactly(
  { lost, isRoot }: Spread,
  { args, type }: AccumulatedCall,
  context: AccumulationContext,
): Accumulation {
  const { code } = context;
  const [sum, squares] = [exactTotal(context), exactTotal(context)];
  const result = code.bind((count: number, sum: Exact, squares: Exact): Exact | null => {
    if (count <= lost) return null;
    const variance = exactVariance(count, count - lost, sum, squares, args[0].type, type);
    if (!isRoot) return fitted(variance, type);
    const root = Math.sqrt(decimalToNumber(variance, scaleOf(type)));
    return fitted(numberToDecimal(type.kind === 'DECIMAL' ? root : Math.trunc(root), scaleOf(type)), type);
  });
  const totals = [sum, ofTerms(squares, (value) => [`${code.bind(multiply)}(${value}, ${value})`])];
  return counted(context, totals, (count) => `${result}(${count}, ${sum.value}, ${squares.value})`);
}

/** That of integers is an integer, and as in Flink each division truncates. */
function exactVariance(
  count: number,
  degrees: number,
  sum: Exact,
  squares: Exact,
  given: SqlType,
  type: SqlType,
): Exact {
  if (type.kind !== 'DECIMAL') return divide(subtract(squares, divide(multiply(sum, sum), count)), degrees);
  const scale = 2 * scaleOf(given);
  const scaled = rescale(subtract(multiply(squares, count), multiply(sum, sum)), 0, type.scale);
  return divideHalfUp(scaled, rescale(multiply(count, degrees), 0, scale));
}

function approximately(
  { lost, isRoot }: Spread,
  { type }: AccumulatedCall,
  context: AccumulationContext,
): Accumulation {
  const { code } = context;
  const [sum, squares] = [preciseTotal(context), preciseTotal(context)];
  const termsOf = (value: string): string[] => [
    `${value} * ${value}`,
    `${code.bind(errorOfProduct)}(${value}, ${value})`,
  ];
  const parts = [sum.value, squares.value, sum.high, sum.low, squares.high, squares.low].join(', ');
  return counted(context, [sum, ofTerms(squares, termsOf)], (count) => {
    const variance = `${code.bind(squaredDeviations)}(${count}, ${parts}) / (${count} - ${lost})`;
    const value = isRoot ? `Math.sqrt(${variance})` : variance;
    return `${count} <= ${lost} ? null : ${type.kind === 'FLOAT' ? 'Math.fround' : ''}(${value})`;
  });
}

/** Flink's formula loses every digit when the values lie close together, far from zero. Twice the digits do not. */
function squaredDeviations(count: number, sum: number, squares: number, ...parts: number[]): number {
  const [sumHigh, sumLow, squaresHigh, squaresLow] = parts;
  const usual = squares - (sum * sum) / count;
  const errors = errorOfProduct(squaresHigh, count) - errorOfProduct(sumHigh, sumHigh);
  const rest = errors + squaresLow * count - 2 * sumHigh * sumLow;
  const precise = Math.max(0, (squaresHigh * count - sumHigh * sumHigh + rest) / count);
  return count === 1 ? usual * 0 + 0 : Math.abs(usual - precise) > TOLERANCE * precise ? precise : usual;
}

/** What `a * b` loses to rounding (Dekker). */
function errorOfProduct(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

function ofTerms(total: Total, termsOf: (value: string) => string[]): Total {
  return {
    ...total,
    add: (value) =>
      termsOf(value)
        .map((term) => total.add(term))
        .join(''),
    retract: (value) =>
      termsOf(value)
        .map((term) => total.retract(term))
        .join(''),
  };
}
