// Brings memory into the processor's cache before it is needed, so that the waits for many places overlap.
//
// The processor looks only some hundred instructions ahead, and a plain loop in V8 spends most of them on its own checks.
// These read eight places in a row, which gets two to four times as many under way. Those left over are not read.

import { Generator } from './generator.ts';

const RUN = 8;

type Touch<From> = (from: From, places: Int32Array, stride?: number, offset?: number) => void;

/** Reads `from[place * stride + offset]` for each place. */
export const touchInts = toucher<Int32Array>('from[at]', 'item');
export const touchBytes = toucher<Uint8Array>('from[at]', 'item');

/** Likewise, but not what an item refers to. */
export const touchItems = toucher<readonly unknown[]>('from[at]', '+(item === null)');

/** Likewise, and also the start of the string or object that is there. */
export const touchObjects = toucher<readonly unknown[]>('from[at]', "+(typeof item === 'string')");

/** As `touchInts`, with a list of its own for each place. */
export const touchInLists = toucher<readonly Int32Array[]>('from[index][at]', 'item');

/** All the items of a run are fetched before any is looked at. What is seen is kept, or V8 would leave the reads out. */
function toucher<From>(fetch: string, look: string): Touch<From> {
  const generator = new Generator();
  const items = Array.from({ length: RUN }, () => generator.variable());
  const fetches = items.map(
    (item, i) => `index = (first + ${i}) | 0; at = (Math.imul(places[index], stride) + offset) | 0;
      const ${item} = ${fetch};`,
  );
  return generator.compile(`return function touch(from, places, stride = 1, offset = 0) {
    let seen = 0, index, at, item;
    for (let first = 0, last = places.length - ${RUN}; first <= last; first = (first + ${RUN}) | 0) {
      ${fetches.join('\n')}
      ${items.map((item) => `item = ${item}; seen ^= ${look};`).join('\n')}
    }
    ${generator.bind(new Int32Array(1))}[0] = seen;
  }`);
}
