import { expect, test } from 'vitest';
import { typeErrorsOf } from '../test-support/types.ts';

const JOB = `
import type { DataStream } from 'millrace';
import { als, classificationMetrics, loadModel, pipeline, predictor, regressionMetrics, transform, watchModel } from 'millrace/ml';

interface Trip { km: number; stops: number[]; city: string; size: 'small' | 'large'; fare: number; tip: number | null }
declare const trips: DataStream<Trip>;
declare const asked: DataStream<{ id: string; km: number; stops: number[]; city: string }>;

const features = pipeline('km', 'stops').standardScaler().oneHot('city');
const sizes = features.logisticRegression({ label: 'size' });
const fares = features.linearRegression({ label: 'fare' });

transform(asked, sizes.fit(trips)).map(({ record, prediction }): [string, Trip['size']] => [record.id, prediction]);
transform(asked, sizes.learn(trips, { classes: ['small', 'large'] })).map(({ probabilities }): number[] => probabilities);
transform(asked, watchModel('a', 'kMeans')).map(({ cluster }): number => cluster);
transform(asked, loadModel('a', 'linearSvm')).map(({ margins }): number[] => margins);
transform(trips, als({ user: 'city', item: 'km', rating: 'fare' }).fit(trips)).map(({ isKnown }): boolean => isKnown);
classificationMetrics(transform(trips, sizes.fit(trips)), 'size').map(({ classes }): Trip['size'] => classes[0].class);
const [model] = await fares.fit(trips).collect();
regressionMetrics(transform(trips, fares.learn(trips, { from: model })), 'fare');
const fare: number = predictor(model)({ km: 1, stops: [], city: 'Oslo' }).prediction;

// @ts-expect-error no such field
pipeline('miles').fit(trips);
// @ts-expect-error not a number
pipeline('city').fit(trips);
// @ts-expect-error it may be null
pipeline('tip').fit(trips);
// @ts-expect-error a regression's label is a number
features.linearRegression({ label: 'size' }).fit(trips);
// @ts-expect-error the records have no label
fares.fit(asked);
// @ts-expect-error the records lack a feature
transform(trips.map(({ km }) => ({ km })), model);
// @ts-expect-error not among the label's classes
sizes.learn(trips, { classes: ['small', 'huge'] });
// @ts-expect-error an SVM gives no probabilities
transform(asked, loadModel('a', 'linearSvm')).map(({ probabilities }) => probabilities);
// @ts-expect-error not a regression
regressionMetrics(transform(trips, sizes.fit(trips)), 'fare');
`;

test('fields and labels are checked against the records, and predictions are typed', () => {
  expect(typeErrorsOf({ 'job.ts': JOB })).toEqual([]);
});
