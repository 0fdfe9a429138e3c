import type { LinearAlgorithm } from '../model.ts';
import { indexOfGreatest } from '../numerics.ts';

/**
 * The loss of one record, whose `target` is its label or the position of its class. It writes the first derivatives
 * by each score into `slopes`, and the upper half of the second into `bends`.
 */
export type Loss = (scores: Float64Array, target: number, slopes: Float64Array, bends: Float64Array) => number;

export function lossOf(algorithm: LinearAlgorithm, scoreCount: number): Loss {
  if (algorithm === 'logisticRegression') return scoreCount === 1 ? logistic : multinomial;
  return algorithm === 'linearSvm' ? squaredHinge : squaredError;
}

/** Two classes need only one score. */
export function scoreCountOf(classCount: number): number {
  return classCount > 2 ? classCount : 1;
}

/** Writes the softmax of `scores` into `target`, and gives the logarithm of the sum of their exponentials. */
export function softmax(scores: ArrayLike<number>, target: Float64Array | number[]): number {
  const greatest = scores[indexOfGreatest(scores)];
  let sum = 0;
  for (let i = 0; i < scores.length; i++) sum += target[i] = Math.exp(scores[i] - greatest);
  for (let i = 0; i < scores.length; i++) target[i] /= sum;
  return greatest + Math.log(sum);
}

const squaredError: Loss = (scores, target, slopes, bends) => {
  const error = (slopes[0] = scores[0] - target);
  bends[0] = 1;
  return (error * error) / 2;
};

const logistic: Loss = (scores, target, slopes, bends) => {
  const sign = 2 * target - 1;
  const margin = sign * scores[0];
  const odds = Math.exp(-Math.abs(margin));
  slopes[0] = (-sign * (margin > 0 ? odds : 1)) / (1 + odds);
  bends[0] = odds / (1 + odds) ** 2;
  return Math.log1p(odds) + Math.max(0, -margin);
};

const multinomial: Loss = (scores, target, slopes, bends) => {
  const count = scores.length;
  const loss = softmax(scores, slopes) - scores[target];
  for (let a = 0; a < count; a++)
    for (let b = a; b < count; b++) bends[a * count + b] = slopes[a] * (Number(a === b) - slopes[b]);
  slopes[target] -= 1;
  return loss;
};

/** Each class against the rest. */
const squaredHinge: Loss = (scores, target, slopes, bends) => {
  const count = scores.length;
  let loss = 0;
  for (let a = 0; a < count; a++) {
    const sign = target === (count === 1 ? 1 : a) ? 1 : -1;
    const shortfall = Math.max(0, 1 - sign * scores[a]);
    slopes[a] = -2 * sign * shortfall;
    bends[a * count + a] = shortfall > 0 ? 2 : 0;
    loss += shortfall * shortfall;
  }
  return loss;
};
