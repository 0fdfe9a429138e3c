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
import type { Accumulation, AccumulationContext } from './contract.ts';
import { counted, fitted, isApproximate, scaleOf, typeOfMean } from './sums.ts';
import { exactTotal, preciseTotal, type Total } from './totals.ts';

const SPLITTER = 2 ** 27 + 1;

/** JavaScript for the result, from that for the number of values and for the sum of their squared deviations. */
type Finish = (count: string, deviations: string) => string;

export function spread(name: string, of: 'population' | 'sample'): AggregateFunction {
  const [lostDegrees, isRoot] = [of === 'sample' ? 1 : 0, name.startsWith('STDDEV')];
  return {
    usage: `${name}(number)`,
    resolve: takes([numeric], typeOfMean),
    accumulate({ args, type }, context) {
      if (!isApproximate(type)) return ofExact(exactSpread(args[0].type, type, lostDegrees, isRoot), context);
      const [round, root] = [type.kind === 'FLOAT' ? 'Math.fround' : '', isRoot ? 'Math.sqrt' : ''];
      const finish: Finish = (count, deviations) =>
        `${count} <= ${lostDegrees} ? null : ${round}(${root}(${deviations} / (${count} - ${lostDegrees})))`;
      return context.retracts ? fromPreciseSums(finish, context) : byWelford(finish, context);
    },
  };
}

type ExactSpread = (count: number, sum: Exact, squares: Exact) => Exact | null;

function ofExact(result: ExactSpread, context: AccumulationContext): Accumulation {
  const { code } = context;
  const [sum, squares] = [exactTotal(context), exactTotal(context)];
  const totals = [sum, ofTerms(squares, (value) => [`${code.bind(multiply)}(${value}, ${value})`])];
  return counted(context, totals, (count) => `${code.bind(result)}(${count}, ${sum.value}, ${squares.value})`);
}

/** That of integers is truncated. */
function exactSpread(given: SqlType, type: SqlType, lostDegrees: number, isRoot: boolean): ExactSpread {
  const [scale, isDecimal] = [2 * scaleOf(given), type.kind === 'DECIMAL'];
  return (count, sum, squares) => {
    if (count <= lostDegrees) return null;
    const dividend = subtract(multiply(squares, count), multiply(sum, sum));
    const divisor = multiply(count, count - lostDegrees);
    if (isRoot) {
      const root = Math.sqrt(decimalToNumber(dividend, scale) / Number(divisor));
      return fitted(numberToDecimal(isDecimal ? root : Math.trunc(root), scaleOf(type)), type);
    }
    const quotient = isDecimal ? divideHalfUp : divide;
    return fitted(quotient(rescale(dividend, 0, scaleOf(type)), rescale(divisor, 0, scale)), type);
  };
}

/** It gives Flink's digits. */
function byWelford(finish: Finish, { slot }: AccumulationContext): Accumulation {
  const [count, mean, deviations] = [slot('0'), slot('0'), slot('0')];
  return {
    rounds: true,
    add: ([value]) => `{
      const step = ${value} - acc.${mean};
      acc.${mean} += step / ++acc.${count};
      acc.${deviations} += step * (${value} - acc.${mean});
    }`,
    merge: () => `if (other.${count} > 0) {
      const step = other.${mean} - acc.${mean}, all = acc.${count} + other.${count};
      acc.${deviations} = acc.${deviations} + other.${deviations} + acc.${count} * other.${count} / all * step * step;
      acc.${mean} += other.${count} / all * step;
      acc.${count} = all;
    }`,
    result: () => finish(`acc.${count}`, `acc.${deviations}`),
  };
}

/** Welford's method run backward would keep the rounding errors of every large value that has come and gone. */
function fromPreciseSums(finish: Finish, context: AccumulationContext): Accumulation {
  const { code } = context;
  const [sum, squares] = [preciseTotal(context), preciseTotal(context)];
  const termsOf = (value: string): string[] => [
    `${value} * ${value}`,
    `${code.bind(errorOfProduct)}(${value}, ${value})`,
  ];
  const parts = [sum.high, sum.low, squares.high, squares.low].join(', ');
  return counted(context, [sum, ofTerms(squares, termsOf)], (count) =>
    finish(count, `(Number.isFinite(${squares.value}) ? ${code.bind(deviationsOf)}(${count}, ${parts}) : NaN)`),
  );
}

function deviationsOf(count: number, sum: number, sumLow: number, squares: number, squaresLow: number): number {
  if (count === 1) return 0;
  const errors = errorOfProduct(squares, count) - errorOfProduct(sum, sum);
  const rest = errors + squaresLow * count - (2 * sum + sumLow) * sumLow;
  return Math.max(0, (squares * count - sum * sum + rest) / count);
}

/** What `a * b` loses to rounding (Dekker). */
function errorOfProduct(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

function ofTerms(total: Total, termsOf: (value: string) => string[]): Total {
  const each =
    (method: 'add' | 'retract') =>
    (value: string): string =>
      termsOf(value)
        .map((term) => total[method](term))
        .join('');
  return { ...total, add: each('add'), retract: each('retract') };
}
