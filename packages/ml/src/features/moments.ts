// Means and spreads by Welford's method, which keeps its precision for values as far from 0 as timestamps are.

import type { Summing } from '../dataflow/pass.ts';

export interface Moments {
  count: number;
  readonly means: Float64Array;
  /** The sums of squared distances from the mean. */
  readonly squares: Float64Array;
  readonly least: Float64Array;
  readonly greatest: Float64Array;
}

export function noMoments(width: number): Moments {
  const filled = (value: number): Float64Array => new Float64Array(width).fill(value);
  return { count: 0, means: filled(0), squares: filled(0), least: filled(Infinity), greatest: filled(-Infinity) };
}

export function addToMoments(moments: Moments, values: ArrayLike<number>): void {
  const { means, squares, least, greatest } = moments;
  const share = 1 / ++moments.count;
  for (let i = 0; i < means.length; i++) {
    const value = values[i];
    const distance = value - means[i];
    means[i] += distance * share;
    squares[i] += distance * (value - means[i]);
    if (value < least[i]) least[i] = value;
    if (value > greatest[i]) greatest[i] = value;
  }
}

export function mergeMoments(into: Moments, other: Moments): Moments {
  const share = other.count / (into.count + other.count);
  for (let i = 0; i < into.means.length; i++) {
    const distance = other.means[i] - into.means[i];
    into.means[i] += distance * share;
    into.squares[i] += other.squares[i] + distance * distance * into.count * share;
    into.least[i] = Math.min(into.least[i], other.least[i]);
    into.greatest[i] = Math.max(into.greatest[i], other.greatest[i]);
  }
  into.count += other.count;
  return into;
}

export function summingMoments<T>(width: number, valuesOf: (record: T) => ArrayLike<number>): Summing<T, Moments> {
  const moments = noMoments(width);
  return { add: (record) => addToMoments(moments, valuesOf(record)), total: () => moments };
}
