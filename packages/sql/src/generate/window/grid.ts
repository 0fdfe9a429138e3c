import type { WindowShape } from '../../plan/aggregates.ts';

export type RegularShape = Exclude<WindowShape, { kind: 'SESSION' }>;

/** The last time at or before `time` that is `offset` plus a multiple of `step`. */
export function startOf(time: number, step: number, offset: number): number {
  return Math.floor((time - offset) / step) * step + offset;
}

export function stepOf(shape: RegularShape): number {
  return shape.kind === 'TUMBLE' ? shape.size : shape.step;
}

/** The length of the slices in which no window starts or ends. */
export function sliceOf(shape: RegularShape): number {
  let [a, b] = [shape.size, stepOf(shape)];
  while (b > 0) [a, b] = [b, a % b];
  return a;
}
