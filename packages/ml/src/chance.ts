// Chance goes by the record and the seed, so that it is the same in whichever subtask a record is.

import { hashKey } from '@millrace/core';

/** Above 0 and below 1, and the same for equal arguments. */
export function chanceOf(seed: number, key: unknown): number {
  // Hashed again, since keys whose parts' hashes differ alike would otherwise move together from seed to seed.
  return ((hashKey(hashKey(key) ^ hashKey(seed + 0.5)) >>> 0) + 0.5) / 2 ** 32;
}

/** A series of such numbers. */
export function chances(seed: number, key: unknown): () => number {
  let count = 0;
  return () => chanceOf(seed, [key, count++]);
}
