import { expect, test } from 'vitest';
import type { DataStream, Environment } from '../../src/index.ts';
import { run } from '../test-support/jobs.ts';

const keyed = (env: Environment, size: number, keyAt = (index: number) => index) =>
  env.fromSequence(1, size).map((index) => ({ key: keyAt(index), n: 1 }));

async function planOf(build: (env: Environment) => DataStream<unknown>, batchMemory = 1 << 30) {
  const { events } = await run(build, { parallelism: 2, batchMemory });
  const { steps } = events.find((event) => event.type === 'started')!.graph;
  const { strategies } = events.findLast((event) => event.type === 'sample')!.sample.batch!;
  return {
    names: steps.map(({ name }) => name),
    exchanges: steps.flatMap(({ inputs }) => inputs).filter(({ strategy }) => strategy === 'HASH').length,
    choices: strategies.filter(Boolean),
  };
}

const spread = (index: number) => index;
const hot = () => 1;

test.each([
  { choice: 'broadcast hash join', when: 'one input is tiny', right: 10, keyAt: spread },
  { choice: 'broadcast hash join', when: 'one key has all the records', right: 1000, keyAt: hot },
  { choice: 'hash join', when: 'keys share the work out evenly', right: 1000, keyAt: spread },
  { choice: 'hash join', when: 'the tiny input is outer', right: 10, keyAt: spread, outer: 'right' as const },
  { choice: 'sort-merge join', when: 'neither input fits', right: 10_000, keyAt: spread, budget: 100_000 },
])('a join is a $choice when $when', async ({ choice, right, keyAt, outer, budget }) => {
  const { choices } = await planOf(
    (env) =>
      keyed(env, 10_000, keyAt)
        .groupBy('key')
        .join(keyed(env, right).groupBy('key'), () => 1, { outer }),
    budget,
  );
  expect(choices).toEqual([choice]);
});

test('an aggregate is combined before its exchange, if it can merge', async () => {
  expect((await planOf((env) => keyed(env, 10).groupBy('key').sum('n'))).names).toContain('sum (combine)');
  const counting = { create: () => 0, add: (count: number) => count + 1 };
  const { names } = await planOf((env) => keyed(env, 10).groupBy('key').aggregate(counting));
  expect(names.filter((name) => name.includes('aggregate'))).toEqual(['aggregate']);
});

test('records that are divided by a key already are not divided by it again', async () => {
  const sums = (env: Environment) => keyed(env, 10).groupBy('key').sum('n');
  expect((await planOf((env) => sums(env).groupBy('key').max('n'))).exchanges).toBe(1);
  expect((await planOf((env) => sums(env).groupBy('n').max('key'))).exchanges).toBe(2);
});
