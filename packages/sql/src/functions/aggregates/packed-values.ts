// A number, or a text in Latin-1, as a hash and some 32-bit words. Two values are equal just when their words are.
// State holds them so, and neither the layout nor the hash may change.
//
// The lowest byte of the first word is `NUMBER` or the length of the text. The text's units follow it, a byte each; a
// number's two halves are the next words.

import { scramble } from '@millrace/core';
import type { Value } from '../../values/value.ts';

const NUMBER = 0xff;
const NUMBER_WIDTH = 4;
const bits = new DataView(new ArrayBuffer(8));

/** How many items the value needs, with its hash. Infinity if it cannot be packed. */
export function packedWidth(value: Value): number {
  if (typeof value === 'number') return NUMBER_WIDTH;
  return typeof value === 'string' && !/[^\0-\xff]/.test(value) ? 2 + (value.length >> 2) : Infinity;
}

/** Tells whether it fits. The hash is never 0. */
export function pack(value: Value, into: Int32Array, at: number, width: number): boolean {
  let next = at + 1;
  let hash = 0;
  let word;
  if (typeof value === 'string') {
    if (value.length >= 4 * (width - 1)) return false;
    let allBits = 0;
    word = value.length;
    for (let byte = 1; byte <= value.length; byte++) {
      if ((byte & 3) === 0) {
        hash = mix(hash, (into[next++] = word));
        word = 0;
      }
      const unit = value.charCodeAt(byte - 1);
      allBits |= unit;
      word |= unit << (byte << 3);
    }
    if (allBits > 0xff) return false;
  } else if (typeof value === 'number' && !Number.isNaN(value) && width >= NUMBER_WIDTH) {
    // Adding 0 makes -0 the same as 0.
    bits.setFloat64(0, value + 0);
    into[next++] = NUMBER;
    hash = mix(hash, (into[next++] = bits.getInt32(0)));
    word = bits.getInt32(4);
  } else return false;

  into[at] = scramble(mix(hash, (into[next++] = word))) || 1;
  while (next < at + width) into[next++] = 0;
  return true;
}

function mix(hash: number, word: number): number {
  return Math.imul(hash ^ (hash >>> 15) ^ word, 0x9e3779b1);
}

export function unpack(from: ArrayLike<number>, at: number): Value {
  const length = from[at + 1] & 0xff;
  if (length === NUMBER) {
    bits.setInt32(0, from[at + 2]);
    bits.setInt32(4, from[at + 3]);
    return bits.getFloat64(0);
  }
  const units: number[] = [];
  for (let byte = 1; byte <= length; byte++) units.push((from[at + 1 + (byte >> 2)] >> (byte << 3)) & 0xff);
  return String.fromCharCode(...units);
}
