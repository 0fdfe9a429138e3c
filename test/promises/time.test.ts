import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { type DataStream, tumbling } from '../../src/index.ts';
import { partitionedSource, run, runSettings, splitSource, start } from '../test-support/jobs.ts';

const until = (check: () => void) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

function counts(times: DataStream<number>, options = {}, size = 10_000) {
  return times
    .assignTimestamps((time) => time, { outOfOrderness: 0, ...options })
    .window(tumbling(size))
    .aggregate({ create: () => 0, add: (count) => count + 1 }, (count, { start }) => [start, count]);
}

afterEach(() => void vi.useRealTimers());

test('splits that are each in order have no late records, however far apart they are', async () => {
  const ascending = fc.array(fc.nat(200_000), { maxLength: 30 }).map((times) => times.sort((a, b) => a - b));
  const onTheWay = fc.constantFrom(
    (times) => times,
    (times) => times.map((time) => time).filter(() => true),
    (times) => times.rebalance(),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(ascending, { maxLength: 7 }), onTheWay, runSettings, async (splits, route, settings) => {
      const { output, dropped } = await run((env) => counts(route(env.fromSource(splitSource(splits, 3)))), settings);
      expect(dropped).toEqual([]);
      expect(output.reduce((sum, [, count]) => sum + count, 0)).toBe(splits.flat().length);
    }),
  );
});

test('a record counts while its window is open, and is late afterwards', async () => {
  const { output, dropped, result } = await run((env) => counts(env.fromCollection([7000, 3000, 12_000, 9000])));
  expect(output).toEqual([
    [0, 2],
    [10_000, 1],
  ]);
  expect(dropped).toMatchObject([{ record: 9000, timestamp: 9000, watermark: 11_999 }]);
  expect(result.sufficientOutOfOrderness).toBe(4000);
});

test.each([1, 2])('a quiet split holds the watermark back and is named, at parallelism %i', async (parallelism) => {
  const topic = partitionedSource<number>(2);
  const job = start((env) => counts(env.fromSource(topic.source)), { parallelism });
  topic.push(0, 1000, 4000, 12_000);
  await until(() => expect(job.sample()?.[1][0].recordsIn).toBe(3));
  expect(job.output).toEqual([]);
  expect(job.sample()![0].at(-1)).toMatchObject({ watermark: null, watermarkHeldBy: 'partition 1' });

  topic.push(1, 10_000);
  await until(() => expect(job.output).toEqual([[0, 2]]));
  await job.cancel();
});

test.each([1, 2])(
  'until the idle timeout; and it counts again when it wakes, at parallelism %i',
  async (parallelism) => {
    const topic = partitionedSource<number>(2);
    const job = start((env) => counts(env.fromSource(topic.source), { idleTimeout: 50 }), { parallelism });
    topic.push(0, 1000, 4000, 12_000);
    await until(() => expect(job.output).toEqual([[0, 2]]));
    topic.push(1, 15_000, 25_000);
    await until(() =>
      expect(job.output).toEqual([
        [0, 2],
        [10_000, 2],
      ]),
    );
    topic.end();
    expect((await job.done).dropped).toEqual([]);
  },
);

test('a subtask without a split does not hold the watermark back', async () => {
  const topic = partitionedSource<number>(1);
  const job = start((env) => counts(env.fromSource(topic.source)), { parallelism: 3 });
  topic.push(0, 1000, 12_000);
  await until(() => expect(job.output).toEqual([[0, 1]]));
  await job.cancel();
});

test('not even at the start, so one split has the same late records at any parallelism', async () => {
  const { dropped } = await run((env) => counts(env.fromSource(splitSource([[50_000, 1000]]))), { parallelism: 3 });
  expect(dropped).toMatchObject([{ record: 1000 }]);
});

test('a stray timestamp is kept and reported, and makes nothing late', async () => {
  const stray = Date.UTC(2099, 0);
  const { output, dropped, events } = await run((env) =>
    counts(env.fromCollection([1000, 2000, stray, 3000, 4000, 11_000])),
  );
  expect(output).toEqual([
    [0, 4],
    [10_000, 1],
    [stray, 1],
  ]);
  expect(dropped).toEqual([]);
  expect(events.find((event) => event.type === 'warning').message).toMatch(/index 2.*2099-01-01.* ahead of the clock/);
  expect(events.at(-2).sample.vertices[0][0].strayTimestamps).toBe(1);
});

test('so is a burst of them', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { dropped } = await run((env) =>
    counts(env.fromCollection([1000, ...Array(500).fill(Date.UTC(2099, 0)), 2000])),
  );
  expect(dropped).toEqual([]);
});

test('a split that stays ahead moves the watermark, but its own strays do not', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const base = Math.ceil(Date.now() / 10_000) * 10_000 + 8 * 3_600_000;
  const topic = partitionedSource<number>(1);
  const job = start((env) => counts(env.fromSource(topic.source)));
  const seconds = Array.from({ length: 30 }, (_, second) => base + 1000 * second);
  topic.push(0, ...seconds.toSpliced(20, 0, ...Array(9).fill(Date.UTC(2099, 0))).toSpliced(2, 0, Date.UTC(2099, 0)));
  await until(() =>
    expect(job.output).toEqual([
      [base, 10],
      [base + 10_000, 10],
    ]),
  );
  topic.end();
  expect((await job.done).dropped).toEqual([]);
});

test('a processing-time window fires by the clock, with no further record', async () => {
  const topic = partitionedSource<{ n: number }>(1);
  const job = start((env) =>
    env
      .fromSource(topic.source)
      .window(tumbling(50, { time: 'processing' }))
      .sum('n', ({ n }, { end }) => [n, Date.now() >= end]),
  );
  topic.push(0, { n: 5 });
  await until(() => expect(job.output).toEqual([[5, true]]));
  await job.cancel();
});

test("a window's results can be given new timestamps, whichever input was behind", async () => {
  const topic = partitionedSource<number>(2);
  const job = start(
    (env) =>
      counts(
        counts(env.fromSource(topic.source))
          .map(([start]) => start)
          .setParallelism(1),
      ),
    { parallelism: 2 },
  );
  topic.push(0, 1000, 11_000, 50_000);
  topic.push(1, 2000, 25_000);
  await until(() => expect(job.output).toEqual([[0, 1]]));
  await job.cancel();
});

test('also those that fire at the end of input', async () => {
  const { output } = await run((env) =>
    counts(
      env
        .fromCollection([1000])
        .window(tumbling('1h', { time: 'processing' }))
        .reduce((time) => time),
    ),
  );
  expect(output).toEqual([[0, 1]]);
});

test("one pipeline's unread splits do not hold back another's watermark", async () => {
  const topic = partitionedSource<number>(1);
  const job = start(
    (env) => (env.fromSource(splitSource([[1], [2]])), counts(env.fromSource(topic.source).rebalance())),
  );
  topic.push(0, 1000, 12_000);
  await until(() => expect(job.output).toEqual([[0, 1]]));
  await job.cancel();
});
