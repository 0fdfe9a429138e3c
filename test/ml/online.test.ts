import { expect, test } from 'vitest';
import type { DataStream } from '../../src/index.ts';
import { pipeline, predictor } from '../../src/ml.ts';
import { run } from '../test-support/jobs.ts';
import { resume, runInterrupted, savepointAfter } from '../test-support/recovery.ts';
import { near, resultOf, resultsOf, trips } from './test-support/data.ts';

type Trips = DataStream<ReturnType<typeof trips>[0]>;

const features = pipeline('time', 'metres', 'slope').oneHot('city', { categories: ['Lima', 'Oslo', 'Pune'] });
const [records, unseen] = [trips(3050), trips(300, 2)];

test.each([1, 100])('a regression learnt %i at a time is the one that is fitted at once', async (batchSize) => {
  const learner = features.linearRegression({ label: 'cost', regularization: 0.1 });
  const few = records.slice(0, 250);
  const models = await resultsOf(few, (stream) => learner.learn(stream, { batchSize }));
  const fitted = await resultOf(few, (stream) => learner.fit(stream));
  expect(models.slice(-2).map(({ count }) => count)).toEqual([batchSize === 1 ? 249 : 200, 250]);
  expect(unseen.map(predictor(models.at(-1)!))).toEqual(near(unseen.map(predictor(fitted)), 1e-5));
});

test.each([
  ['logisticRegression', 'isDear', undefined],
  ['logisticRegression', 'size', ['large', 'medium', 'small']],
  ['linearSvm', 'isDear', undefined],
] as const)('%s of %s comes near the fitted model, though one class comes first', async (algorithm, label, classes) => {
  const learner: any = features[algorithm]({ label });
  const input = [...records.slice(0, 1000).filter(({ cost }) => cost < 4), ...records.slice(1000)];
  const online: any = (await resultsOf(input, (stream) => learner.learn(stream, { classes }))).at(-1);
  const [learnt, fitted] = [online, await resultOf(input, learner.fit)].map((model) => predictor<object, any>(model));
  const agreeing = unseen.filter((trip) => learnt(trip).prediction === fitted(trip).prediction);
  expect(agreeing.length / unseen.length).toBeGreaterThan(0.95);
});

test('with a half-life, it follows a law that changes', async () => {
  const rows = Array.from({ length: 3000 }, (_, at) => ({ x: at % 10, y: (at % 10) * (at < 1500 ? 2 : -3) }));
  const learner = pipeline('x').linearRegression({ label: 'y' });
  const slope = async (halfLife?: number) =>
    (await resultsOf(rows, (stream) => learner.learn(stream, { halfLife }))).at(-1)!.coefficients[0][0];
  expect([await slope(), await slope(100)]).toEqual(near([-0.5, -3], 1e-3));
});

test('it goes on from a fitted model, which one batch does not overturn', async () => {
  const learner = pipeline('metres', 'slope').standardScaler().oneHot('city').linearRegression({ label: 'cost' });
  const from = await resultOf(records.slice(0, 900), (stream) => learner.fit(stream));
  const dearer = unseen.slice(0, 100).map((trip) => ({ ...trip, cost: predictor(from)(trip).prediction + 10 }));
  const [first, next] = await resultsOf(dearer, (stream) => learner.learn(stream, { from }));
  expect(first).toEqual(from);
  expect(next.count).toBe(1000);
  expect(predictor(next)(unseen[0]).prediction - predictor(from)(unseen[0]).prediction).toBeCloseTo(1, 6);
});

const learning = (stream: Trips) => features.logisticRegression({ label: 'isDear' }).learn(stream, { batchSize: 3 });

test('crashes and restores change no model', async () => {
  const input = records.slice(0, 11);
  const { output } = await runInterrupted(input, learning, (at) =>
    at % 4 === 0 ? 'checkpoint' : at % 2 === 0 ? 'none' : { crashes: at % 4 === 1, options: {} },
  );
  expect(output).toEqual(await resultsOf(input, learning));
});

test('state that was learnt for other features stops the restore', async () => {
  const path = await savepointAfter(records.slice(0, 4), (stream) => learning(stream).uid('model'));
  const other = pipeline('metres').logisticRegression({ label: 'isDear' });
  await expect(resume(path, records, (stream) => other.learn(stream).uid('model'))).rejects.toThrow('"slope"');
});

test('a skipped record leaves no trace in the model', async () => {
  const good = records.slice(0, 6);
  const bad = [{ metres: NaN }, { slope: [1, 2] }, { city: 'Rome' }, { isDear: 'yes' }, { time: 1e200 }];
  const input: any[] = [...bad.map((change) => ({ ...good[0], ...change })), ...good];
  [input[1], input[5]] = [input[5], input[1]];
  const { output, dropped } = await run((env) => learning(env.fromCollection(input)).skipFailingRecords());
  expect(dropped).toHaveLength(bad.length);
  expect(output).toEqual(await resultsOf(good, learning));
});
