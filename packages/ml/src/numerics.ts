import { UsageError } from '@millrace/core';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';

/** Of the diagonal: enough to solve with columns that repeat each other, and too little to slow convergence. */
const LEAST_DAMPING = 1e-10;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Adds `factor` times `other` to `target`. */
export function addTo(target: Float64Array, other: ArrayLike<number>, factor = 1): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] += factor * other[i];
  return target;
}

/** From `point` to the one that begins at `at` in `points`. */
export function squaredDistance(point: Float64Array, points: Float64Array, at: number): number {
  let sum = 0;
  for (let i = 0; i < point.length; i++) {
    const difference = point[i] - points[at + i];
    sum += difference * difference;
  }
  return sum;
}

/** The first, of equals. */
export function indexOfGreatest(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** Solves for a symmetric matrix with no negative eigenvalue, of which `upper` has the upper half, row by row. */
export function solveSymmetric(upper: Float64Array, right: Float64Array): Float64Array {
  const size = right.length;
  const matrix = new Matrix(size, size);
  for (let i = 0; i < size; i++)
    for (let j = i + 1; j < size; j++) matrix.set(i, j, upper[i * size + j]).set(j, i, upper[i * size + j]);
  for (let damping = LEAST_DAMPING; damping <= 1; damping *= 100) {
    for (let i = 0; i < size; i++) matrix.set(i, i, upper[i * size + i] * (1 + damping) || 1);
    const decomposition = new CholeskyDecomposition(matrix);
    if (decomposition.isPositiveDefinite())
      return Float64Array.from(decomposition.solve(Matrix.columnVector(right)).getColumn(0));
  }
  throw tooLarge('The values');
}

export function tooLarge(what: string): UsageError {
  return new UsageError(`${what} are too large to compute with: their squares overflow. Divide them by a constant`);
}
