// Online learning keeps, in place of the past records, a quadratic that stands for their loss: its lowest point and
// its curvature. Each batch is then fitted together with that quadratic. For linear regression this is exact, and no
// algorithm needs a learning rate.

import { addTo } from '../numerics.ts';
import { bestWeights, descend, descentFrom } from './descent.ts';
import { type Evaluation, Evaluator } from './evaluator.ts';
import type { Problem } from './problem.ts';

const MAX_STEPS = 100;
/** Keeps a classifier's weights finite while it has seen one class only, or classes that lie apart. */
const CAUTION = 0.1;

export interface Example {
  readonly features: Float64Array;
  readonly target: number;
}

export interface Belief {
  readonly problem: Problem;
  readonly weights: Float64Array;
  /** Of the records so far, without the penalty. */
  readonly curvature: Float64Array;
}

export function evaluate(problem: Problem, weights: Float64Array, batch: readonly Example[]): Evaluation {
  const evaluator = new Evaluator(problem, weights);
  for (const { features, target } of batch) evaluator.add(features, target);
  return evaluator.total;
}

/** `retained` is the share of their weight that the earlier records keep. */
export function revise(belief: Belief, batch: readonly Example[], retained: number): Belief {
  const { problem, weights: earlier } = belief;
  const past = belief.curvature.map((value) => value * retained);
  const held = past.slice();
  const caution = problem.classes.length > 0 ? CAUTION : 0;
  problem.penalties.forEach((penalty, i) => (held[i * earlier.length + i] += penalty + caution));

  let descent = descentFrom(earlier);
  for (let step = 0; step < MAX_STEPS && !descent.isDone; step++) {
    const moved = addTo(descent.weights.slice(), earlier, -1);
    descent = descend(descent, withQuadratic(evaluate(problem, descent.weights, batch), held, moved));
  }
  const weights = bestWeights(descent);
  return { problem, weights, curvature: addTo(past, evaluate(problem, weights, batch).curvature) };
}

function withQuadratic(total: Evaluation, upper: Float64Array, moved: Float64Array): Evaluation {
  const size = moved.length;
  for (let i = 0; i < size; i++) {
    for (let j = i; j < size; j++) {
      const bend = upper[i * size + j] * (i === j ? 0.5 : 1);
      total.value += bend * moved[i] * moved[j];
      total.gradient[i] += bend * moved[j];
      total.gradient[j] += bend * moved[i];
    }
  }
  addTo(total.curvature, upper);
  return total;
}
