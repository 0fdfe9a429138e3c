import { UsageError } from '@millrace/core';
import { alsPredictor } from '../als/predict.ts';
import { Encoder } from '../features/encoder.ts';
import type { Encoding } from '../features/encoding.ts';
import { show } from '../features/fields.ts';
import { Centres } from '../k-means/lloyd.ts';
import { linearPredictor } from '../linear/predict.ts';
import type { Algorithm, Clustering, KMeansModel, Model, Models } from '../model.ts';
import { neighboursPredictor } from '../neighbours/predict.ts';

export type Predict = (record: unknown) => object;

const PREDICTORS: { readonly [A in Algorithm]: (model: Models[A]) => Predict } = {
  features: onFeatures(() => (features) => ({ features: [...features] })),
  linearRegression: onFeatures(linearPredictor),
  logisticRegression: onFeatures(linearPredictor),
  linearSvm: onFeatures(linearPredictor),
  kMeans: onFeatures(clusterPredictor),
  nearestNeighbours: onFeatures(neighboursPredictor),
  nearestNeighboursRegression: onFeatures(neighboursPredictor),
  als: alsPredictor,
};

export const ALGORITHMS = Object.keys(PREDICTORS) as Algorithm[];

/** The model as a plain function. Make it once: that may build an index. */
export function predictor<In, Out>(model: Model<In, Out>): <T extends In>(record: T) => Out {
  return PREDICTORS[requireModel(model).algorithm](model as never) as never;
}

export function requireModel<M extends Model>(model: M): M {
  if (ALGORITHMS.includes(model?.algorithm)) return model;
  throw new UsageError(`Expected a model, from fit(), learn() or loadModel(), not ${show(model)}`);
}

function onFeatures<M extends { readonly encoding: Encoding }>(
  prepare: (model: M) => (features: Float64Array) => object,
): (model: M) => Predict {
  return (model) => {
    const [encoder, predict] = [new Encoder(model.encoding), prepare(model)];
    return (record) => predict(encoder.ofRecord(record));
  };
}

function clusterPredictor(model: KMeansModel): (features: Float64Array) => Clustering {
  const centres = new Centres(Float64Array.from(model.centres.flat()));
  return (features) => ({ cluster: centres.nearest(features), distance: Math.sqrt(centres.distance) });
}
