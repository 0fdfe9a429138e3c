import { expect, test } from 'vitest';
import { als, areaUnderRoc, pipeline, predictor, trainTestSplit, transform } from '../../src/ml.ts';
import { resultsOf } from './test-support/data.ts';

type Build = (records: any) => any;

const x = pipeline('x');
const line = x.linearRegression({ label: 'y' });
const classifier = x.logisticRegression({ label: 'y' });
const ratings = als({ user: 'u', item: 'x', rating: 'y' });
const xs = (...values: unknown[]) => values.map((value, y) => ({ x: value, y }));
const counting = (count: number) => xs(...Array(count).keys());

test.each<[string, unknown[], Build]>([
  ['"x" must be a finite number, not NaN', xs(1, NaN), line.fit],
  ['"x[1]" must be a finite number, not null', xs([1, null]), line.fit],
  [`"x" must be a finite number, not '3'. Convert it`, xs('3'), line.fit],
  ['"y" must be a finite number, not undefined', [{ x: 1 }], line.fit],
  ['"y" must be a string, a finite number or a boolean, not null', [{ x: 1, y: null }], classifier.fit],
  ['A record must be an object with the field "x", not 7', [7], line.fit],
  ['"x" has length 1, where other records have 2', xs([1, 2], [1], [1, 2], [1, 2]), line.fit],
  [', where other records have', xs([1, 2], [1, 2, 3]), line.fit],
  ['The input has no records', [], line.fit],
  ['The input has no records', [], ratings.fit],
  ['"u" must be a string', xs(1), ratings.fit],
  ['The label "y" is 0 in every record', xs(1), classifier.fit],
  ['more than 1000 classes', counting(1001), classifier.fit],
  ['The values of "x" are too large', xs(1e200, -1e200), line.fit],
  ['x * x overflows', xs(1e200, 1), x.polynomial().kMeans({ k: 1 }).fit],
  [
    'polynomial() of 500 features gives more than 20000',
    xs(Array(500).fill(1)),
    (s) => x.polynomial({ degree: 9 }).fit(s),
  ],
  ['cannot find 3 clusters among 2 different points', xs(1, 1, 2, 2), x.kMeans({ k: 3 }).fit],
  ['must have 1 numbers', xs(1), x.kMeans({ k: 1, initialCentres: [[1, 2]] }).fit],
  ['cannot find 5 neighbours among 2 records', xs(1, 2), x.nearestNeighbours({ label: 'y' }).fit],
  [
    `"x" has the unknown category 2`,
    xs(1, 2),
    (s) =>
      transform(
        s,
        pipeline()
          .oneHot('x')
          .fit(s.filter((record: any) => record.x === 1)),
      ),
  ],
  ['is 0, which is not among the classes, [ false, true ]', xs(1), (s) => classifier.learn(s)],
  ['standardScaler() needs all the data', [], (s) => x.standardScaler().linearRegression({ label: 'y' }).learn(s)],
  ['from must be a linearRegression model', [], (s) => line.learn(s, { from: {} as any })],
  [
    'The stream of models has ended without any',
    xs(1),
    (s) =>
      transform(
        s,
        s.filter(() => false),
      ),
  ],
  ['needs both positive and negative records', xs(1), (s) => areaUnderRoc(s, () => [true, 1])],
  ['test must be above 0 and below 1, not 20', [], (s) => trainTestSplit(s, { test: 20 })],
  ['no field "idd" to split by', xs(1), (s) => trainTestSplit<any>(s, { by: 'idd' }).test],
])('a job fails with: %s', async (message, records, build) => {
  await expect(resultsOf(records, build, { parallelism: 2 })).rejects.toThrow(message);
});

test("an error in training does not show the library's own records", async () => {
  const failure = await resultsOf(xs(1, 2), x.nearestNeighbours({ label: 'y' }).fit).catch((error) => error);
  expect(failure.message).toMatch(/among 2 records(?![^]*record:)/);
});

test.each<[string, () => unknown]>([
  ["not 'regularisation'", () => x.linearSvm({ label: 'y', regularisation: 1 } as any)],
  ['regularization must be a finite number, 0 or more, not -1', () => x.linearSvm({ label: 'y', regularization: -1 })],
  ['label must be the name of a field, not undefined', () => x.linearSvm({} as any)],
  ['"x" is the label, so it cannot be a feature too', () => x.linearSvm({ label: 'x' })],
  ['has the field "x" twice', () => x.oneHot('x').kMeans({ k: 2 })],
  ['has no features', () => pipeline().kMeans({ k: 2 })],
  ['k must be a whole number', () => x.kMeans({ k: 0 })],
  ['Each argument of pipeline must be the name of a field', () => pipeline(['x'] as any)],
  ['fit takes a stream of records', () => line.fit([] as any)],
  ['Expected a model', () => predictor(line as any)],
])('a declaration is refused with: %s', (message, declare) => {
  expect(declare).toThrow(message);
});
