// The functions that go by the order in which rows arrive. Of equal values, a retraction takes the oldest.

import { keysEqual } from '@millrace/core';
import { INT, type SqlType, STRING, withNullable } from '../../types/sql-type.ts';
import { comparator } from '../../values/compare.ts';
import type { Value } from '../../values/value.ts';
import type { AggregateFunction } from '../contract.ts';
import { anything, optional, takes, text } from '../overloads.ts';
import type { Accumulation, AccumulationContext } from './contract.ts';
import { optionalSlot } from './extremes.ts';
import type { Bag, Pages } from './pages.ts';
import { countSorted, greatestOf, leastAbove, leastOf } from './sorted-bag.ts';

function atEnd(name: 'FIRST_VALUE' | 'LAST_VALUE'): AggregateFunction {
  const isFirst = name === 'FIRST_VALUE';
  return {
    usage: `${name}(value)`,
    resolve: takes([anything], ([type]) => withNullable(type, true)),
    accumulate({ type, nulls }, context) {
      const takesNulls = nulls === 'RESPECT';
      if (context.retracts) return { ...inArrivalOrder(type, isFirst ? leastOf : greatestOf, context), takesNulls };
      const { slot, value, set } = optionalSlot(type, context);
      const add = ([given]: readonly string[]): string =>
        `if (${isFirst ? `!acc.${slot.isSet}` : 'true'}) { ${set(given)} }`;
      return { takesNulls, add, result: () => value };
    },
  };
}

export const FIRST_VALUE = atEnd('FIRST_VALUE');
export const LAST_VALUE = atEnd('LAST_VALUE');

/** Numbers the values, and keeps them in order of number and in order of value. */
function inArrivalOrder(
  type: SqlType,
  endOf: typeof leastOf,
  { code, slot, bagSlot }: AccumulationContext,
): Accumulation {
  const byNumber = (a: Value, b: Value): number => (a as number[])[0] - (b as number[])[0];
  const byValue = comparator(pairType(type, INT));

  function count(numbers: Bag, values: Bag, value: Value, number: number, change: number, pages: Pages): void {
    countSorted(numbers, [number, value], change, byNumber, pages);
    countSorted(values, [value, number], change, byValue, pages);
  }

  function retract(numbers: Bag, values: Bag, value: Value, pages: Pages): void {
    const oldest = leastAbove(values, [value, 0], byValue, pages) as [Value, number] | undefined;
    if (oldest && keysEqual(oldest[0], value)) count(numbers, values, value, oldest[1], -1, pages);
  }

  const [arrivals, numbers, values] = [slot('0'), bagSlot(), bagSlot()].map((name) => `acc.${name}`);
  return {
    add: ([value]) => `${code.bind(count)}(${numbers}, ${values}, ${value}, ++${arrivals}, 1, pages);`,
    retract: ([value]) => `${code.bind(retract)}(${numbers}, ${values}, ${value}, pages);`,
    result: () => `(${code.bind(endOf)}(${numbers}, pages)?.[1] ?? null)`,
  };
}

export function pairType(...types: [SqlType, SqlType]): SqlType {
  return { kind: 'ROW', nullable: false, fields: types.map((type, i) => ({ name: `f${i}`, type })) };
}

/** The result is as long as the list, so looking through that costs no more. */
export function listed({ code, slot }: AccumulationContext, result: (list: string) => string): Accumulation {
  const list = `acc.${slot('[]', 'grows')}`;
  return {
    add: ([value]) => `${list}.push(${value});`,
    retract: ([value]) => `${code.bind(removeOldest)}(${list}, ${value});`,
    result: () => result(list),
  };
}

function removeOldest(list: Value[], value: Value): void {
  const at = list.findIndex((item) => keysEqual(item, value));
  if (at >= 0) list.splice(at, 1);
}

export const ARRAY_AGG: AggregateFunction = {
  usage: 'ARRAY_AGG(value [IGNORE NULLS])',
  resolve: takes([anything], ([element]) => ({ kind: 'ARRAY', element, nullable: true })),
  accumulate: ({ nulls }, context) => ({
    ...listed(context, (list) => `${list}.length === 0 ? null : ${list}.slice()`),
    takesNulls: nulls !== 'IGNORE',
  }),
};

export const LISTAGG: AggregateFunction = {
  usage: 'LISTAGG(text[, separator])',
  resolve: takes([text, optional(text)], STRING),
  accumulate(_, context) {
    if (!context.retracts) {
      const joined = `acc.${context.slot('null', 'grows')}`;
      return {
        add: ([value, separator = "','"]) =>
          `${joined} = ${joined} === null ? ${value} : ${joined} + ${separator} + ${value};`,
        result: () => joined,
      };
    }
    const latest = `acc.${context.slot("''")}`;
    const inList = listed(context, (list) => `${list}.length === 0 ? null : ${list}.join(${latest})`);
    return { ...inList, add: ([value, separator = "','"]) => `${latest} = ${separator}; ${inList.add([value])}` };
  },
};
