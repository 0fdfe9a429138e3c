// What ends a pipeline that learns a label.

import type { DataStream } from '@millrace/api';
import { requireCount, requireOptions } from '@millrace/core';
import { declareOn } from './dataflow/partitions.ts';
import type { Category, Field } from './features/fields.ts';
import { type Recipe, requireUsable } from './features/recipe.ts';
import { fitLinear, labelOf } from './linear/fit.ts';
import { learnLinear, type LearnOptions } from './linear/learn.ts';
import type { Classification, LinearAlgorithm, LinearModel, Margins, NeighboursModel, Regression } from './model.ts';
import { fitNeighbours } from './neighbours/fit.ts';
import { MAX_ROUNDS, requireAmount, requireField } from './options.ts';

export interface LinearOptions<L> {
  /** The field to predict. */
  readonly label: L;
  /** Half of it, times the sum of the squared coefficients, is added to the summed loss. Default 1; for regression, 0. */
  readonly regularization?: number;
  /** For `fit`. Default 1000; most need about 10. */
  readonly maxRounds?: number;
}

export interface NeighboursOptions<L> {
  /** The field to predict. */
  readonly label: L;
  /** Default 5. */
  readonly k?: number;
}

interface ModelsOf<In, Class> {
  linearRegression: LinearModel<In, Regression>;
  logisticRegression: LinearModel<In, Classification<Class>>;
  linearSvm: LinearModel<In, Margins<Class>>;
  nearestNeighbours: NeighboursModel<In, Classification<Class>>;
  nearestNeighboursRegression: NeighboursModel<In, Regression>;
}

type Supervised = keyof ModelsOf<never, never>;

type Labelled<In, L extends Field, A> = In &
  Readonly<Record<L, A extends 'linearRegression' | 'nearestNeighboursRegression' ? number : Category>>;

export interface Learner<In, L extends Field, A extends Supervised> {
  /** Trains on all the records, in batch mode. The stream has one model. */
  fit<T extends Labelled<In, L, A>>(records: DataStream<T>): DataStream<ModelsOf<In, T[L]>[A]>;
}

export interface StreamLearner<In, L extends Field, A extends Supervised> extends Learner<In, L, A> {
  /** Trains on the records as they come. The stream has a better model after each batch of them. */
  learn<T extends Labelled<In, L, A>>(
    records: DataStream<T>,
    options?: LearnOptions<NoInfer<T[L]> & Category>,
  ): DataStream<ModelsOf<In, T[L]>[A]>;
}

export type Learners<In, L extends Field> = {
  [A in Supervised]: A extends LinearAlgorithm ? StreamLearner<In, L, A> : Learner<In, L, A>;
};

export function linearLearner<In, L extends Field, A extends LinearAlgorithm>(
  recipe: Recipe,
  algorithm: A,
  options: LinearOptions<L>,
): StreamLearner<In, L, A> {
  requireOptions(options, ['label', 'regularization', 'maxRounds'], algorithm);
  const { regularization = algorithm === 'linearRegression' ? 0 : 1, maxRounds = 1000 } = options;
  const spec = { algorithm, label: requireField(options.label, 'label'), regularization };
  requireAmount(regularization, 'regularization');
  requireCount(maxRounds, 'maxRounds', MAX_ROUNDS);
  requireUsable(recipe, labelOf(spec));
  return {
    fit: (records) => declareOn(records, 'fit', () => fitLinear(records, recipe, spec, maxRounds) as never),
    learn: (records, settings = {}) => learnLinear(records, recipe, spec, settings) as never,
  };
}

export function neighboursLearner<In, L extends Field, A extends NeighboursModel['algorithm']>(
  recipe: Recipe,
  algorithm: A,
  options: NeighboursOptions<L>,
): Learner<In, L, A> {
  requireOptions(options, ['label', 'k'], algorithm);
  const label = { field: requireField(options.label, 'label'), isClass: algorithm === 'nearestNeighbours' };
  const k = requireCount(options.k ?? 5, 'k', 10_000);
  requireUsable(recipe, label);
  return { fit: (records) => declareOn(records, 'fit', () => fitNeighbours(records, recipe, label, k) as never) };
}
