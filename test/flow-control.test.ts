import { expect, test, vi } from 'vitest';
import { discard, JobCanceledError } from '../src/index.ts';
import { runCli, tempFolder } from './test-support/cli.ts';
import { partitionedSource, run, start } from './test-support/jobs.ts';

const until = (check: () => void) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

function* forever() {
  for (let n = 0; ; n++) yield n;
}

test.each([
  ['a source', (env) => env.fromSequence(0, Infinity)],
  ['a flatMap', (env) => env.fromCollection([0]).flatMap(forever)],
])('a stuck sink stops %s, and the figures say who is waiting for whom', async (_, endless) => {
  const job = start((env) => {
    endless(env)
      .rebalance()
      .sinkTo({ name: 'stuck', open: () => ({ write: () => new Promise(() => {}) }) });
  });
  await until(() => expect(job.sample()?.[0][0].backpressuredMs).toBeGreaterThan(0));
  const [[source], [sink]] = job.sample()!;
  await until(() => expect(job.sample()![0][0].backpressuredMs).toBeGreaterThan(source.backpressuredMs + 400));

  const [[sourceLater], [sinkLater]] = job.sample()!;
  expect(sourceLater.recordsOut).toBe(source.recordsOut);
  expect(sourceLater.bytesOut).toBeLessThan(2 ** 21);
  expect(sinkLater.busyMs).toBeGreaterThan(sink.busyMs + 400);
  expect(sinkLater.backpressuredMs).toBe(0);
  expect(await job.cancel()).toBeInstanceOf(JobCanceledError);
});

test('an async sink gets one call at a time, in order, and is flushed and closed', async () => {
  const calls: unknown[] = [];
  const slowly = async (call: unknown) => {
    calls.push(call);
    await new Promise(setImmediate);
    calls.push('done');
  };
  const writer = { write: slowly, flush: () => slowly('flush'), close: () => slowly('close') };
  await run((env) => void env.fromCollection([1, 2]).sinkTo({ name: 'slow', open: async () => writer }), {
    bufferTimeout: 0,
  });
  expect(calls).toEqual([1, 'flush', 2, 'flush', 'close'].flatMap((call) => [call, 'done']));
});

test('a record is not held in a buffer while there is nothing else to do', async () => {
  const topic = partitionedSource<number>(1);
  const job = start(
    (env) =>
      env
        .fromSource(topic.source)
        .keyBy((n) => n)
        .reduce((n) => n),
    { bufferTimeout: 'never' },
  );
  topic.push(0, 7);
  await until(() => expect(job.output).toEqual([7]));
  await job.cancel();
});

test('nor past the buffer timeout while the subtask is busy', async () => {
  const job = start((env) =>
    env
      .fromSequence(0, Infinity)
      .filter((n) => n === 7)
      .rebalance(),
  );
  await until(() => expect(job.output).toEqual([7]));
  await job.cancel();
});

test('buffers fill across the large batches that a source promises, and are flushed when it really waits', async () => {
  const seen = { records: 0, flushed: 0, flushes: 0 };
  const source = {
    name: 'source',
    bounded: false,
    splits: () => [0],
    async *read() {
      for (let n = 0; n < 1000; n++) yield Array<number>(100).fill(n);
      await new Promise(() => {});
    },
  };
  const writer = {
    write: () => void seen.records++,
    flush() {
      seen.flushed = seen.records;
      seen.flushes++;
    },
  };
  const job = start((env) => void env.fromSource(source).sinkTo({ name: 'sink', open: () => writer }), {
    bufferTimeout: 'never',
  });
  await until(() => expect(seen.flushed).toBe(100_000));
  await job.cancel();
  expect(seen.flushes).toBeLessThan(1000);
});

test('cancelling closes the source and the sink, even in the middle of an endless flatMap', async () => {
  const closed: string[] = [];
  const source = {
    name: 'source',
    bounded: false,
    splits: () => [0],
    *read() {
      try {
        yield [0];
      } finally {
        closed.push('source');
      }
    },
  };
  const job = start((env) => {
    const numbers = env.fromSource(source).flatMap(forever);
    numbers.sinkTo(discard());
    numbers.sinkTo({ name: 'sink', open: () => ({ write() {}, close: () => void closed.push('sink') }) });
  });
  await until(() => expect(job.sample()?.[0][0].recordsOut).toBeGreaterThan(0));
  await job.cancel();
  expect(closed).toEqual(['source', 'sink']);
  expect(job.events.at(-1)).toEqual({ type: 'canceled' });
});

test.each([1, 2])('one record becomes ten million, and one of 50 MB passes, at parallelism %i', async (parallelism) => {
  const cwd = tempFolder({
    'job.ts': `
      import { createEnvironment } from 'millrace';
      const env = createEnvironment();
      env.fromCollection([10_000_000])
        .flatMap(function* (count) { for (let i = 0; i < count; i++) yield { key: i % 4, count: 1 }; })
        .keyBy('key').sum('count').filter(({ count }) => count === 2_500_000).map(({ key }) => 'key ' + key).print();
      const large = 'aé'.repeat(25_000_000);
      env.fromCollection([0, 1, 2]).map((n) => (n === 1 ? large : 'small'))
        .keyBy((text) => text.length).reduce((_, text) => text).map((text) => (text === large ? 'large' : text)).print();
      await env.execute();`,
  });
  const { code, stdout } = await runCli(['run', 'job.ts', '--parallelism', String(parallelism)], { cwd });
  expect(stdout.trimEnd().split('\n').sort()).toEqual(['key 0', 'key 1', 'key 2', 'key 3', 'large', 'small', 'small']);
  expect(code).toBe(0);
});
