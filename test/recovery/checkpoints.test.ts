import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { discard, JobCanceledError, type Source, tumbling, valueState } from '../../src/index.ts';
import { partitionedSource, run, sorted, splitSource, start } from '../test-support/jobs.ts';
import { heldSource, ledger, resume, savepointAfter, scratchFolder, until } from '../test-support/recovery.ts';

const checkpointsOf = (job, status = 'COMPLETED') =>
  job.events.flatMap((e) => (e.checkpoint?.status === status ? e.checkpoint : []));

/** Throws once at each of these numbers, as a lost connection would. */
function failingOnceAt(...numbers: number[]) {
  const left = new Set(numbers);
  return (n: number) => {
    if (left.delete(n)) throw Object.assign(new Error('gone'), { code: 'ECONNRESET' });
    return n;
  };
}

const counting = (mode: 'exactly-once' | 'at-least-once') => async () => {
  const output = ledger<{ key: number; count: number }>();
  const { events } = await run(
    (env) => {
      env
        .fromSequence(1, 60_000, { perSecond: 100_000 })
        .map(failingOnceAt(5000, 15_000, 33_000, 35_000, 55_000))
        .rebalance()
        .flatMap((n) => [{ key: n % 7, count: 1 }])
        .keyBy('key')
        .sum('count')
        .sinkTo(output.sink);
    },
    { parallelism: 3, checkpoints: { interval: 5, mode }, restart: { strategy: 'exponential', delay: 1 } },
  );
  expect(events.filter(({ type }) => type === 'restarting')).toHaveLength(5);
  expect(events.filter(({ type }) => type === 'restored').length).toBeGreaterThan(0);
  const counts = Array.from({ length: 7 }, (_, key) =>
    output
      .committed()
      .filter((r) => r.key === key)
      .map((r) => r.count),
  );
  return counts.map((ofKey) => (expect(ofKey).toEqual(ofKey.map((_, index) => index + 1)), ofKey.length));
};

test('aligned checkpoints give each result exactly once through failures', async () => {
  expect(await counting('exactly-once')()).toEqual([8571, 8572, 8572, 8572, 8571, 8571, 8571]);
});

test('at-least-once checkpoints lose nothing', async () => {
  expect(Math.min(...(await counting('at-least-once')()))).toBeGreaterThanOrEqual(8571);
});

test('checkpoints go on after some subtasks have finished, and hold their state and output', async () => {
  const dir = scratchFolder();
  const slow = heldSource([1, 2]);
  const output = ledger<unknown>();
  const launch = () =>
    start(
      (env) => {
        env
          .fromCollection([{ n: 1 }, { n: 2 }])
          .keyBy(() => 0)
          .sum('n')
          .sinkTo(output.sink);
        env.fromSource(slow.source).sinkTo(output.sink);
      },
      { checkpoints: { dir, interval: 10 } },
    );
  const job = launch();
  await slow.release(1);
  await until(() => expect(sorted(output.committed())).toEqual([1, { n: 1 }, { n: 3 }]));
  await job.cancel();
  slow.end();
  await launch().done;
  expect(sorted(output.committed())).toEqual([1, 2, { n: 1 }, { n: 3 }]);
});

test('splits that are half read or not yet begun each go to one reader after a rescale', async () => {
  const splits = Array.from({ length: 7 }, (_, split) => Array.from({ length: 20 }, (_, i) => 100 * split + i));
  const dir = scratchFolder();
  const output = ledger<number>();
  const slowSink = {
    ...output.sink,
    open: async (context) =>
      ((writer) => ({ ...writer, write: (n) => (writer.write(n), sleep(1)) }))(await output.sink.open(context)),
  };
  const launch = (parallelism: number) =>
    start((env) => void env.fromSource(splitSource(splits, 8)).sinkTo(slowSink), {
      parallelism,
      checkpoints: { dir, interval: '1h' },
    });
  for (const parallelism of [2, 5, 1]) {
    const job = launch(parallelism);
    const had = output.committed().length;
    while (output.committed().length === had) await job.request({ type: 'checkpoint' });
    await job.cancel();
  }
  expect(output.committed().length).toBeLessThan(140);
  await launch(3).done;
  expect(sorted(output.committed())).toEqual(sorted(splits.flat()));
});

