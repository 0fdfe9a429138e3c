// Running sums of the numbers that are not NULL.

import { add, subtract } from '../../values/exact.ts';
import type { AccumulationContext } from './contract.ts';

/** The parts of an `Accumulation` of one number. */
export interface Total {
  add(value: string): string;
  retract(value: string): string;
  merge(): string;
  readonly value: string;
}

export function plainTotal({ slot }: AccumulationContext, round = ''): Total {
  const sum = slot('0');
  const change = (term: string): string => `acc.${sum} = ${round}(acc.${sum} ${term});`;
  return {
    add: (value) => change(`+ ${value}`),
    retract: (value) => change(`- ${value}`),
    merge: () => change(`+ other.${sum}`),
    value: `acc.${sum}`,
  };
}

/** It never overflows, so a sum that comes back into range is right. */
export function exactTotal({ code, slot }: AccumulationContext): Total {
  const sum = slot('0');
  const change = (how: unknown, term: string): string => `acc.${sum} = ${code.bind(how)}(acc.${sum}, ${term});`;
  return {
    add: (value) => change(add, value),
    retract: (value) => change(subtract, value),
    merge: () => change(add, `other.${sum}`),
    value: `acc.${sum}`,
  };
}

interface PreciseTotal extends Total {
  /** The sum of the finite terms, and what rounding has taken from it. */
  readonly high: string;
  readonly low: string;
}

/** Keeps twice the digits of a DOUBLE, and counts what is not finite, so that a term taken back leaves no trace. */
export function preciseTotal({ code, slot }: AccumulationContext): PreciseTotal {
  const [high, low, above, below] = [slot('0'), slot('0'), slot('0'), slot('0')];
  const addFinite = (term: string): string =>
    `acc.${low} += ${code.bind(errorOfSum)}(acc.${high}, ${term}); acc.${high} += ${term};`;
  // NaN counts as both infinities, whose sum it is.
  const change = (value: string, sign: string): string => `{
    const term = ${value};
    if (term - term === 0) { ${addFinite(`${sign}term`)} }
    else { if (!(term < 0)) acc.${above} += ${sign}1; if (!(term > 0)) acc.${below} += ${sign}1; }
  }`;
  const rest = `(acc.${above} > 0 ? Infinity : 0) - (acc.${below} > 0 ? Infinity : 0)`;
  return {
    add: (value) => change(value, ''),
    retract: (value) => change(value, '-'),
    merge: () => addFinite(`other.${high}`) + [low, above, below].map((s) => `acc.${s} += other.${s};`).join(''),
    value: `(acc.${high} + acc.${low} + (${rest}))`,
    high: `acc.${high}`,
    low: `acc.${low}`,
  };
}

/** What `a + b` loses to rounding (Knuth). */
function errorOfSum(a: number, b: number): number {
  const sum = a + b;
  const part = sum - a;
  return a - (sum - part) + (b - part) || 0;
}
