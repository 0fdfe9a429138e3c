import {
  BIGINT,
  decimalType,
  isKind,
  MAX_DECIMAL_PRECISION,
  type SqlType,
  withNullable,
} from '../../types/sql-type.ts';
import { divide, divideHalfUp, rescale, withinPrecision, wrap, wrap64 } from '../../values/exact.ts';
import type { Exact } from '../../values/value.ts';
import type { AggregateFunction } from '../contract.ts';
import { numeric, takes } from '../overloads.ts';
import type { Accumulation, AccumulationContext } from './contract.ts';
import { exactTotal, plainTotal, preciseTotal, type Total } from './totals.ts';

const LEAST_SCALE_OF_MEAN = 6;

export const COUNT: AggregateFunction = {
  usage: 'COUNT(*) or COUNT(value[, …])',
  resolve: (args) => ({ parameters: args.map(({ type }) => type), result: withNullable(BIGINT, false) }),
  accumulate: (_, context) => counted(context, [], (count) => count),
};

function sum(name: string, ofNothing: '0' | 'null'): AggregateFunction {
  return {
    usage: `${name}(number)`,
    resolve: takes([numeric], ([type]) => withNullable(widened(type, 0), ofNothing === 'null')),
    accumulate({ type }, context) {
      const round = type.kind === 'FLOAT' ? 'Math.fround' : '';
      const total = totalFor(type, context, round);
      const fit = isApproximate(type) ? round : context.code.bind((sum: Exact) => fitted(sum, type));
      const accumulation = counted(
        context,
        [total],
        (count) => `${count} === 0 ? ${ofNothing} : ${fit}(${total.value})`,
      );
      return { ...accumulation, rounds: isApproximate(type) };
    },
  };
}

export const SUM = sum('SUM', 'null');
export const SUM0 = sum('SUM0', '0');

export const AVG: AggregateFunction = {
  usage: 'AVG(number)',
  resolve: takes([numeric], typeOfMean),
  accumulate({ args, type }, context) {
    const total = totalFor(type, context, '');
    const mean = context.code.bind(meanOf(args[0].type, type));
    const accumulation = counted(
      context,
      [total],
      (count) => `${count} === 0 ? null : ${mean}(${total.value}, ${count})`,
    );
    return { ...accumulation, rounds: isApproximate(type) };
  },
};

function meanOf(given: SqlType, result: SqlType): (total: never, count: number) => Exact | null {
  if (result.kind === 'DOUBLE') return (total: number, count) => total / count;
  if (result.kind === 'FLOAT') return (total: number, count) => Math.fround(total / count);
  if (result.kind !== 'DECIMAL') return divide;
  return (total: Exact, count) => fitted(divideHalfUp(rescale(total, scaleOf(given), result.scale), count), result);
}

/** Counts the rows, and gives each of `totals` the first argument. */
export function counted(
  context: AccumulationContext,
  totals: readonly Total[],
  result: (count: string) => string,
): Required<Pick<Accumulation, 'add' | 'retract' | 'merge' | 'result'>> {
  const count = plainTotal(context);
  return {
    add: ([value]) => count.add('1') + totals.map((total) => total.add(value)).join(''),
    retract: ([value]) => count.retract('1') + totals.map((total) => total.retract(value)).join(''),
    merge: () => [count, ...totals].map((total) => total.merge()).join(''),
    result: () => result(count.value),
  };
}

export function typeOfMean([type]: readonly SqlType[]): SqlType {
  return withNullable(widened(type, LEAST_SCALE_OF_MEAN), true);
}

export function isApproximate(type: SqlType): boolean {
  return isKind(type, 'FLOAT', 'DOUBLE');
}

export function scaleOf(type: SqlType): number {
  return type.kind === 'DECIMAL' ? type.scale : 0;
}

function widened(type: SqlType, leastScale: number): SqlType {
  return type.kind === 'DECIMAL' ? decimalType(MAX_DECIMAL_PRECISION, Math.max(type.scale, leastScale)) : type;
}

/** Where rows only come, adding them one by one gives Flink's digits. */
function totalFor(type: SqlType, context: AccumulationContext, round: string): Total {
  if (!isApproximate(type)) return exactTotal(context);
  return context.retracts ? preciseTotal(context) : plainTotal(context, round);
}

/** An integer that is too large wraps around, and a DECIMAL is NULL. */
export function fitted(value: Exact, type: SqlType): Exact | null {
  if (type.kind === 'DECIMAL') return withinPrecision(value, type.precision);
  return type.kind === 'BIGINT'
    ? wrap64(value)
    : wrap(value, type.kind === 'INT' ? 32 : type.kind === 'SMALLINT' ? 16 : 8);
}
