// The first centres are found on a weighted sample. Half of a point's chance goes by its distance from the mean, so that
// small clusters far from the rest are not missed. It is a priority sample, which subtasks can draw apart and merge.

import type { DataStream } from '@millrace/api';
import { chanceOf } from '../chance.ts';
import { hashOfRow } from '../features/blocks.ts';
import { type Prepared, withMoments } from '../features/prepare.ts';
import { rowPass } from '../features/row-pass.ts';
import type { Survey } from '../features/survey.ts';
import { squaredDistance } from '../numerics.ts';

const LEAST_SIZE = 4096;
const POINTS_PER_CENTRE = 20;
/** The sample is smaller where it would take more numbers than this. */
const MAX_VALUES = 4 << 20;

export interface WeightedPoint {
  readonly point: Float64Array;
  readonly weight: number;
}

/** It stands for all the records that are equal to it. */
interface Candidate {
  readonly point: Float64Array;
  readonly importance: number;
  readonly priority: number;
  count: number;
}

/** By hash. */
type Candidates = Map<number, Candidate>;

interface Spread extends Survey {
  readonly mean: Float64Array;
  readonly variance: number;
  readonly size: number;
}

export function withSample<R>(
  prepared: Prepared,
  { k, seed }: { readonly k: number; readonly seed: number },
  conclude: (sample: WeightedPoint[], survey: Survey) => R,
): DataStream<R> {
  const spread = withMoments(prepared, 'Measure features', ({ means, squares, count }, survey): Spread => {
    const size = Math.max(2 * k, Math.min(Math.max(LEAST_SIZE, POINTS_PER_CENTRE * k), MAX_VALUES / means.length));
    return { ...survey, mean: means, variance: squares.reduce((a, b) => a + b) / count || 1, size: Math.floor(size) };
  });
  return rowPass<Spread, Candidates, R>(prepared.blocks, spread, {
    name: 'Choose first centres',
    start({ mean, variance, size }) {
      const candidates: Candidates = new Map();
      let threshold = Infinity;
      return {
        add(point, block, row) {
          const hash = hashOfRow(block, row);
          const importance = 1 + squaredDistance(point, mean, 0) / variance;
          const priority = chanceOf(seed, hash) / importance;
          if (priority > threshold) return;
          const known = candidates.get(hash);
          if (known) return void known.count++;
          candidates.set(hash, { point: point.slice(), importance, priority, count: 1 });
          if (candidates.size > 2 * size) threshold = trim(candidates, size);
        },
        total: () => (trim(candidates, size), candidates),
      };
    },
    merge(into, other, { size }) {
      for (const [hash, one] of other) into.set(hash, { ...one, count: one.count + (into.get(hash)?.count ?? 0) });
      return (trim(into, size), into);
    },
    conclude(candidates, survey) {
      const threshold = trim(candidates, survey.size);
      const sample = [...candidates]
        .sort(([a], [b]) => a - b)
        .map(([, { point, importance, count }]) => ({ point, weight: count / Math.min(1, importance * threshold) }));
      return conclude(sample, survey);
    },
  });
}

/** Keeps those of the lowest priorities, and gives the greatest that can still be among them. */
function trim(candidates: Candidates, size: number): number {
  if (candidates.size < size) return Infinity;
  const threshold = Float64Array.from(candidates.values(), ({ priority }) => priority).sort()[size - 1];
  for (const [hash, { priority }] of candidates) if (priority > threshold) candidates.delete(hash);
  return threshold;
}