test("a quiet split's watermark is restored with it", async () => {
  const feed = [
    [1000, 50_000],
    [2000, 30_000],
  ];
  let available = [2, 1];
  const source: Source<number, number, number> = {
    name: 'topic',
    bounded: false,
    splits: () => [0, 1],
    async *read(partition, { cursor = 0, signal }) {
      yield { records: feed[partition].slice(cursor, available[partition]), next: available[partition] };
      await sleep(1e6, undefined, { signal });
    },
  };
  const launch = (options) =>
    start(
      (env) =>
        env
          .fromSource(source)
          .assignTimestamps((t) => t, { outOfOrderness: 0 })
          .window(tumbling('10s'))
          .reduce((a, b) => a + b),
      { checkpoints: { interval: '1h' }, ...options },
    );
  const first = launch({});
  await until(() => expect(first.sample()?.[1][0].recordsIn).toBe(3));
  const { path } = await first.request({ type: 'cancel-with-savepoint', directory: scratchFolder() });
  await expect(first.done).rejects.toBeInstanceOf(JobCanceledError);

  available = [2, 2];
  const second = launch({ restoreFrom: path, parallelism: 2 });
  await until(() => expect(second.output).toEqual([3000]));
  await second.cancel();
});

test('a restore does not reopen a closed window, even for a source that starts its time anew', async () => {
  const counts = (times) =>
    times
      .rebalance()
      .assignTimestamps((t) => t, { outOfOrderness: 0 })
      .window(tumbling('10s'))
      .reduce((a, b) => a + b);
  const { output, dropped } = await resume(await savepointAfter([1000, 12_000], counts), [1000, 12_000, 4000], counts);
  expect({ output, dropped }).toMatchObject({ output: [12_000], dropped: [{ reason: 'late', record: 4000 }] });
});

test.each([
  [false, []],
  [true, [3]],
])('stop with drain %s fires the open windows: %j', async (drain, fired) => {
  const input = heldSource([1, 2, 4]);
  const output = ledger<number>();
  const job = start(
    (env) =>
      void env
        .fromSource(input.source)
        .assignTimestamps((t) => t)
        .window(tumbling('1s'))
        .reduce((a, b) => a + b)
        .sinkTo(output.sink),
    { checkpoints: {} },
  );
  await input.release(2);
  const { path } = await job.request({ type: 'stop', directory: scratchFolder(), drain });
  expect(output.committed()).toEqual(fired);
  expect((await job.done).result.savepoint).toBe(path);
});

test('a job that fails after it was drained finishes its stop, and reads no more', async () => {
  const input = heldSource([1, 2, 4]);
  const output = ledger<number>();
  const failOnce = failingOnceAt(0);
  const sink = { ...output.sink, commit: (prepared) => (failOnce(0), output.sink.commit!(prepared)) };
  const sums = (times) =>
    times
      .assignTimestamps((t) => t)
      .window(tumbling('1s'))
      .reduce((a, b) => a + b);
  const job = start((env) => void sums(env.fromSource(input.source)).sinkTo(sink), { checkpoints: {} });
  await input.release(2);
  await expect(job.request({ type: 'stop', directory: scratchFolder(), drain: true })).rejects.toThrow('gone');
  input.end();
  const { result, dropped } = await job.done;
  expect({ committed: output.committed(), dropped }).toEqual({ committed: [3], dropped: [] });
  expect((await resume(result.savepoint!, [1, 2, 4], sums)).dropped).toMatchObject([
    { record: 4, watermark: Number.MAX_SAFE_INTEGER },
  ]);
});

test('nothing is processed after the savepoint of a stop', async () => {
  const build = (env) =>
    env
      .fromSequence(1, Infinity)
      .keyBy((n) => n % 3)
      .reduce((_, n) => n);
  const first = start(build, { parallelism: 2, checkpoints: {} });
  await until(() => expect(first.output.length).toBeGreaterThan(100));
  const { path } = await first.request({ type: 'stop', directory: scratchFolder(), drain: false });
  await first.done;
  const second = start(build, { restoreFrom: path! });
  await until(() => expect(second.output.length).toBeGreaterThan(20_000));
  await second.cancel();
  const both = first.output.concat(second.output);
  expect(new Set(both).size).toBe(both.length);
});

