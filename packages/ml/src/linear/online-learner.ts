import { UsageError } from '@millrace/core';
import { Encoder } from '../features/encoder.ts';
import { type Encoding, plainEncoding } from '../features/encoding.ts';
import { type Category, categoryOf, numberOf, show, widthsOf } from '../features/fields.ts';
import { addToMoments, noMoments } from '../features/moments.ts';
import { isScaler, type Recipe, withStep } from '../features/recipe.ts';
import type { LinearModel } from '../model.ts';
import { type Belief, evaluate, type Example, revise } from './belief.ts';
import { scoreCountOf } from './losses.ts';
import { constantWeights, type LinearSpec, MAX_NEWTON_WEIGHTS, modelOf, problemOf, weightsOf } from './problem.ts';

/** Sums of the squares of anything smaller stay finite. One larger value would spoil the state for good. */
const MAX_VALUE = 1e100;
const MAX_OPENING = 5000;

export interface OnlineSpec extends LinearSpec {
  readonly recipe: Recipe;
  readonly from: LinearModel | undefined;
  readonly classes: readonly Category[];
  readonly batchSize: number;
  readonly halfLife: number;
}

/** All that a learner knows, as plain data. */
export interface Progress {
  readonly classes: readonly Category[];
  /** With no model to start from, it is settled by the first record. */
  encoding: Encoding | undefined;
  belief: Belief | undefined;
  count: number;
  readonly pending: Example[];
  /** A new classifier's records, until it has seen every class. No quadratic can stand for those of one class alone. */
  opening: Example[] | undefined;
}

export class OnlineLearner {
  readonly progress: Progress;
  private readonly spec: OnlineSpec;
  private encoder: Encoder | undefined;

  constructor(spec: OnlineSpec, restored?: Progress) {
    const { from, classes } = spec;
    this.spec = spec;
    this.progress = restored ?? {
      ...{ classes, encoding: from?.encoding, belief: undefined },
      ...{ count: from?.count ?? 0, pending: [], opening: classes.length > 0 && !from ? [] : undefined },
    };
  }

  /** Tells whether a batch is full. If it throws, nothing has changed. */
  add(record: unknown): boolean {
    const { progress, spec } = this;
    const encoding = progress.encoding ?? firstEncoding(spec, record);
    const encoder = this.encoder ?? new Encoder(encoding);
    const example = { features: encoder.ofRecord(record).slice(), target: this.targetOf(record) };
    const at = example.features.findIndex(isTooLarge);
    if (at >= 0 || isTooLarge(example.target))
      throw new Error(`"${encoding.names[at] ?? spec.label}" is too large to learn from: the limit is ${MAX_VALUE}`);
    [progress.encoding, this.encoder] = [encoding, encoder];
    return progress.pending.push(example) >= spec.batchSize;
  }

  /** From the records that have been added since the last time. */
  learn(): LinearModel {
    const { progress } = this;
    const batch = progress.pending.splice(0);
    const retained = 0.5 ** (batch.length / this.spec.halfLife);
    const opening = this.finishedOpening(batch);
    const belief = (progress.belief = opening
      ? revise(this.firstBelief(opening), opening, 1)
      : revise(progress.belief ?? this.firstBelief(batch), batch, retained));
    return modelOf(belief.problem, belief.weights, (progress.count += batch.length));
  }

  /** All the records so far, if this batch brings the last class. They are then learnt anew, together. */
  private finishedOpening(batch: readonly Example[]): Example[] | undefined {
    const { progress } = this;
    const opening = progress.opening?.concat(batch);
    const isFinished = new Set(opening?.map(({ target }) => target)).size === progress.classes.length;
    const isKept = opening && !isFinished && opening.length <= Math.min(MAX_OPENING, this.spec.halfLife);
    progress.opening = isKept ? opening : undefined;
    return isFinished ? opening : undefined;
  }

  private targetOf(record: unknown): number {
    const [{ label }, { classes }] = [this.spec, this.progress];
    if (classes.length === 0) return numberOf(record, label);
    const value = categoryOf(record, label);
    const position = classes.indexOf(value);
    if (position >= 0) return position;
    throw new Error(`The label "${label}" is ${show(value)}, which is not among the classes, ${show(classes)}`);
  }

  private firstBelief(batch: readonly Example[]): Belief {
    const { from, halfLife } = this.spec;
    const { classes, encoding, count } = this.progress;
    const moments = noMoments(encoding!.names.length);
    for (const { features } of batch) addToMoments(moments, features);
    const problem = problemOf(this.spec, { classes, encoding: encoding! }, moments);
    if (!from || count === 0) {
      const weights = constantWeights(problem, classes.length > 0 ? 0 : batch[0].target);
      return { problem, weights, curvature: new Float64Array(weights.length ** 2) };
    }
    // A model does not keep its curvature, so its records are taken to have been like these.
    const weights = weightsOf(problem, from);
    const batches = Math.min(count, halfLife / Math.LN2) / batch.length;
    return { problem, weights, curvature: evaluate(problem, weights, batch).curvature.map((one) => one * batches) };
  }
}

export function requireSmall({ names }: Encoding, classes: readonly Category[]): void {
  const weights = scoreCountOf(classes.length) * (names.length + 1);
  if (weights > MAX_NEWTON_WEIGHTS)
    throw new UsageError(`learn() takes up to ${MAX_NEWTON_WEIGHTS} coefficients and intercepts, not ${weights}`);
}

function firstEncoding({ recipe, classes }: OnlineSpec, record: unknown): Encoding {
  let encoding = plainEncoding(recipe.fields, widthsOf(record, recipe.fields));
  for (const step of recipe.steps) if (!isScaler(step)) encoding = withStep(encoding, step, []);
  requireSmall(encoding, classes);
  return encoding;
}

function isTooLarge(value: number): boolean {
  return Math.abs(value) > MAX_VALUE;
}
