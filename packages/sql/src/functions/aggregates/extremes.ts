import { isNumeric, isText, isTimestamp, isKind, type SqlType, withNullable } from '../../types/sql-type.ts';
import { comparator, compareCode } from '../../values/compare.ts';
import type { AggregateFunction } from '../contract.ts';
import { anything, takes } from '../overloads.ts';
import type { Accumulation, AccumulationContext } from './contract.ts';
import { greatestOf, leastOf, sortedValues } from './sorted-bag.ts';

function extreme(name: 'MIN' | 'MAX'): AggregateFunction {
  return {
    usage: `${name}(value)`,
    ignoresRepeats: true,
    resolve: takes([anything], ([type]) => withNullable(type, true)),
    accumulate({ type }, context) {
      if (!context.retracts) return bestSoFar(type, name === 'MIN' ? '<' : '>', context);
      const { bag, ...accumulation } = sortedValues(comparator(type), context);
      const end = context.code.bind(name === 'MIN' ? leastOf : greatestOf);
      return { ...accumulation, result: () => `${end}(${bag}, pages)` };
    },
  };
}

export const MIN = extreme('MIN');
export const MAX = extreme('MAX');

function bestSoFar(type: SqlType, beats: '<' | '>', context: AccumulationContext): Accumulation {
  const { slot, value, set } = optionalSlot(type, context);
  const offer = (offered: string): string =>
    `if (!acc.${slot.isSet} || ${compareCode(type, offered, `acc.${slot.value}`, context.code)} ${beats} 0) { ${set(offered)} }`;
  return {
    add: ([offered]) => offer(offered),
    merge: () => `if (other.${slot.isSet}) ${offer(`other.${slot.value}`)}`,
    result: () => value,
  };
}

interface OptionalSlot {
  readonly slot: { readonly isSet: string; readonly value: string };
  /** NULL until it is set. */
  readonly value: string;
  readonly set: (value: string) => string;
}

/** A NULL among numbers would make state box them all. */
export function optionalSlot(type: SqlType, context: AccumulationContext): OptionalSlot {
  const isNumber = isNumeric(type) || isTimestamp(type) || isKind(type, 'DATE', 'TIME');
  const slot = { isSet: context.slot('false'), value: context.slot(isNumber ? '0' : isText(type) ? "''" : 'null') };
  return {
    slot,
    value: `(acc.${slot.isSet} ? acc.${slot.value} : null)`,
    set: (value) => `acc.${slot.isSet} = true; acc.${slot.value} = ${value};`,
  };
}
