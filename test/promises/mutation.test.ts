import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sliding } from '../../src/index.ts';
import { collectInto, run, runSettings, sorted } from '../test-support/jobs.ts';

const numbers = fc.array(fc.nat(20), { minLength: 1, maxLength: 30 });
const sum = (items: number[]) => items.reduce((a, b) => a + b, 0);

function vandalise(record) {
  const before = structuredClone(record);
  record.n = -1;
  record.items.push(-1);
  return before;
}

/** A function that gives the same object every time. */
function reusing<Args extends unknown[]>(fill: (...args: Args) => { n: number; items: number[] }) {
  const reused = { n: 0, items: [] as number[] };
  return (...args: Args) => {
    const { n, items } = structuredClone(fill(...args));
    reused.n = n;
    reused.items.splice(0, Infinity, ...items);
    return reused;
  };
}

test("the caller's collection is never changed", async () => {
  const records = [
    { n: 1, items: [1] },
    { n: 2, items: [2] },
  ];
  await run((env) =>
    env
      .fromCollection(records)
      .map((r) => (vandalise(r), r))
      .keyBy(() => 0)
      .sum('n'),
  );
  expect(records).toEqual([
    { n: 1, items: [1] },
    { n: 2, items: [2] },
  ]);
});

test('a reused output and a changed input do not reach another branch', async () => {
  await fc.assert(
    fc.asyncProperty(numbers, runSettings, async (numbers, settings) => {
      const branches = [[], [], [], []];
      await run((env) => {
        const records = env.fromCollection(numbers).map(reusing((n) => ({ n, items: [n] })));
        records.map(vandalise).sinkTo(collectInto(branches[0]));
        records.sinkTo(collectInto(branches[1]));
        records.flatMap((record) => [vandalise(record)]).sinkTo(collectInto(branches[2]));
        records.rebalance().sinkTo(collectInto(branches[3]));
      }, settings);
      for (const records of branches) expect(sorted(records)).toEqual(sorted(numbers.map((n) => ({ n, items: [n] }))));
    }),
  );
});

test('an array that a flatMap reuses is not overwritten while its results wait', async () => {
  const reused = [{ n: 0 }, { n: 0 }];
  const twice = ({ n }) => ((reused[0].n = n), (reused[1].n = n + 1), reused);
  const { output } = await run(
    (env) =>
      env
        .fromSequence(1, 20_000)
        .map((n) => ({ n }))
        .flatMap(twice)
        .rebalance()
        .flatMap(twice)
        .map(({ n }) => n),
    { parallelism: 2 },
  );
  expect(sum(output)).toBe(4 * ((20_000 * 20_001) / 2 + 20_000));
});

test('a key function that sorts in place does not reach another branch', async () => {
  const { output } = await run((env) => {
    const routes = env.fromCollection([{ stops: ['SFO', 'JFK'], n: 1 }]);
    routes
      .keyBy(({ stops }) => stops.sort().join())
      .sum('n')
      .sinkTo(collectInto([]));
    return routes;
  });
  expect(output).toEqual([{ stops: ['SFO', 'JFK'], n: 1 }]);
});

const reducers = {
  'changes its first argument': (a, b) => (a.items.push(...b.items), (a.n += b.n), a),
  'changes its second argument': (a, b) => (b.items.unshift(...a.items), (b.n += a.n), b),
  'reuses its result': reusing((a, b) => ({ n: a.n + b.n, items: [...a.items, ...b.items] })),
};

test.each(Object.keys(reducers))('state is safe from the next step, and from a reduce that %s', async (name) => {
  await fc.assert(
    fc.asyncProperty(numbers, async (numbers) => {
      const keyed = (env) =>
        env
          .fromCollection(numbers.map((n) => ({ n, items: [n] })))
          .assignTimestamps((record) => record.n)
          .keyBy((record) => record.n % 2);

      const rolling = await run((env) => keyed(env).reduce(reducers[name]).map(vandalise));
      const soFar = numbers.map((n, i) => numbers.slice(0, i + 1).filter((other) => other % 2 === n % 2));
      expect(rolling.output).toEqual(soFar.map((items) => ({ n: sum(items), items })));

      const windowed = await run((env) => keyed(env).window(sliding(10, 5)).reduce(reducers[name]).map(vandalise));
      const windows = [-5, 0, 5, 10, 15, 20]
        .flatMap((start) => [0, 1].map((key) => numbers.filter((n) => n % 2 === key && n >= start && n < start + 10)))
        .filter((items) => items.length > 0);
      expect(sorted(windowed.output)).toEqual(sorted(windows.map((items) => ({ n: sum(items), items }))));
    }),
    { numRuns: 40 },
  );
});

test.each(Object.keys(reducers))('slices are safe from a merge that %s', async (name) => {
  const { output } = await run((env) =>
    env
      .fromCollection([0, 1, 6, 7, 10, 11])
      .assignTimestamps((n) => n)
      .keyBy((n) => n % 2)
      .window(sliding(10, 5))
      .aggregate({
        create: () => ({ n: 0, items: [] }),
        add: (total, n) => reducers[name](total, { n, items: [n] }),
        merge: reducers[name],
      })
      .map(vandalise),
  );
  expect(output.map(({ items }) => items)).toEqual([[0], [1], [0, 6], [1, 7], [6, 10], [7, 11], [10], [11]]);
});
