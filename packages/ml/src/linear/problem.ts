// The solver sees features shifted and scaled to about 1, so that it converges on any data. The penalty and the model
// are in terms of the features as they came, so this changes no answer.

import type { Encoding } from '../features/encoding.ts';
import type { Category } from '../features/fields.ts';
import type { Moments } from '../features/moments.ts';
import type { LinearAlgorithm, LinearModel } from '../model.ts';
import { dot } from '../numerics.ts';
import { scoreCountOf } from './losses.ts';

/** Up to here, the matrix of second derivatives is quick to sum up, send and solve with. */
export const MAX_NEWTON_WEIGHTS = 512;

export interface LinearSpec {
  readonly algorithm: LinearAlgorithm;
  readonly label: string;
  readonly regularization: number;
}

/** Its weights are one row for each score: a weight for each feature, and then the intercept. */
export interface Problem {
  readonly algorithm: LinearAlgorithm;
  readonly encoding: Encoding;
  readonly classes: readonly Category[];
  readonly shifts: Float64Array;
  readonly factors: Float64Array;
  /** For each weight: the second derivative of its penalty. */
  readonly penalties: Float64Array;
}

export function problemOf(
  { algorithm, regularization }: LinearSpec,
  { encoding, classes }: Pick<Problem, 'encoding' | 'classes'>,
  { count, means, squares }: Moments,
): Problem {
  // Features that are mostly 0 stay so, since zeros cost nothing.
  const shifts = means.map((mean, i) => (mean * mean * count > squares[i] ? mean : 0));
  const factors = squares.map((sum) => 1 / (Math.sqrt((sum + regularization) / count) || 1));
  const size = factors.length + 1;
  const penalties = Float64Array.from({ length: scoreCountOf(classes.length) * size }, (_, at) =>
    at % size < factors.length ? regularization * factors[at % size] ** 2 : 0,
  );
  return { algorithm, encoding, classes, shifts, factors, penalties };
}

export function modelOf(problem: Problem, weights: Float64Array, count: number): LinearModel {
  const { algorithm, encoding, classes, shifts, factors } = problem;
  const size = factors.length + 1;
  const coefficients = Array.from({ length: weights.length / size }, (_, row) =>
    Array.from(factors, (factor, i) => factor * weights[row * size + i]),
  );
  const intercepts = coefficients.map((row, at) => weights[(at + 1) * size - 1] - dot(row, shifts));
  // Probabilities depend only on the differences between several intercepts.
  const isShiftable = algorithm === 'logisticRegression' && intercepts.length > 1;
  const mean = isShiftable ? intercepts.reduce((a, b) => a + b) / intercepts.length : 0;
  return { algorithm, encoding, count, classes, coefficients, intercepts: intercepts.map((one) => one - mean) };
}

export function weightsOf({ shifts, factors }: Problem, { coefficients, intercepts }: LinearModel): Float64Array {
  return Float64Array.from(
    coefficients.flatMap((row, at) => [...row.map((one, i) => one / factors[i]), intercepts[at] + dot(row, shifts)]),
  );
}

/** Weights that predict `mean` whatever the features. */
export function constantWeights({ penalties }: Problem, mean: number): Float64Array {
  return new Float64Array(penalties.length).fill(mean, -1);
}
