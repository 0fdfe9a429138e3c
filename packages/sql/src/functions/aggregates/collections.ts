// The functions that need all of a group's values, in no particular order.

import { BIGINT, DOUBLE, isInteger, isNumeric, type SqlType, withNullable } from '../../types/sql-type.ts';
import { comparator, nullsFirst } from '../../values/compare.ts';
import type { Value } from '../../values/value.ts';
import type { AggregateFunction } from '../contract.ts';
import { anything, as, either, optional, takes } from '../overloads.ts';
import { distinctCount } from './distinct.ts';
import { optionalSlot } from './extremes.ts';
import { entriesOf, leastOf, sortedValues } from './sorted-bag.ts';
import { counted } from './sums.ts';

export const COLLECT: AggregateFunction = {
  usage: 'COLLECT(value)',
  resolve: takes([anything], ([element]) => ({ kind: 'MULTISET', element, nullable: false })),
  accumulate({ args }, context) {
    const { bag, ...accumulation } = sortedValues(comparator(args[0].type), context);
    return { ...accumulation, result: () => `${context.code.bind(entriesOf)}(${bag}, pages)` };
  },
};

/** It is exact, so it takes retractions too. */
export const APPROX_COUNT_DISTINCT: AggregateFunction = {
  usage: 'APPROX_COUNT_DISTINCT(value)',
  ignoresRepeats: true,
  resolve: takes([anything], withNullable(BIGINT, false)),
  accumulate: (_, context) => distinctCount(context),
};

export const SINGLE_VALUE: AggregateFunction = {
  usage: 'SINGLE_VALUE(value)',
  resolve: takes([anything], ([type]) => withNullable(type, true)),
  accumulate({ type }, context) {
    const rows = counted(context, [], (count) => count);
    const fault = {
      condition: `${rows.result()} > 1`,
      message: 'A subquery that stands for one value has more than one row',
    };
    const ofOne = (value: string) => (): string => `${rows.result()} === 1 ? ${value} : null`;
    if (!context.retracts) {
      const { value, set } = optionalSlot(type, context);
      return { takesNulls: true, fault, add: (args) => rows.add(args) + set(args[0]), result: ofOne(value) };
    }
    const values = sortedValues(nullsFirst(comparator(type)), context);
    return {
      ...{ takesNulls: true, fault },
      add: (args) => rows.add(args) + values.add(args),
      retract: (args) => rows.retract(args) + values.retract(args),
      result: ofOne(`${context.code.bind(leastOf)}(${values.bag}, pages)`),
    };
  },
};

const DOUBLES: SqlType = { kind: 'ARRAY', element: DOUBLE, nullable: true };
const [number, frequency] = [as(DOUBLE, isNumeric), optional(as(BIGINT, isInteger))];
const numbers = as(DOUBLES, (given) => given.kind === 'ARRAY' && isNumeric(given.element));

export const PERCENTILE: AggregateFunction = {
  usage: 'PERCENTILE(number, share or array of shares[, frequency])',
  resolve: either(takes([number, number, frequency], DOUBLE), takes([number, numbers, frequency], DOUBLES)),
  accumulate(_, context) {
    const { code } = context;
    const values = sortedValues(comparator(DOUBLE), context);
    const shares = context.slot('null');
    const counting =
      (method: 'add' | 'retract') =>
      ([value, share, times = '1']: readonly string[]): string =>
        `acc.${shares} ??= ${share}; if (${times} > 0) ${values[method]([value, `Number(${times})`])}`;
    return {
      add: counting('add'),
      retract: counting('retract'),
      merge: () => `acc.${shares} ??= other.${shares}; ${values.merge()}`,
      result: () => `${code.bind(percentiles)}(${code.bind(entriesOf)}(${values.bag}, pages), acc.${shares})`,
    };
  },
};

function requireShare(share: Value): number {
  if (typeof share === 'number' && share >= 0 && share <= 1) return share;
  throw new RangeError(`PERCENTILE takes a share from 0 to 1, not ${String(share)}`);
}

function percentiles(entries: readonly [value: number, count: number][], shares: number | readonly Value[]): Value {
  if (entries.length === 0) return null;
  const total = entries.reduce((sum, [, count]) => sum + count, 0);

  function percentile(share: Value): number {
    const position = requireShare(share) * (total - 1) + 1;
    const [below, above] = [Math.floor(position), Math.ceil(position)];
    let at = 0;
    let passed = entries[0][1];
    while (passed < below) passed += entries[++at][1];
    if (passed >= above) return entries[at][0];
    return (above - position) * entries[at][0] + (position - below) * entries[at + 1][0];
  }

  return typeof shares === 'number' ? percentile(shares) : shares.length === 0 ? null : shares.map(percentile);
}
