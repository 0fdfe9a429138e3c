import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileSink, json, tumbling } from '../../src/index.ts';
import { partitionedSource, run, runSettings, sorted, splitSource, start } from '../test-support/jobs.ts';
import { ledger, scratchFolder, until } from '../test-support/recovery.ts';
import { openSpillFiles } from '../test-support/spill-files.ts';

const RETRY = { restart: { strategy: 'fixed-delay', attempts: 3, delay: 0 } } as const;

function failingOnce<T>() {
  let hasFailed = false;
  return (record: T) => {
    if (hasFailed) return record;
    hasFailed = true;
    throw new Error('once');
  };
}

test('every partitioning delivers what it does in a stream', async () => {
  const partitionings = ['forward', 'rebalance', 'rescale', 'shuffle', 'global', 'broadcast'] as const;
  const splits = fc.array(fc.array(fc.string()), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(splits, fc.constantFrom(...partitionings), runSettings, async (input, how, settings) => {
      const { output } = await run(
        (env) => env.setRuntimeMode('batch').fromSource(splitSource(input))[how](),
        settings,
      );
      const copies = how === 'broadcast' ? settings.parallelism : 1;
      expect(sorted(output)).toEqual(sorted(Array.from({ length: copies }, () => input.flat()).flat()));
    }),
    { numRuns: 40 },
  );
});

test('a stage begins when the one before it has ended, and reads its producers in order', async () => {
  const calls: string[] = [];
  const { output } = await run(
    (env) =>
      env
        .setRuntimeMode('batch')
        .fromSequence(1, 30_000)
        .map((n) => (calls.push('a'), n))
        .global()
        .map((n) => (calls.push('b'), n)),
    { parallelism: 3 },
  );
  expect(calls.lastIndexOf('a')).toBe(29_999);
  expect(output).toEqual(Array.from({ length: 30_000 }, (_, i) => i + 1));
});

test('nothing is late, whatever the bound', async () => {
  const { output, dropped } = await run((env) =>
    env
      .setRuntimeMode('batch')
      .fromCollection([90_000, 1, 50_000, 2].map((time) => ({ time, n: 1 })))
      .assignTimestamps(({ time }) => time, { outOfOrderness: 0 })
      .keyBy('n')
      .window(tumbling('10s'))
      .sum('n'),
  );
  expect(output.map(({ n }) => n)).toEqual([2, 1, 1]);
  expect(dropped).toEqual([]);
});

test('a broadcast input is whole before the first record comes', async () => {
  const { output } = await run(
    (env) => {
      const records = env.setRuntimeMode('batch').fromSequence(1, 4);
      const seen = [0, 0];
      return records.connect(env.fromSequence(1, 5000).broadcast()).process({
        open: ({ subtask }) => subtask,
        onFirst: (_, { opened }) => [seen[opened]],
        onSecond: (_, { opened }) => void seen[opened]++,
      });
    },
    { parallelism: 2 },
  );
  expect(output).toEqual([5000, 5000, 5000, 5000]);
});

test('a failed stage reruns alone, and what earlier ones wrote, dropped and counted stands once', async () => {
  const folder = scratchFolder();
  const last = ledger<number>();
  let calls = 0;
  const { dropped, result, events } = await run(
    (env) => {
      const read = env.setRuntimeMode('batch').accumulator('read');
      const numbers = env
        .fromSequence(1, 100)
        .map({
          open: ({ accumulator }) => accumulator(read),
          onRecord(n, total) {
            calls++;
            if (n === 7) throw new Error('unlucky');
            total.add(1);
            return n;
          },
        })
        .skipFailingRecords();
      numbers.sinkTo(fileSink({ path: folder, format: json() }));
      numbers.rebalance().map(failingOnce<number>()).sinkTo(last.sink);
    },
    { parallelism: 2, ...RETRY },
  );
  const written = readdirSync(folder).flatMap((name) => readFileSync(join(folder, name), 'utf8').trim().split('\n'));
  const samples = events.flatMap((event) => (event.type === 'sample' ? event.sample : []));
  expect(events.filter(({ type }) => type === 'restarting')).toHaveLength(1);
  expect(calls).toBe(100);
  expect(written).toHaveLength(99);
  expect(sorted(last.committed())).toEqual(sorted(written.map(Number)));
  expect(dropped.map(({ record }) => record)).toEqual([7]);
  expect(result.accumulators.read).toBe(99);
  expect(samples.at(-1)!.vertices[0].map(({ state, recordsIn }) => [state, recordsIn])).toEqual([
    ['FINISHED', 50],
    ['FINISHED', 50],
  ]);
});

test('a job that fails for good leaves no output of its finished stages', async () => {
  const folder = scratchFolder();
  const failing = run((env) => {
    const numbers = env.setRuntimeMode('batch').fromSequence(1, 100);
    numbers.sinkTo(fileSink({ path: folder, format: json() }));
    return numbers.rebalance().map(failingOnce<number>());
  });
  await expect(failing).rejects.toThrow('once');
  expect(readdirSync(folder)).toEqual([]);
});

test.runIf(process.platform === 'linux')('temporary files have no name, and are closed by a cancel', async () => {
  let isStuck = false;
  const job = start((env) => {
    const numbers = env.setRuntimeMode('batch').fromSequence(1, 100).rebalance();
    numbers.sinkTo(() => new Promise(() => (isStuck = true)));
  });
  await until(() => expect(isStuck).toBe(true));
  expect(openSpillFiles()).toEqual([expect.stringMatching(/\(deleted\)$/)]);
  await expect(job.request({ type: 'checkpoint' })).rejects.toThrow('A batch job takes no checkpoints');
  await job.cancel();
  expect(openSpillFiles()).toEqual([]);
});

test('a source that does not end is refused by name, unless the mode is automatic', async () => {
  const topic = partitionedSource<number>(1);
  await expect(run((env) => env.setRuntimeMode('batch').fromSource(topic.source))).rejects.toThrow(
    'every source must end, and "Source: topic" does not',
  );
  const job = start((env) => env.setRuntimeMode('automatic').fromSource(topic.source).rebalance());
  topic.push(0, 1);
  await until(() => expect(job.output).toEqual([1]));
  await job.cancel();
});
