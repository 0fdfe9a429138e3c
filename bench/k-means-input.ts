// Points in clusters that overlap, so that k-means has work to do in every round.

import { draw } from './jobs/hash.ts';

export const CLUSTERS = 32;
export const DIMENSIONS = 16;

export function pointAt(index: number): number[] {
  const cluster = draw(0, index, CLUSTERS);
  const point: number[] = [];
  for (let axis = 0; axis < DIMENSIONS; axis++)
    point.push(draw(-1 - axis, cluster, 100) + draw(1 + axis, index, 1 << 20) / 8192);
  return point;
}

export function firstCentres(): number[][] {
  return Array.from({ length: CLUSTERS }, (_, index) => pointAt(index));
}
