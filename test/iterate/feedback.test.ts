import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeDropped } from '../../packages/core/src/index.ts';
import { type DataStream, tumbling } from '../../src/index.ts';
import { partitionedSource, run, runSettings, sorted, start } from '../test-support/jobs.ts';
import { type Interruption, ledger, runInterrupted, scratchFolder, until } from '../test-support/recovery.ts';

/** Each number goes round that many times. */
function countDown(numbers: DataStream<number>) {
  return numbers
    .map((n) => ({ n, left: n }))
    .iterate((input) => {
      const stepped = input.keyBy('left').map(({ n, left }) => ({ n, left: left - 1 }));
      return { feedback: stepped.filter(({ left }) => left > 0), output: stepped.map(({ n, left }) => `${n}:${left}`) };
    });
}

const stepsOf = (numbers: number[]) => numbers.flatMap((n) => Array.from({ length: n }, (_, left) => `${n}:${left}`));
const numbers = fc.array(fc.integer({ min: 1, max: 30 }), { maxLength: 8 });

test('a bounded loop ends when nothing goes round any more', async () => {
  await fc.assert(
    fc.asyncProperty(numbers, runSettings, async (input, settings) => {
      const { output } = await run((env) => countDown(env.fromCollection(input)), settings);
      expect(sorted(output)).toEqual(sorted(stepsOf(input)));
    }),
    { numRuns: 30 },
  );
});

test('what is on its way round at a checkpoint is neither lost nor repeated by a crash or a rescale', async () => {
  const restart = fc.record({
    crashes: fc.boolean(),
    options: fc.record({ parallelism: fc.constantFrom(1, 2, 3), stateBackend: fc.constantFrom('heap', 'disk') }),
  });
  const interruptions = fc.array(fc.oneof(fc.constant('checkpoint'), restart), { minLength: 4, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(interruptions, async (after) => {
      const input = [400, 300, 500, 200];
      const { output } = await runInterrupted(input, countDown, (index) => after[index] as Interruption);
      expect(sorted(output)).toEqual(sorted(stepsOf(input)));
    }),
    { numRuns: 8 },
  );
});

test('checkpoints go on after the input has ended, and hold what goes round', async () => {
  const dir = scratchFolder();
  const { sink, committed } = ledger<number>();
  let goesRound = true;
  const launch = (parallelism: number) =>
    start(
      (env) =>
        void env
          .fromSequence(1, 1000)
          .iterate((input) => {
            const judged = input.map((n) => ({ n, again: goesRound }));
            const part = (again: boolean) => judged.filter((each) => each.again === again).map(({ n }) => n);
            return { feedback: part(true), output: part(false) };
          })
          .sinkTo(sink),
      { parallelism, checkpoints: { dir, interval: '1h' } },
    );
  const first = launch(2);
  await until(() => expect(first.sample()?.[0].map(({ state }) => state)).toEqual(['FINISHED', 'FINISHED']));
  await first.request({ type: 'checkpoint' });
  await first.request({ type: 'checkpoint' });
  await first.cancel();
  goesRound = false;
  await launch(3).done;
  expect(committed().sort((a, b) => a - b)).toEqual(Array.from({ length: 1000 }, (_, i) => i + 1));
});

test.each([1, 2])(
  'a loop that multiplies its records far past its buffers does not stall (%i)',
  async (parallelism) => {
    let leaves = 0;
    await run(
      (env) =>
        void env
          .fromCollection([{ depth: 0, padding: 'x'.repeat(200) }])
          .iterate((input) => ({
            feedback: input.flatMap((node) =>
              node.depth < 2 ? Array(200).fill({ ...node, depth: node.depth + 1 }) : [],
            ),
            output: input.filter(({ depth }) => depth === 2),
          }))
          .sinkTo(() => void leaves++),
      { parallelism },
    );
    expect(leaves).toBe(40_000);
  },
);

test('the end waits for calls, timers and input from outside the loop', async () => {
  const extra = partitionedSource<number>(1);
  const job = start((env) =>
    env.fromCollection([2]).iterate((input) => {
      const stepped = input
        .union(env.fromSource(extra.source))
        .mapAsync((n) => new Promise<number>((resolve) => setTimeout(resolve, 5, n - 1)))
        .keyBy((n) => n)
        .process({
          onRecord: (_, { timers, now }) => timers.processing.set(now + 5),
          onTimer: (_, { key }) => [key],
        });
      return { feedback: stepped.filter((n) => n % 10 > 0), output: stepped };
    }),
  );
  await until(() => expect(job.output).toEqual([1, 0]));
  extra.push(0, 13);
  extra.end();
  expect((await job.done).output).toEqual([1, 0, 12, 11, 10]);
});

test('event time ends only when the loop has, so a window after it misses nothing', async () => {
  const { output, dropped } = await run(
    (env) =>
      env
        .fromCollection([50, 70])
        .assignTimestamps(() => 0)
        .iterate((input) => ({ feedback: input.filter((n) => n > 1).map((n) => n - 1), output: input }))
        .map(() => ({ count: 1 }))
        .window(tumbling('1s'))
        .sum('count'),
    { parallelism: 2 },
  );
  expect(output).toEqual([{ count: 120 }]);
  expect(dropped).toEqual([]);
});

test.each([
  { splits: 1, parallelism: 3, idleTimeout: undefined },
  { splits: 2, parallelism: 3, idleTimeout: 50 },
])('time and checkpoints pass a loop with more subtasks than its source has splits: %j', async (setting) => {
  const { splits, parallelism, idleTimeout } = setting;
  const times = partitionedSource<number>(splits);
  const job = start(
    (env) =>
      env
        .fromSource(times.source)
        .assignTimestamps((time) => time, { outOfOrderness: 0, idleTimeout })
        .iterate((input) => ({ feedback: input.filter(() => false), output: input }))
        .window(tumbling(10))
        .reduce((a, b) => a + b),
    { parallelism, checkpoints: { dir: scratchFolder() } },
  );
  times.push(0, 1, 2, 30);
  await until(() => expect(job.output).toEqual([3]));
  await job.request({ type: 'checkpoint' });
  times.end();
  expect(await job.done).toMatchObject({ output: [3, 30], dropped: [] });
});

test('it is refused in batch mode', async () => {
  await expect(run((env) => countDown(env.setRuntimeMode('batch').fromCollection([1])))).rejects.toThrow(
    'Use iterateBulk() or iterateDelta()',
  );
});

test('no bound is named for records that became late on their way round', async () => {
  const { result } = await run((env) =>
    env
      .fromCollection([1, 100].map((at) => ({ at, hasReturned: false })))
      .assignTimestamps(({ at }) => at, { outOfOrderness: 0 })
      .iterate((input) => ({
        feedback: input
          .filter(({ at, hasReturned }) => at === 1 && !hasReturned)
          .window(tumbling(10))
          .reduce(
            (first) => first,
            (first) => ({ ...first, hasReturned: true }),
          ),
        output: input.window(tumbling(10)).count(),
      })),
  );
  expect([result.lateRecords, result.sufficientOutOfOrderness]).toEqual([1, undefined]);
  expect(describeDropped(result)).toContain('Dropped 1 record as late. A record that goes round a loop');
});
