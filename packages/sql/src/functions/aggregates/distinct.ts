import { keyCode } from '../../generate/code.ts';
import type { Accumulation, AccumulationContext } from './contract.ts';
import { addOnce, addOnceSoon, eachOnce } from './growing-bag.ts';
import { HashedBags } from './hashed-bag.ts';
import { IN_ACCUMULATOR } from './pages.ts';

/** JavaScript for the bag of the values that have been seen. */
interface Seen {
  readonly size: string;
  /** Expressions that tell whether the value is the first of its kind to come, or the last to go. */
  add(value: string, times: string): string;
  remove(value: string): string;
  /** For when it need not be known whether the value is new. */
  addSoon(value: string): string;
  /** Runs the statements for each `value` of the accumulator `other`, with its `count`. */
  eachOfOther(statements: string): string;
}

function seenValues({ code, bagSlot, retracts }: AccumulationContext): Seen {
  const slot = bagSlot();
  const counted = code.bind(new HashedBags(true));
  const add: Seen['add'] = (value, times) =>
    retracts
      ? `${counted}.add(acc.${slot}, ${value}, ${times}, pages)`
      : `${code.bind(addOnce)}(acc.${slot}, ${value}, pages)`;
  const each = retracts ? `${counted}.each` : code.bind(eachOnce);
  return {
    size: `acc.${slot}.size`,
    add,
    remove: (value) => `${counted}.remove(acc.${slot}, ${value}, pages)`,
    addSoon: (value) => (retracts ? add(value, '1') : `${code.bind(addOnceSoon)}(acc.${slot}, ${value}, pages)`),
    eachOfOther: (statements) =>
      `${each}(other.${slot}, (value, count) => { ${statements} }, ${code.bind(IN_ACCUMULATOR)});`,
  };
}

/** Lets `inner` see only the first of equal arguments come, and the last go. */
export function distinctly(inner: Accumulation, argumentCount: number, context: AccumulationContext): Accumulation {
  const seen = seenValues(context);
  const adding = (args: readonly string[], times: string): string =>
    `if (${seen.add(keyCode(args), times)}) { ${inner.add(args)} }`;
  const parts = argumentCount === 1 ? ['value'] : Array.from({ length: argumentCount }, (_, i) => `value[${i}]`);
  return {
    ...inner,
    add: (args) => adding(args, '1'),
    retract: inner.retract && ((args) => `if (${seen.remove(keyCode(args))}) { ${inner.retract!(args)} }`),
    merge: inner.merge && (() => seen.eachOfOther(adding(parts, 'count'))),
  };
}

/** COUNT(DISTINCT …) is the size of the bag, so no row need learn whether its value is new. */
export function distinctCount(context: AccumulationContext): Accumulation {
  const seen = seenValues(context);
  return {
    add: (args) => `${seen.addSoon(keyCode(args))};`,
    retract: (args) => `${seen.remove(keyCode(args))};`,
    merge: () => seen.eachOfOther(`${seen.add('value', 'count')};`),
    result: () => seen.size,
  };
}
