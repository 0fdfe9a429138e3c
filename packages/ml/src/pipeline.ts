import type { DataStream } from '@millrace/api';
import { requireCount, requireOneOf, requireOptions } from '@millrace/core';
import { declareOn } from './dataflow/partitions.ts';
import { type Category, type Field, type Numeric, requireCategories } from './features/fields.ts';
import { prepare } from './features/prepare.ts';
import { type Recipe, type RecipeStep, requireUsable } from './features/recipe.ts';
import { fitKMeans, type KMeansOptions, kMeansSpec } from './k-means/fit.ts';
import {
  type Learners,
  linearLearner,
  type LinearOptions,
  neighboursLearner,
  type NeighboursOptions,
} from './learners.ts';
import type { FeatureModel, KMeansModel } from './model.ts';
import { requireField } from './options.ts';

export interface OneHotOptions {
  /** By default, those in the data, sorted. */
  readonly categories?: readonly Category[];
  /** What becomes of a record with another category: the default is to `fail`, and `ignore` gives it all zeros. */
  readonly unknown?: 'fail' | 'ignore';
}

export interface PolynomialOptions {
  /** Default 2. */
  readonly degree?: number;
  /** True leaves out the terms in which a feature is multiplied by itself. */
  readonly interactionOnly?: boolean;
}

/** Starts a pipeline with these numeric fields as its features. */
export function pipeline<F extends Field = never>(...fields: F[]): Pipeline<Readonly<Record<F, Numeric>>> {
  return new Pipeline({ fields: fields.map((field) => requireField(field, 'Each argument of pipeline')), steps: [] });
}

/** Steps that make features from the fields `In`. Each method gives a new pipeline, or a learner that ends it. */
export class Pipeline<In> {
  private readonly recipe: Recipe;

  constructor(recipe: Recipe) {
    this.recipe = recipe;
  }

  /** Gives each feature so far a mean of 0 and a standard deviation of 1. */
  standardScaler(options: Record<string, never> = {}): Pipeline<In> {
    requireOptions(options, [], 'standardScaler');
    return this.with({ kind: 'standardScaler' });
  }

  /** Brings each feature so far into the range from 0 to 1. */
  minMaxScaler(options: Record<string, never> = {}): Pipeline<In> {
    requireOptions(options, [], 'minMaxScaler');
    return this.with({ kind: 'minMaxScaler' });
  }

  /** Adds the products of the features so far. */
  polynomial(options: PolynomialOptions = {}): Pipeline<In> {
    requireOptions(options, ['degree', 'interactionOnly'], 'polynomial');
    const { degree = 2, interactionOnly = false } = options;
    requireCount(degree, 'degree', 20);
    return this.with({ kind: 'polynomial', degree, interactionOnly: Boolean(interactionOnly) });
  }

  /** Adds a feature for each category of a field: 1 for the record's own, and else 0. */
  oneHot<F extends Field>(field: F, options: OneHotOptions = {}): Pipeline<In & Readonly<Record<F, Category>>> {
    requireOptions(options, ['categories', 'unknown'], 'oneHot');
    const { categories, unknown = 'fail' } = options;
    return this.with({
      ...{ kind: 'oneHot', field: requireField(field, 'The first argument of oneHot') },
      categories: categories === undefined ? undefined : requireCategories(categories, 'categories', 1),
      unknown: requireOneOf(unknown, ['fail', 'ignore'], 'unknown'),
    });
  }

  /** Fits the steps alone. The stream has one model, which gives each record's `features`. */
  fit<T extends In>(records: DataStream<T>): DataStream<FeatureModel<In>> {
    requireUsable(this.recipe, undefined);
    return declareOn(records, 'fit', () =>
      prepare(records, this.recipe)
        .surveyed.map(({ encoding, count }): FeatureModel<In> => ({ algorithm: 'features', encoding, count }))
        .name('Model'),
    );
  }

  /** Least squares; with `regularization`, ridge regression. */
  linearRegression<L extends Field>(options: LinearOptions<L>): Learners<In, L>['linearRegression'] {
    return linearLearner(this.recipe, 'linearRegression', options);
  }

  /** Multinomial, if there are more than two classes. */
  logisticRegression<L extends Field>(options: LinearOptions<L>): Learners<In, L>['logisticRegression'] {
    return linearLearner(this.recipe, 'logisticRegression', options);
  }

  /** With the squared hinge loss; each class against the rest, if there are more than two. */
  linearSvm<L extends Field>(options: LinearOptions<L>): Learners<In, L>['linearSvm'] {
    return linearLearner(this.recipe, 'linearSvm', options);
  }

  /** Predicts the commonest class among the `k` nearest records. */
  nearestNeighbours<L extends Field>(options: NeighboursOptions<L>): Learners<In, L>['nearestNeighbours'] {
    return neighboursLearner(this.recipe, 'nearestNeighbours', options);
  }

  /** Predicts the mean label of the `k` nearest records. */
  nearestNeighboursRegression<L extends Field>(
    options: NeighboursOptions<L>,
  ): Learners<In, L>['nearestNeighboursRegression'] {
    return neighboursLearner(this.recipe, 'nearestNeighboursRegression', options);
  }

  kMeans(options: KMeansOptions): { fit<T extends In>(records: DataStream<T>): DataStream<KMeansModel<In>> } {
    const spec = kMeansSpec(options);
    requireUsable(this.recipe, undefined);
    return { fit: (records) => declareOn(records, 'fit', () => fitKMeans(records, this.recipe, spec) as never) };
  }

  private with<Next>(step: RecipeStep): Pipeline<Next> {
    return new Pipeline({ ...this.recipe, steps: [...this.recipe.steps, step] });
  }
}
