import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as millrace from '../../src/index.ts';
import { runCli, tempFolder } from '../test-support/cli.ts';
import { run, runSettings, sorted, splitSource } from '../test-support/jobs.ts';
import { asArrays, asJob, pipelines } from '../test-support/pipelines.ts';

test('the answer is that of plain arrays at any parallelism, chaining, batch size and buffer timeout', async () => {
  await fc.assert(
    fc.asyncProperty(pipelines, runSettings, async (pipeline, settings) => {
      const source = splitSource(pipeline.splits, pipeline.batchSize);
      const { output, dropped } = await run((env) => asJob(millrace, env.fromSource(source), pipeline), settings);
      expect(dropped).toEqual([]);
      expect(sorted(output)).toEqual(sorted(asArrays(pipeline)));
    }),
  );
});

test.each([1, 2, 5])('and on worker threads, at parallelism %i', async (parallelism) => {
  const cases = fc.sample(pipelines, 25);
  const support = fileURLToPath(new URL('../test-support/pipelines.ts', import.meta.url));
  const cwd = tempFolder({
    'cases.json': JSON.stringify(cases),
    'job.ts': `
      import { createEnvironment, sliding } from 'millrace';
      import { asJob } from ${JSON.stringify(support)};
      import cases from './cases.json';
      const env = createEnvironment();
      cases.forEach((pipeline, index) => {
        const source = { name: 'splits', bounded: true, splits: () => pipeline.splits, read: (rows) => [rows] };
        asJob({ sliding }, env.fromSource(source), pipeline).map((row) => [index, row]).print();
      });
      await env.execute();`,
  });
  const { code, stdout, stderr } = await runCli(['run', 'job.ts', '--parallelism', String(parallelism)], { cwd });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  const expected = cases.flatMap((pipeline, index) => asArrays(pipeline).map((row) => JSON.stringify([index, row])));
  expect(stdout.trimEnd().split('\n').sort()).toEqual(expected.sort());
});

test('the records of one key keep their order from one producer, through full rings', async () => {
  const { output } = await run(
    (env) =>
      env
        .fromCollection([150_000])
        .flatMap((count) => Array.from({ length: count / 100 }, (_, i) => 100 * i))
        .setParallelism(1)
        .flatMap(function* (first) {
          for (let i = first; i < first + 100; i++) yield { key: i % 7, i, isInOrder: true };
        })
        .setParallelism(1)
        .keyBy('key')
        .reduce((previous, record) => ({ ...record, isInOrder: previous.isInOrder && record.i === previous.i + 7 })),
    { parallelism: 2 },
  );
  expect(output).toHaveLength(150_000);
  expect(output.filter((record) => !record.isInOrder)).toEqual([]);
});

test('a watermark does not overtake the results of a flatMap that had to pause', async () => {
  const { output, dropped } = await run((env) =>
    env
      .fromCollection([0, 10, 20])
      .assignTimestamps((time) => time, { outOfOrderness: 0 })
      .window(millrace.tumbling(10))
      .aggregate({ create: () => 0, add: (count) => count + 1 })
      .flatMap(() => Array.from({ length: 100_000 }, () => ({ count: 1 })))
      .window(millrace.tumbling(10))
      .sum('count', ({ count }, { start }) => [start, count]),
  );
  expect(dropped).toEqual([]);
  expect(output).toEqual([0, 10, 20].map((start) => [start, 100_000]));
});
