// Minimises a convex loss, one evaluation at a time, so that each can be a round of a loop. The direction is Newton's
// where the whole curvature is known, and else that of L-BFGS. A step that gains too little is shortened.

import { addTo, dot, solveSymmetric, tooLarge } from '../numerics.ts';
import type { Evaluation } from './evaluator.ts';

/** It ends when a whole step promises less than this share of the loss, or of the first loss for a perfect fit. */
const TOLERANCE = 1e-12;
const PERFECT_FIT = 1e-22;
const SUFFICIENT_GAIN = 1e-4;
const REMEMBERED_STEPS = 20;

interface Step {
  readonly moved: Float64Array;
  readonly gradientChange: Float64Array;
}

/** The best point so far, and the line on which the next is sought. */
interface Base {
  readonly weights: Float64Array;
  readonly value: number;
  readonly gradient: Float64Array;
  readonly direction: Float64Array;
  readonly firstValue: number;
  readonly steps: readonly Step[];
}

export interface Descent {
  /** What to evaluate next, or the answer. */
  readonly weights: Float64Array;
  readonly isDone: boolean;
  readonly base: Base | undefined;
  readonly length: number;
}

export function descentFrom(weights: Float64Array): Descent {
  return { weights, isDone: false, base: undefined, length: 1 };
}

export function bestWeights({ weights, isDone, base }: Descent): Float64Array {
  return isDone || !base ? weights : base.weights;
}

/** `evaluation` is of the descent's weights. */
export function descend({ weights, base, length }: Descent, evaluation: Evaluation): Descent {
  const { value, gradient, isWhole } = evaluation;
  if (!base && !Number.isFinite(value)) throw tooLarge('The labels or features');
  if (base && !(value <= base.value - SUFFICIENT_GAIN * length * promiseOf(base))) {
    if (!isNegligible(length * promiseOf(base), base)) return along(base, length / 4, false);
    return along(base, 0, true);
  }
  const steps = isWhole || !base ? [] : [...base.steps, stepFrom(base, weights, gradient)].slice(-REMEMBERED_STEPS);
  const direction = directionOf(evaluation, steps);
  const next = { weights, value, gradient, direction, firstValue: base?.firstValue ?? value, steps };
  return along(next, 1, isNegligible(promiseOf(next), next));
}

function along(base: Base, length: number, isDone: boolean): Descent {
  return { weights: addTo(base.weights.slice(), base.direction, -length), isDone, base, length };
}

function promiseOf({ gradient, direction }: Base): number {
  return dot(gradient, direction);
}

function isNegligible(gain: number, { value, firstValue }: Base): boolean {
  return gain <= TOLERANCE * Math.abs(value) + PERFECT_FIT * firstValue;
}

function stepFrom(base: Base, weights: Float64Array, gradient: Float64Array): Step {
  return {
    moved: addTo(weights.slice(), base.weights, -1),
    gradientChange: addTo(gradient.slice(), base.gradient, -1),
  };
}

/** The two loops of L-BFGS, around what is known of the curvature. With no steps, this is Newton's direction. */
function directionOf(evaluation: Evaluation, all: readonly Step[]): Float64Array {
  const bendOf = ({ moved, gradientChange }: Step): number => dot(moved, gradientChange);
  const steps = all.filter((step) => bendOf(step) > 0);
  const direction = evaluation.gradient.slice();
  const shares = steps.toReversed().map((step) => {
    const share = dot(step.moved, direction) / bendOf(step);
    addTo(direction, step.gradientChange, -share);
    return share;
  });
  const last = steps.at(-1);
  const scale = last ? bendOf(last) / dot(last.gradientChange, divided(evaluation, last.gradientChange)) : 1;
  direction.set(divided(evaluation, direction).map((value) => value * scale));
  for (const step of steps)
    addTo(direction, step.moved, shares.pop()! - dot(step.gradientChange, direction) / bendOf(step));
  return direction;
}

function divided({ curvature, blockSize: size }: Evaluation, values: Float64Array): Float64Array {
  if (size === 1) return values.map((value, i) => value / (curvature[i] || 1));
  const result = new Float64Array(values.length);
  for (let at = 0; at < values.length; at += size)
    result.set(solveSymmetric(curvature.subarray(at * size), values.subarray(at, at + size)), at);
  return result;
}
