import { expect, test } from 'vitest';
import { areaUnderRoc, classificationMetrics, regressionMetrics, trainTestSplit } from '../../src/ml.ts';
import { near, resultOf, resultsOf, trips } from './test-support/data.ts';

const parallel = { parallelism: 3 };

test('a split goes by the record and the seed alone', async () => {
  const records = trips(2000).map(({ id, city }) => ({ id, city, vector: Float32Array.of(id) }));
  const idsOf = async (side: 'train' | 'test', options: object, input = records, settings = {}) =>
    new Set(await resultsOf(input, (stream) => trainTestSplit(stream, options)[side].map(({ id }) => id), settings));
  const [train, test] = [await idsOf('train', {}), await idsOf('test', {})];
  expect(records.filter(({ id }) => train.has(id) === test.has(id))).toEqual([]);
  expect(test.size / 2000).toBeCloseTo(0.2, 1);
  expect(await idsOf('test', {}, records.toReversed(), parallel)).toEqual(test);
  const shared = [...(await idsOf('test', { seed: 1 }))].filter((id) => test.has(id));
  expect(shared.length / test.size).toBeCloseTo(0.2, 1);
  const byCity = await idsOf('test', { by: 'city', test: 0.5 });
  expect(new Set(records.map(({ id, city }) => `${city} ${byCity.has(id)}`)).size).toBe(3);
});

const results = <L>(...pairs: [L, L][]) => pairs.map(([y, prediction]) => ({ record: { y }, prediction }));

test('regression metrics', async () => {
  const input = results([1e12 + 1, 1e12 + 2], [1e12 + 3, 1e12 + 3], [1e12 + 5, 1e12 + 3]);
  expect(await resultOf(input, (stream) => regressionMetrics(stream, 'y'), parallel)).toEqual(
    near({ count: 3, meanAbsoluteError: 1, rootMeanSquaredError: Math.sqrt(5 / 3), r2: 3 / 8 }, 1e-4),
  );
});

test('classification metrics', async () => {
  const input = results(['b', 'a'], ['a', 'a'], ['a', 'a'], ['b', 'b'], ['b', 'c']);
  expect(await resultOf(input, (stream) => classificationMetrics(stream, 'y'), parallel)).toEqual({
    count: 5,
    accuracy: 0.6,
    classes: [
      { class: 'a', count: 2, precision: 2 / 3, recall: 1, f1: 0.8 },
      { class: 'b', count: 3, precision: 1, recall: 1 / 3, f1: 0.5 },
      { class: 'c', count: 0, precision: 0, recall: 0, f1: 0 },
    ],
    confusion: [
      [2, 0, 0],
      [1, 1, 1],
      [0, 0, 0],
    ],
  });
});

test('the area under the ROC curve is the share of pairs in order, with ties as half', async () => {
  const input = trips(200).map(({ isDear, metres }) => [isDear, Math.round(metres / 1e4)] as const);
  const pairs = input.flatMap(([is, a]) =>
    input.flatMap(([other, b]) => (is && !other ? (Math.sign(a - b) + 1) / 2 : [])),
  );
  const area = await resultOf(input, (stream) => areaUnderRoc(stream, (pair) => pair), parallel);
  expect(area).toBeCloseTo(pairs.reduce((a, b) => a + b) / pairs.length, 12);
});
