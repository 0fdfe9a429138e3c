// Clusters the sample several times, each from greedy k-means++, and keeps the best.

import { UsageError } from '@millrace/core';
import { chances } from '../chance.ts';
import { squaredDistance } from '../numerics.ts';
import { assign, Centres, CLEARLY_LESS, moveCentres, noAssignment } from './lloyd.ts';
import type { WeightedPoint } from './sample.ts';

const MAX_TRIES = 10;
const MAX_ROUNDS = 30;
const TOLERANCE = 1e-3;
/** Multiplications in one round of all tries. A large problem gets fewer tries. */
const EFFORT = 8e6;

interface Outcome {
  readonly centres: Float64Array;
  readonly inertia: number;
}

export function firstCentres(sample: readonly WeightedPoint[], k: number, seed: number): Float64Array {
  const tries = Math.min(MAX_TRIES, Math.ceil(EFFORT / (sample.length * k * sample[0].point.length)));
  const outcomes = Array.from({ length: tries }, (_, at) => settle(sample, spreadOut(sample, k, chances(seed, at)), k));
  return outcomes.reduce((best, one) => (one.inertia < best.inertia * CLEARLY_LESS ? one : best)).centres;
}

function spreadOut(sample: readonly WeightedPoint[], k: number, chance: () => number): Float64Array {
  const width = sample[0].point.length;
  const centres = new Float64Array(k * width);
  const candidateCount = 2 + Math.floor(Math.log(k));
  // What each point adds to the inertia.
  let costs = new Float64Array(sample.length).fill(Infinity);
  for (let found = 0; found < k; found++) {
    const odds = found === 0 ? Float64Array.from(sample, ({ weight }) => weight) : costs;
    if (sumOf(odds) === 0) throw new UsageError(`kMeans cannot find ${k} clusters among ${found} different points`);
    const before = costs;
    for (let candidate = 0, least = Infinity; candidate < candidateCount; candidate++) {
      const centre = sample[draw(odds, chance())].point;
      const after = new Float64Array(sample.length);
      for (let i = 0; i < after.length; i++)
        after[i] = Math.min(before[i], sample[i].weight * squaredDistance(sample[i].point, centre, 0));
      if (sumOf(after) >= least * CLEARLY_LESS) continue;
      [least, costs] = [sumOf(after), after];
      centres.set(centre, found * width);
    }
  }
  return centres;
}

function settle(sample: readonly WeightedPoint[], first: Float64Array, k: number): Outcome {
  for (let round = 1, centres = new Centres(first); ; round++) {
    const assignment = noAssignment(centres, k);
    for (const { point, weight } of sample) assign(assignment, centres, point, weight);
    const { next, isDone } = moveCentres(centres.values, assignment, TOLERANCE);
    if (isDone || round === MAX_ROUNDS) return { centres: next, inertia: assignment.inertia };
    centres = new Centres(next);
  }
}

function draw(odds: Float64Array, chance: number): number {
  let left = chance * sumOf(odds);
  for (let at = 0; at < odds.length; at++) if ((left -= odds[at]) < 0) return at;
  return odds.findLastIndex((one) => one > 0);
}

function sumOf(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum;
}
