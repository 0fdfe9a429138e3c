import { keyCode } from '../../generate/code.ts';
import type { Accumulation, AccumulationContext } from './contract.ts';
import { HashedBags } from './hashed-bag.ts';
import { IN_ACCUMULATOR } from './pages.ts';

/** Lets `inner` see only the first of equal arguments come, and the last go. */
export function distinctly(
  inner: Accumulation,
  argumentCount: number,
  { code, bagSlot, retracts }: AccumulationContext,
): Accumulation {
  const [seen, bags] = [bagSlot(), code.bind(new HashedBags(retracts))];
  const adding = (args: readonly string[], times: string): string =>
    `if (${bags}.add(acc.${seen}, ${keyCode(args)}, ${times}, pages)) { ${inner.add(args)} }`;
  const parts = argumentCount === 1 ? ['value'] : Array.from({ length: argumentCount }, (_, i) => `value[${i}]`);
  const visit = (): string => `(value, count) => { ${adding(parts, 'count')} }`;
  return {
    ...inner,
    add: (args) => adding(args, '1'),
    retract:
      inner.retract &&
      ((args) => `if (${bags}.remove(acc.${seen}, ${keyCode(args)}, pages)) { ${inner.retract!(args)} }`),
    merge: inner.merge && (() => `${bags}.each(other.${seen}, ${visit()}, ${code.bind(IN_ACCUMULATOR)});`),
  };
}

/** COUNT(DISTINCT …) is the size of the bag, so no row need learn whether its value is new. */
export function distinctCount({ code, bagSlot, retracts }: AccumulationContext): Accumulation {
  const [seen, bags] = [bagSlot(), code.bind(new HashedBags(retracts))];
  const adding = (value: string, times: string): string => `${bags}.add(acc.${seen}, ${value}, ${times}, pages);`;
  return {
    add: (args) => (retracts ? adding(keyCode(args), '1') : `${bags}.addSoon(acc.${seen}, ${keyCode(args)}, pages);`),
    retract: (args) => `${bags}.remove(acc.${seen}, ${keyCode(args)}, pages);`,
    merge: () =>
      `${bags}.each(other.${seen}, (value, count) => { ${adding('value', 'count')} }, ${code.bind(IN_ACCUMULATOR)});`,
    result: () => `acc.${seen}.size`,
  };
}
