// Many groups tend to have the same values. One copy for all takes less memory, and stays in the processor's cache.
//
// A text's hash gives it a set of four places, each of which has a hash and then a text.

const SET_BITS = 15;
const SET_LENGTH = 8;
/** Longer ones would hold too much memory here once their bags have gone. */
const LONGEST = 64;

let places: (number | string)[] | undefined;
let evictions = 0;

/** Gives an equal text that it has been given before, if it still has one. `hash` is not 0. */
export function shared(text: string, hash: number): string {
  if (text.length > LONGEST) return text;
  const all = (places ??= new Array<number | string>(SET_LENGTH << SET_BITS).fill(0));
  let at = placeOf(all, hash);
  if (at < 0) at = setOf(hash) + (evictions = (evictions + 2) % SET_LENGTH);
  else if (all[at] === hash && all[at + 1] === text) return all[at + 1] as string;
  all[at] = hash;
  return (all[at + 1] = text);
}

function setOf(hash: number): number {
  return (hash >>> (32 - SET_BITS)) * SET_LENGTH;
}

/** The place that has the hash or is free, or -1. */
function placeOf(all: readonly unknown[], hash: number): number {
  const set = setOf(hash);
  for (let at = set; at < set + SET_LENGTH; at += 2) if (all[at] === hash || all[at] === 0) return at;
  return -1;
}