test('an overdue processing-time timer fires after a restore', async () => {
  const job = (keys) =>
    keys
      .keyBy((key) => key)
      .process({
        state: { note: valueState<string>() },
        onRecord: (key, { timers, state, now }) => (state.note.set(`for ${key}`), timers.processing.set(now + 1000)),
        onTimer: (_, { state }) => [state.note.get()],
      });
  const path = await savepointAfter(['a'], job);
  const restored = start((env) => job(env.fromSource(heldSource(['a']).source)), { restoreFrom: path });
  await until(() => expect(restored.output).toEqual(['for a']));
  await restored.cancel();
});

test('behind a slow sink few records queue, so a barrier has few to wait for', async () => {
  let written = 0;
  const job = start(
    (env) => {
      env
        .fromSequence(0, Infinity)
        .rebalance()
        .map((n) => ({ key: n % 10, count: 1 }))
        .keyBy('key')
        .sum('count')
        .rebalance()
        .sinkTo({ name: 'slow', open: () => ({ write: () => (written++, sleep(10)) }) });
    },
    { parallelism: 2, checkpoints: { interval: '1h' } },
  );
  await until(() => expect(written).toBeGreaterThan(200));
  const writtenBefore = written;
  await job.request({ type: 'checkpoint' });
  // Full rings would hold 250,000.
  expect(written - writtenBefore).toBeLessThan(1000);
  await job.cancel();
});

test('a checkpoint that times out names whom it waited for, and a later one commits its output', async () => {
  const output = ledger<number>();
  const input = heldSource([1]);
  let unblock!: () => void;
  const blocked = new Promise<void>((resolve) => (unblock = resolve));
  const job = start(
    (env) => {
      const numbers = env.fromSource(input.source);
      numbers.sinkTo(output.sink);
      numbers.rebalance().sinkTo({ name: 'stuck', open: () => ({ write: () => blocked }) });
    },
    { checkpoints: { interval: 10, timeout: 300 } },
  );
  await input.release(1);
  await until(() => expect(checkpointsOf(job, 'FAILED').length).toBeGreaterThan(1));
  expect(checkpointsOf(job, 'FAILED').at(-1).failure).toBe('After 300ms it was still waiting for "Sink: stuck"');
  expect(output.committed()).toEqual([]);
  unblock();
  await until(() => expect(output.committed()).toEqual([1]));
  await job.cancel();
});

test('the minimum pause keeps checkpoints apart', async () => {
  const job = start((env) => env.fromSource(heldSource([]).source), { checkpoints: { interval: 1, minPause: 50 } });
  await until(() => expect(checkpointsOf(job).length).toBeGreaterThan(3));
  await job.cancel();
  const [first, ...later] = checkpointsOf(job);
  later.reduce(
    (previous, next) => (expect(next.triggerTime - previous.endTime).toBeGreaterThanOrEqual(49), next),
    first,
  );
});

test('an unbounded job checkpoints unasked if, and only if, it has a committing sink', async () => {
  for (const [sink, isOn] of [
    [ledger().sink, true],
    [discard(), false],
  ] as const) {
    const job = start((env) => void env.fromSource(partitionedSource(1).source).sinkTo(sink));
    await job.cancel();
    expect(job.events[0].recovery.checkpoints?.interval).toBe(isOn ? 10_000 : undefined);
  }
});

test('a source that cannot replay keeps the rest of its batch in the checkpoint, and says what may be lost', async () => {
  const written: number[] = [];
  const numbers = Array.from({ length: 1000 }, (_, n) => n);
  const topic = partitionedSource<number>(1);
  const slow = { name: 'slow', open: () => ({ write: (n: number) => (written.push(n), sleep(20)) }) };
  const first = start((env) => void env.fromSource(topic.source).sinkTo(slow), { checkpoints: {} });
  topic.push(0, ...numbers);
  await until(() => expect(written).not.toEqual([]));
  const { path } = await first.request({ type: 'stop', directory: scratchFolder(), drain: false });
  await first.done;
  expect(written.length).toBeLessThan(1000);

  const second = start((env) => env.fromSource(partitionedSource(1).source), { restoreFrom: path! });
  await until(() => expect([...written, ...second.output]).toEqual(numbers));
  expect(second.events.find(({ type }) => type === 'warning')?.message).toContain('cannot replay');
  await second.cancel();
});
