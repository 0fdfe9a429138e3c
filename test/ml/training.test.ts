import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { als, pipeline, predictor, recommender } from '../../src/ml.ts';
import { run } from '../test-support/jobs.ts';
import { near, randomFrom, resultOf, trips } from './test-support/data.ts';

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const features = pipeline('time', 'metres', 'slope').oneHot('city');
const records = trips(900);

test('steps change or add to the features so far', async () => {
  const rows = [
    { a: 1, v: [10, 7], kind: 'y' },
    { a: 3, v: Float32Array.of(30, 7), kind: '__proto__' },
  ];
  const steps = pipeline('a', 'v').standardScaler().oneHot('kind', { unknown: 'ignore' });
  const standard = await resultOf(rows, (stream) => steps.fit(stream), { parallelism: 2 });
  expect(standard.encoding.names).toEqual(['a', 'v[0]', 'v[1]', 'kind=__proto__', 'kind=y']);
  expect(predictor(standard)(rows[0]).features).toEqual([-1, -1, 0, 0, 1]);
  expect(predictor(standard)({ a: 4, v: [20, 8], kind: 'new' }).features).toEqual([2, 0, 1, 0, 0]);

  const tuples = [[0, 0] as const, [2, 4] as const];
  const cubic = await resultOf(tuples, (stream) => pipeline(0, 1).minMaxScaler().polynomial({ degree: 3 }).fit(stream));
  expect(predictor(cubic)([4, 12]).features).toEqual([2, 3, 4, 6, 9, 8, 12, 18, 27]);
  const mixed = await resultOf(tuples, (stream) => pipeline(0, 1).polynomial({ interactionOnly: true }).fit(stream));
  expect(mixed.encoding.names).toEqual(['0', '1', '0 * 1']);
});

describe('linear models', () => {
  test('least squares finds an exact law, on unscaled columns that repeat each other', async () => {
    const model = await resultOf(records, (stream) => features.linearRegression({ label: 'exact' }).fit(stream));
    const [time, metres, slope, lima, oslo] = model.coefficients[0];
    expect([time * 1e9, metres * 2e4, slope, lima - oslo]).toEqual(near([1, 1, 300, 2], 1e-9));
    const [unseen] = trips(1, 2);
    expect(predictor(model)(unseen).prediction).toBeCloseTo(unseen.exact, 9);
  });

  // At the minimum, each coefficient's penalty balances its feature's share of the errors.
  test.each(['isDear', 'size'] as const)('classifiers of %s reach the minimum of their loss', async (label) => {
    const options = { label, regularization: 0.5 };
    const logistic = await resultOf(records, (stream) => features.logisticRegression(options).fit(stream));
    const svm = await resultOf(records, (stream) => features.linearSvm(options).fit(stream));
    const [probable, margin] = [predictor(logistic), predictor(svm)];
    const at = logistic.classes.length - 1;
    const signOf = (trip: (typeof records)[0]) => (trip[label] === logistic.classes[at] ? 1 : -1);
    for (const [model, errors] of [
      [logistic, records.map((trip) => Number(signOf(trip) > 0) - probable(trip).probabilities[at])],
      [svm, records.map((trip) => 2 * signOf(trip) * Math.max(0, 1 - signOf(trip) * margin(trip).margins[at]))],
    ] as const) {
      const [, metres, slope, lima] = model.coefficients.at(-1)!;
      const pull = (of: (trip: (typeof records)[0]) => number) => sum(records.map((trip, i) => errors[i] * of(trip)));
      expect([
        pull(() => 1),
        pull((t) => t.metres / 1e5),
        pull((t) => t.slope),
        pull((t) => +(t.city === 'Lima')),
      ]).toEqual(near([0, metres / 2e5, slope / 2, lima / 2], 1e-6));
    }
  });

  test('classes that lie apart are separated with no penalty', async () => {
    const rows = [1, 2, 3, 4].map((x) => ({ x, isHigh: x > 2 }));
    const learner = pipeline('x').logisticRegression({ label: 'isHigh', regularization: 0 });
    const predict = predictor(await resultOf(rows, (stream) => learner.fit(stream)));
    expect([2.4, 2.6].map((x) => predict({ x }).prediction)).toEqual([false, true]);
  });

  test('a ridge regression on many categories shrinks each by its count', async () => {
    const rows = Array.from({ length: 1500 }, (_, at) => ({ shop: at % 600, sales: (at * at) % 101 }));
    const learner = pipeline().oneHot('shop').linearRegression({ label: 'sales', regularization: 2 });
    const { coefficients, intercepts } = await resultOf(rows, (stream) => learner.fit(stream));
    const expected = coefficients[0].map((_, shop) => {
      const rests = rows.filter((row) => row.shop === shop).map(({ sales }) => sales - intercepts[0]);
      return sum(rests) / (rests.length + 2);
    });
    expect(coefficients[0]).toEqual(near(expected, 1e-3));
    expect(sum([...coefficients[0]])).toBeCloseTo(0, 1);
  });

  test('training that is cut short says so', async () => {
    const learner = features.logisticRegression({ label: 'isDear', maxRounds: 2 });
    const { events } = await run((env) => learner.fit(env.fromCollection(records)));
    expect(events).toContainEqual({ type: 'warning', message: expect.stringContaining('maxRounds') });
  });
});

