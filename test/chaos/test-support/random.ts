import fc from 'fast-check';

export type Random = ReturnType<typeof seededRandom>;

/** The same seed gives the same choices. */
export function seededRandom(seed: number) {
  const [numbers] = fc.sample(fc.noBias(fc.infiniteStream(fc.nat())), { seed, numRuns: 1 });
  const below = (limit: number): number => numbers.next().value % limit;
  return {
    below,
    shuffled<T>(items: readonly T[]): T[] {
      const left = [...items];
      return items.map(() => left.splice(below(left.length), 1)[0]);
    },
  };
}
