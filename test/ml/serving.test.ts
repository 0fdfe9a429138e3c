import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { type DataStream, tumbling } from '../../src/index.ts';
import { loadModel, type Models, pipeline, saveModel, transform, watchModel } from '../../src/ml.ts';
import { partitionedSource, run, start } from '../test-support/jobs.ts';
import { runInterrupted, scratchFolder, until } from '../test-support/recovery.ts';
import { near, resultOf } from './test-support/data.ts';

type Line = Models['linearRegression'];

const learner = pipeline('x').linearRegression({ label: 'y' });
const onLine = (slope: number) => [0, 1].map((x) => ({ x, y: slope * x }));
const rounded = (results: DataStream<{ prediction: number }>) =>
  results.map(({ prediction }) => Math.round(prediction));

let double: Line, triple: Line;
beforeAll(async () => {
  double = (await resultOf(onLine(2), (stream) => learner.fit(stream))) as Line;
  triple = (await resultOf(onLine(3), (stream) => learner.fit(stream))) as Line;
});

test('a model comes back from its file as it was', async () => {
  const folder = join(scratchFolder(), 'new');
  await run((env) => void saveModel(learner.fit(env.fromCollection(onLine(2))), join(folder, 'line.json')));
  expect(loadModel(join(folder, 'line.json'), 'linearRegression')).toEqual(near(double, 1e-15));
  expect(readdirSync(folder)).toEqual(['line.json']);
});

test.each<[string, (text: string) => string]>([
  ['is damaged', (text) => text.slice(0, -20)],
  ['is damaged', () => ''],
  ['do not match its checksum', (text) => text.replace('"count":2', '"count":3')],
  ['was not written by saveModel()', () => 'null'],
  ['is of version 2', (text) => text.replace('"version":1', '"version":2')],
  ['holds a model of linearRegression, not of kMeans', (text) => JSON.stringify(JSON.parse(text), null, 2)],
])('a file is refused with "%s"', async (message, change) => {
  const path = join(scratchFolder(), 'line.json');
  await saveModel(double, path);
  writeFileSync(path, change(readFileSync(path, 'utf8')));
  expect(() => loadModel(path, 'kMeans')).toThrow(path);
  expect(() => loadModel(path, 'kMeans')).toThrow(message);
});

test('a URL is not taken for the name of a folder', () => {
  expect(() => saveModel(double, 's3://bucket/line.json')).toThrow('takes a path on this machine');
});

test('a running job takes the model that replaces its file, and outlasts a damaged one', async () => {
  const path = join(scratchFolder(), 'line.json');
  await saveModel(double, path);
  const input = partitionedSource<{ x: number }>(1);
  const watched = watchModel(path, 'linearRegression', { every: 5 });
  const job = start((env) => rounded(transform(env.fromSource(input.source), watched)));
  const answers = (expected: number) =>
    until(() => (input.push(0, { x: 10 }), expect(job.output.at(-1)).toBe(expected)));
  await answers(20);
  writeFileSync(path, '{');
  const warning = { type: 'warning', message: expect.stringContaining('goes on with the model that it has') };
  await until(() => expect(job.events).toContainEqual(expect.objectContaining(warning)));
  input.push(0, { x: 50 });
  await until(() => expect(job.output).toContain(100));
  await saveModel(triple, path);
  await answers(30);
  input.end();
  await job.done;
});

test('a job does not start without its model file', async () => {
  const watched = watchModel(join(scratchFolder(), 'none.json'), 'kMeans');
  await expect(run((env) => transform(env.fromCollection([{}]), watched))).rejects.toThrow('none.json cannot be read');
});

test('records wait for the first model of a stream, and both outlast restores and rescaling', async () => {
  const input: { x?: number; model?: Line }[] = [{ x: 1 }, { x: 2 }, { model: double }, { x: 3 }];
  input.push({ model: triple }, { x: 10 }, { x: 20 });
  const { output } = await runInterrupted(
    input,
    (stream) => {
      const models = stream.flatMap(({ model }) => (model ? [model] : []));
      return rounded(
        transform(
          stream.filter(({ x }) => x),
          models,
        ),
      );
    },
    (at) => ({ crashes: false, options: { parallelism: 1 + ((at + 1) % 2) } }),
  );
  expect(output.sort((a, b) => a - b)).toEqual([2, 4, 6, 30, 60]);
});

test('records that wait for a model are not late', async () => {
  const [records, models] = [partitionedSource<{ x: number }>(1), partitionedSource<Line>(1)];
  const job = start((env) => {
    const timed = env.fromSource(records.source).assignTimestamps(({ x }) => x, { outOfOrderness: 0 });
    const results = rounded(transform(timed, env.fromSource(models.source)));
    return results.window(tumbling(10)).reduce((a, b) => a + b);
  });
  records.push(0, { x: 1 }, { x: 2 }, { x: 15 });
  await until(() => expect(JSON.stringify(job.sample())).toContain('"recordsIn":3'));
  models.push(0, double);
  await until(() => expect(job.output).toEqual([6]));
  [records, models].forEach((source) => source.end());
  expect((await job.done).dropped).toEqual([]);
});

test('a record that a model cannot take can be skipped, and is accounted for', async () => {
  const { output, dropped } = await run((env) =>
    rounded(transform(env.fromCollection([{ x: NaN }, { x: 4 }]), env.fromCollection([double])).skipFailingRecords()),
  );
  expect(output).toEqual([8]);
  expect(JSON.stringify(dropped)).toContain('must be a finite number');
});
