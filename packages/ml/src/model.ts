// A model is plain data, so it can be a record, be kept in state, and be written as JSON.

import type { Encoding } from './features/encoding.ts';
import type { Category } from './features/fields.ts';

declare const types: unique symbol;

/** It takes records that have the fields `In`, and gives `Out` for each. */
export interface Model<In = never, Out = unknown> {
  readonly algorithm: Algorithm;
  readonly [types]?: (record: In) => Out;
}

export type OutputOf<M> = M extends Model<never, infer Out> ? Out : never;

export interface Regression {
  readonly prediction: number;
}

export interface Classification<Class> {
  readonly prediction: Class;
  /** In the order of the model's `classes`. */
  readonly probabilities: number[];
}

export interface Margins<Class> {
  readonly prediction: Class;
  /** In the order of the model's `classes`. Above 0 is on the side of that class. */
  readonly margins: number[];
}

export interface Clustering {
  /** A position in the model's `centres`. */
  readonly cluster: number;
  readonly distance: number;
}

export interface Recommendation {
  readonly prediction: number;
  /** False if the user or the item had no ratings, so that the prediction is only an average. */
  readonly isKnown: boolean;
}

interface EncodingModel<In, Out> extends Model<In, Out> {
  /** `encoding.names` are the names of the features. */
  readonly encoding: Encoding;
  /** How many records it has learnt from. */
  readonly count: number;
}

export interface FeatureModel<In = never> extends EncodingModel<In, { readonly features: number[] }> {
  readonly algorithm: 'features';
}

export type LinearAlgorithm = 'linearRegression' | 'logisticRegression' | 'linearSvm';

export interface LinearModel<In = never, Out = unknown> extends EncodingModel<In, Out> {
  readonly algorithm: LinearAlgorithm;
  /** Empty for a regression. */
  readonly classes: readonly Category[];
  /** One row for a regression, or for the second of two classes. With more classes, one for each. */
  readonly coefficients: readonly (readonly number[])[];
  readonly intercepts: readonly number[];
}

export interface KMeansModel<In = never> extends EncodingModel<In, Clustering> {
  readonly algorithm: 'kMeans';
  /** In terms of the features, and so after any scaler. */
  readonly centres: readonly (readonly number[])[];
  readonly sizes: readonly number[];
  /** The sum of the records' squared distances from their centres. */
  readonly inertia: number;
}

export interface NeighboursModel<In = never, Out = unknown> extends EncodingModel<In, Out> {
  readonly algorithm: 'nearestNeighbours' | 'nearestNeighboursRegression';
  readonly k: number;
  readonly classes: readonly Category[];
  /** The features of all records, one after another. */
  readonly points: readonly number[];
  /** Their labels, or for classes their positions in `classes`. */
  readonly targets: readonly number[];
}

export interface Factors {
  /** The field that holds them. */
  readonly field: string;
  readonly ids: readonly Category[];
  readonly biases: readonly number[];
  readonly vectors: readonly (readonly number[])[];
}

/** It predicts `mean + scale * (the two biases + the dot product of the two vectors)`. */
export interface AlsModel<In = never> extends Model<In, Recommendation> {
  readonly algorithm: 'als';
  readonly mean: number;
  readonly scale: number;
  readonly users: Factors;
  readonly items: Factors;
}

/** By algorithm, for models whose fields are known only when they are loaded. */
export interface Models {
  features: FeatureModel<object>;
  linearRegression: LinearModel<object, Regression>;
  logisticRegression: LinearModel<object, Classification<Category>>;
  linearSvm: LinearModel<object, Margins<Category>>;
  kMeans: KMeansModel<object>;
  nearestNeighbours: NeighboursModel<object, Classification<Category>>;
  nearestNeighboursRegression: NeighboursModel<object, Regression>;
  als: AlsModel<object>;
}

export type Algorithm = keyof Models;
