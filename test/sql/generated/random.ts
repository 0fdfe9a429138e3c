/** Choices that follow from one number, so that a failing case can be made again from it. */
export function randomFrom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (count: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.floor((((state ^ (state >>> 15)) >>> 0) / 2 ** 32) * count);
  };
  const pick = <T>(items: readonly T[]) => items[below(items.length)];
  return {
    below,
    pick,
    chance: (percent: number) => below(100) < percent,
    oneOf: <T>(...makers: (() => T)[]) => pick(makers)(),
    several: <T>(least: number, most: number, make: (index: number) => T) =>
      Array.from({ length: least + below(most - least + 1) }, (_, index) => make(index)),
  };
}

export type Random = ReturnType<typeof randomFrom>;