describe('k-means', () => {
  test('it finds a few far records among more than its sample holds', async () => {
    const random = randomFrom(3);
    const blob = (count: number, x: number, y: number) =>
      Array.from({ length: count }, () => ({ at: [x + random(), y + random()] }));
    const blobs = [blob(20_000, 0, 0), blob(10_000, 5, 0), blob(2, 900, 900), blob(1, -900, 0), blob(500, 0, 9)];
    const model = await resultOf(blobs.flat(), (stream) => pipeline('at').kMeans({ k: 5 }).fit(stream));
    const predict = predictor(model);
    for (const members of blobs) {
      const { cluster } = predict(members[0]);
      const mean = [0, 1].map((axis) => sum(members.map(({ at }) => at[axis])) / members.length);
      expect(model.sizes[cluster]).toBe(members.length);
      expect(model.centres[cluster]).toEqual(near(mean, 0.01));
    }
    expect(model.inertia).toBeCloseTo(sum(blobs.flat().map((record) => predict(record).distance ** 2)), 6);
  });

  test('it goes on from given centres, and one without records stays', async () => {
    const learner = pipeline(0).kMeans({ k: 3, initialCentres: [[0], [1], [100]] });
    const model = await resultOf([[0], [2], [10], [12]] as [number][], (stream) => learner.fit(stream));
    expect(model).toMatchObject({ centres: [[1], [11], [100]], sizes: [2, 2, 0], inertia: 4 });
  });
});

test('the nearest neighbours are those that a search through all records finds', async () => {
  const place = fc.record({ x: fc.nat(6), y: fc.nat(6), label: fc.nat(1000) });
  const places = fc.array(place, { minLength: 40, maxLength: 200, size: 'max' });
  await fc.assert(
    fc.asyncProperty(places, fc.integer({ min: 1, max: 30 }), async (rows, k) => {
      const learner = pipeline('x', 'y').nearestNeighboursRegression({ label: 'label', k });
      const model = await resultOf(rows, (stream) => learner.fit(stream));
      const held = model.targets.map((label, at) => ({ x: model.points[2 * at], y: model.points[2 * at + 1], label }));
      expect(held.map((row) => JSON.stringify(row)).sort()).toEqual(rows.map((row) => JSON.stringify(row)).sort());
      const predict = predictor(model);
      for (const { x, y } of rows) {
        const distance = (row: { x: number; y: number }) => (row.x - x - 0.5) ** 2 + (row.y - y) ** 2;
        const nearest = held.toSorted((a, b) => distance(a) - distance(b)).slice(0, k);
        expect(predict({ x: x + 0.5, y }).prediction).toBe(sum(nearest.map(({ label }) => label)) / k);
      }
    }),
    { numRuns: 8 },
  );
});

const tastes = Array.from({ length: 40 * 30 }, (_, at) => {
  const [user, film] = [at % 40, Math.floor(at / 40)];
  return { user, film: `film ${film}`, stars: 300 + 100 * Math.sin(user) * Math.cos(film) + user };
});
const ratings = { user: 'user', item: 'film', rating: 'stars' } as const;

test('ALS fills in ratings that it has not seen', async () => {
  const random = randomFrom(5);
  const seen = tastes.filter(() => random() < 0.6);
  const model = await resultOf(seen, (stream) => als({ ...ratings, rank: 3, regularization: 0.01 }).fit(stream));
  const predict = predictor(model);
  const errors = tastes.filter((one) => !seen.includes(one)).map((one) => predict(one).prediction - one.stars);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(5);
  expect(predict({ user: 'new', film: 'new' })).toEqual({ prediction: model.mean, isKnown: false });

  const ranked = tastes
    .filter(({ user }) => user === 2)
    .map((one) => ({ item: one.film, prediction: predict(one).prediction }))
    .sort((a, b) => b.prediction - a.prediction);
  expect(recommender(model)(2, 3, [ranked[1].item])).toEqual([ranked[0], ranked[2], ranked[3]]);
});

// Whole numbers give many ties, which a scaler's rounding must not break.
const grid = records.map((trip) => ({ ...trip, x: Math.round(trip.metres / 1e4), y: Math.round(trip.slope * 700) }));
const scaled = pipeline('x', 'y').standardScaler();

test.each([
  ['logistic regression', features.polynomial().logisticRegression({ label: 'size' }), grid],
  ['an SVM', scaled.oneHot('city').linearSvm({ label: 'isDear' }), grid],
  ['k-means', scaled.kMeans({ k: 7 }), grid],
  ['k-means from a sample', pipeline('time', 'slope').minMaxScaler().kMeans({ k: 4 }), trips(10_000)],
  ['nearest neighbours', scaled.nearestNeighbours({ label: 'size' }), grid],
  ['ALS', als({ ...ratings, rounds: 3 }), tastes],
])('%s does not depend on parallelism or on the order of records', async (_, learner: any, rows: object[]) => {
  const predictionsOf = (model: any) => rows.slice(0, 200).map(predictor<object, unknown>(model));
  const alone = await resultOf(rows, learner.fit);
  const spread = await resultOf(rows.toReversed(), learner.fit, { parallelism: 3, chaining: false });
  expect(predictionsOf(spread)).toEqual(near(predictionsOf(alone), 1e-6));
});
