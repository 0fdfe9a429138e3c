import { copyValue } from '@millrace/core';
import type { Accumulation, AccumulationContext, Folding } from './contract.ts';

/** The state must be a value that can be copied. */
export function accumulationOf<State>(folding: Folding<State>, { code, slot }: AccumulationContext): Accumulation {
  const own = code.bind(folding);
  const state = slot(`${own}.create()`, 'grows');
  const calling = (method: string, args: readonly string[]): string =>
    `acc.${state} = ${own}.${method}(${[`acc.${state}`, ...args].join(', ')});`;
  return {
    takesNulls: folding.takesNulls,
    add: (args) => calling('add', args),
    retract: folding.retract && ((args) => calling('retract', args)),
    merge: folding.merge && (() => calling('merge', [`${code.bind(copyValue)}(other.${state})`])),
    result: () => `${own}.result(acc.${state})`,
  };
}
