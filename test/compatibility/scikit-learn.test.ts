// millrace/ml against scikit-learn, on the same real records. docs/ml.md states these tolerances.

import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { areaUnderRoc, classificationMetrics, pipeline, predictor, regressionMetrics } from '../../src/ml.ts';
import { dataFile, describeWithData } from '../conformance/shared-data.ts';
import { near, resultOf, resultsOf } from '../ml/test-support/data.ts';
import { outputOf, preparePython, SET_UP_LIMIT_MS } from './test-support/tools.ts';

type Case = [name: string, learner: any, tolerance: number];

const x = pipeline('x');
const y = { label: 'y' };
const parallel = { parallelism: 2 };
const unknown = { unknown: 'ignore' } as const;

let python: string;
beforeAll(async () => void (python = await preparePython()), SET_UP_LIMIT_MS);

/** As scikit-learn gives it: of two margins, only the second. */
function outputIn({ features, probabilities, margins, prediction }: any) {
  return features ?? probabilities ?? (margins?.length === 2 ? margins[1] : margins) ?? prediction;
}

function compare(args: string[], cases: Case[], [clustered, k]: [string, number], online: [string, any, object?][]) {
  let found: any;
  beforeAll(async () => {
    const script = join(import.meta.dirname, 'python/scikit_models.py');
    found = JSON.parse(await outputOf([python, script, ...args], { env: { OMP_NUM_THREADS: '1' } }));
  });
  const dataOf = (name: string): { train: any[]; test: any[] } => found.data[name.split(':')[0]];
  const applied = (model: any, records: any[]) => {
    const predict = predictor<object, any>(model);
    return records.map((record) => ({ record, ...predict(record) }));
  };

  test.each(cases)('%s', async (name, learner, tolerance) => {
    const { output, metrics, areaUnderRoc: area } = found.results[name];
    const model: any = await resultOf(dataOf(name).train, (stream) => learner.fit(stream), parallel);
    const results = applied(model, dataOf(name).test);
    expect(results.map(outputIn)).toEqual(near(output, tolerance));
    if (!metrics) return;
    const measure: any = model.classes.length > 0 ? classificationMetrics : regressionMetrics;
    expect(await resultOf(results, (stream) => measure(stream, 'y'), parallel)).toMatchObject(near(metrics, 1e-6)!);
    if (area === undefined) return;
    const judge = ({ record, probabilities }: any) => [Boolean(record.y), probabilities[1]] as const;
    expect(await resultOf(results, (stream) => areaUnderRoc(stream, judge), parallel)).toBeCloseTo(area, 6);
  });

  test(`${clustered}: k-means from the same centres`, async () => {
    const [{ train }, { centres, inertia }] = [dataOf(clustered), found.results[clustered]];
    const learner = x.kMeans({ k, tolerance: 0, initialCentres: train.slice(0, k).map((record) => record.x) });
    expect(await resultOf(train, learner.fit, parallel)).toMatchObject(near({ centres, inertia }, 1e-9)!);
  });

  test(`${clustered}: k-means from its own centres, beside the best of ten`, async () => {
    const { inertia } = await resultOf(dataOf(clustered).train, x.kMeans({ k }).fit, parallel);
    expect(inertia / found.results[clustered].best).toBeLessThan(1.02);
  });

  test.each(online)('%s, learnt in one pass', async (name, learner, options) => {
    const model = (await resultsOf(dataOf(name).train, (stream) => learner.learn(stream, options))).at(-1);
    const results = applied(model, dataOf(name).test);
    const { output, metrics } = found.results[name];
    if (metrics.r2) return expect(results.map(outputIn)).toEqual(near(output, 1e-6));
    const { accuracy } = await resultOf(results, (stream) => classificationMetrics(stream, 'y'));
    expect(accuracy).toBeGreaterThan(metrics.accuracy - 0.02);
  });
}

describe("scikit-learn's own data sets", () => {
  const classes = [0, 1];
  compare(
    [],
    [
      ['wine: features', x.minMaxScaler().polynomial({ degree: 3 }).standardScaler(), 1e-9],
      ['diabetes: least squares', x.linearRegression(y), 1e-6],
      ['diabetes: ridge', x.polynomial().linearRegression({ ...y, regularization: 10 }), 1e-6],
      ['diabetes: neighbours', x.standardScaler().nearestNeighboursRegression(y), 1e-9],
      ['cancer: logistic', x.logisticRegression(y), 1e-6],
      ['cancer: SVM', x.standardScaler().linearSvm(y), 1e-3],
      ['cancer: neighbours', x.nearestNeighbours(y), 1e-9],
      ['wine: logistic', x.logisticRegression(y), 1e-6],
      ['wine: SVM', x.standardScaler().linearSvm(y), 1e-3],
      ['digits: logistic', x.logisticRegression(y), 1e-4],
    ],
    ['digits', 10],
    [
      ['diabetes: least squares', x.linearRegression(y)],
      ['cancer: logistic', x.logisticRegression(y), { classes }],
      ['cancer: SVM', x.linearSvm(y), { classes }],
    ],
  );
});

describeWithData('millrace/ml beside scikit-learn', () => {
  compare(
    [dataFile('')],
    [
      ['quakes: least squares', x.linearRegression(y), 1e-6],
      ['delays: ridge', x.oneHot('kind', unknown).linearRegression({ ...y, regularization: 1 }), 1e-6],
      ['late: logistic', x.standardScaler().polynomial().oneHot('kind', unknown).logisticRegression(y), 1e-6],
    ],
    ['airports', 12],
    [['quakes: least squares', x.linearRegression(y)]],
  );
});
