import { chances } from '../chance.ts';
import type { Category } from '../features/fields.ts';
import { solveSymmetric } from '../numerics.ts';

/** All the ratings of one user, or of one item. */
export interface Rated {
  readonly id: Category;
  readonly others: Category[];
  readonly ratings: Float64Array;
}

export interface Factor {
  readonly isUser: boolean;
  readonly id: Category;
  /** The vector, and then the bias. */
  readonly values: Float64Array;
}

export function randomValues(id: Category, rank: number, seed: number): Float64Array {
  const chance = chances(seed, id);
  return Float64Array.from({ length: rank + 1 }, (_, at) => (at < rank ? (2 * chance() - 1) / Math.sqrt(rank) : 0));
}

/** A ridge regression of the ratings on the other side's vectors. The penalty grows with the number of ratings. */
export function bestValues(
  { others, ratings }: Rated,
  valuesOf: ReadonlyMap<Category, Float64Array>,
  rank: number,
  regularization: number,
): Float64Array {
  const size = rank + 1;
  const [upper, right] = [new Float64Array(size * size), new Float64Array(size)];
  for (let r = 0; r < others.length; r++) {
    const other = valuesOf.get(others[r])!;
    const target = ratings[r] - other[rank];
    for (let i = 0; i < rank; i++) {
      for (let j = i; j < rank; j++) upper[i * size + j] += other[i] * other[j];
      upper[i * size + rank] += other[i];
      right[i] += other[i] * target;
    }
    right[rank] += target;
  }
  upper[size * size - 1] = others.length;
  for (let i = 0; i < size; i++) upper[i * size + i] += regularization * others.length;
  return solveSymmetric(upper, right);
}
