import { addTo } from '../numerics.ts';
import { type Loss, lossOf } from './losses.ts';
import { MAX_NEWTON_WEIGHTS, type Problem } from './problem.ts';

/** The loss at some weights, and its derivatives. */
export interface Evaluation {
  value: number;
  readonly gradient: Float64Array;
  /** The second derivatives within square blocks along the diagonal: the upper half of each, row by row. */
  readonly curvature: Float64Array;
  /** All the weights if they are few; else those of one score, or just one. */
  readonly blockSize: number;
  /** Whether all second derivatives outside the blocks are 0. */
  readonly isWhole: boolean;
}

const MAX_CURVATURE_VALUES = 1 << 21;

export function mergeEvaluations(into: Evaluation, other: Evaluation): Evaluation {
  into.value += other.value;
  addTo(into.gradient, other.gradient);
  addTo(into.curvature, other.curvature);
  return into;
}

/** Sums up an evaluation, record by record. */
export class Evaluator {
  readonly total: Evaluation;
  private readonly problem: Problem;
  private readonly weights: Float64Array;
  private readonly loss: Loss;
  private readonly scores: Float64Array;
  private readonly slopes: Float64Array;
  private readonly bends: Float64Array;
  /** The current record's features that are not 0, and a 1 for the intercept. */
  private readonly columns: Int32Array;
  private readonly values: Float64Array;

  constructor(problem: Problem, weights: Float64Array) {
    const size = problem.factors.length + 1;
    const scoreCount = weights.length / size;
    const fits = (block: number): boolean =>
      block <= MAX_NEWTON_WEIGHTS && block * weights.length <= MAX_CURVATURE_VALUES;
    const blockSize = [weights.length, size].find(fits) ?? 1;
    this.total = {
      value: 0,
      gradient: new Float64Array(weights.length),
      curvature: new Float64Array(weights.length * blockSize),
      blockSize,
      // An SVM's scores do not depend on each other.
      isWhole: blockSize >= (problem.algorithm === 'linearSvm' ? size : weights.length),
    };
    this.problem = problem;
    this.weights = weights;
    this.loss = lossOf(problem.algorithm, scoreCount);
    this.scores = new Float64Array(scoreCount);
    this.slopes = new Float64Array(scoreCount);
    this.bends = new Float64Array(scoreCount ** 2);
    this.columns = new Int32Array(size);
    this.values = new Float64Array(size);
  }

  add(features: Float64Array, target: number): void {
    const { weights, scores, slopes, columns, values, total } = this;
    const count = this.gather(features);
    for (let a = 0; a < scores.length; a++) {
      let score = 0;
      for (let i = 0, row = a * columns.length; i < count; i++) score += weights[row + columns[i]] * values[i];
      scores[a] = score;
    }
    total.value += this.loss(scores, target, slopes, this.bends);
    for (let a = 0; a < scores.length; a++)
      for (let i = 0, row = a * columns.length; i < count; i++)
        total.gradient[row + columns[i]] += slopes[a] * values[i];
    if (total.blockSize === 1) this.addDiagonal(total.curvature, count);
    else this.addCurvature(total.curvature, count);
  }

  private gather(features: Float64Array): number {
    const { columns, values } = this;
    const { shifts, factors } = this.problem;
    let count = 0;
    for (let column = 0; column < features.length; column++) {
      if (features[column] === shifts[column]) continue;
      columns[count] = column;
      values[count++] = (features[column] - shifts[column]) * factors[column];
    }
    columns[count] = features.length;
    values[count] = 1;
    return count + 1;
  }

  private addDiagonal(diagonal: Float64Array, count: number): void {
    const { scores, bends, columns, values } = this;
    for (let a = 0; a < scores.length; a++) {
      const bend = bends[a * scores.length + a];
      for (let i = 0, row = a * columns.length; i < count; i++) diagonal[row + columns[i]] += bend * values[i] ** 2;
    }
  }

  private addCurvature(curvature: Float64Array, count: number): void {
    const { scores, bends, columns, values } = this;
    const [size, { blockSize }] = [columns.length, this.total];
    for (let a = 0; a < scores.length; a++) {
      for (let b = a; b < (blockSize === size ? a + 1 : scores.length); b++) {
        const bend = bends[a * scores.length + b];
        for (let i = 0; i < count && bend !== 0; i++) {
          const row = (a * size + columns[i]) * blockSize + ((b * size) % blockSize);
          const factor = bend * values[i];
          for (let j = a === b ? i : 0; j < count; j++) curvature[row + columns[j]] += factor * values[j];
        }
      }
    }
  }
}
