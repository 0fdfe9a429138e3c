import fc from 'fast-check';
import { expect, test } from 'vitest';
import { run, runSettings, sorted } from '../test-support/jobs.ts';

test('each round begins with the results of the one before', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.nat(100)),
      fc.integer({ min: 1, max: 6 }),
      runSettings,
      async (input, maxRounds, settings) => {
        const { output } = await run(
          (env) =>
            env.fromCollection(input).iterateBulk({ maxRounds }, (current, loop) =>
              current
                .map((n) => n * 2)
                .keyBy((n) => n)
                .map((n) => n + loop.round),
            ),
          settings,
        );
        const after = (n: number, round = 1): number => (round > maxRounds ? n : after(n * 2 + round, round + 1));
        expect(sorted(output)).toEqual(sorted(input.map((n) => after(n))));
      },
    ),
    { numRuns: 30 },
  );
});

test.each([1, 3])('it ends with the first round that has nothing to continue for (%i)', async (parallelism) => {
  const { output, events } = await run(
    (env) =>
      env.fromCollection([1, 40]).iterateBulk({ maxRounds: 100 }, (current) => {
        const next = current.map((n) => n * 2);
        return { next, continueWhile: next.filter((n) => n < 10) };
      }),
    { parallelism },
  );
  expect(sorted(output)).toEqual([16, 640]);
  expect(events.filter(({ type }) => type === 'warning')).toEqual([]);
});

test('a loop that is cut short by maxRounds says so', async () => {
  const { events } = await run((env) =>
    env.fromCollection([1]).iterateBulk({ maxRounds: 2 }, (next) => ({ next, continueWhile: next })),
  );
  expect(events).toContainEqual({ type: 'warning', message: expect.stringContaining('ended at maxRounds, 2') });
});

test('input from outside comes again in each round, and no round waits for room', async () => {
  let constants = 0;
  const { output } = await run(
    (env) =>
      env
        .fromSequence(1, 60_000)
        .map((n) => 'x'.repeat(40) + n)
        .iterateBulk({ maxRounds: 3 }, (current) => {
          const summary = current
            .filter((text) => text.endsWith('x1'))
            .union(env.fromSequence(1, 2))
            .broadcast();
          return current.connect(summary).flatMap(
            (text) => [text],
            (other) => ((constants += Number(typeof other === 'number')), []),
          );
        }),
    { parallelism: 2 },
  );
  expect(new Set(output).size).toBe(60_000);
  expect(output).toHaveLength(60_000);
  expect(constants).toBe(3 * 2 * 2);
});

test('a delta iteration finds the distances that a search does', async () => {
  const graphs = fc.array(fc.tuple(fc.nat(12), fc.nat(12)), { maxLength: 25 });
  await fc.assert(
    fc.asyncProperty(graphs, runSettings, async (edges, settings) => {
      const from = (id: number) => edges.filter(([source]) => source === id).map(([, target]) => target);
      const { output } = await run((env) => {
        const first = { id: 0, hops: 0 };
        return env
          .fromCollection([first, { id: 99, hops: -1 }])
          .keyBy('id')
          .iterateDelta(env.fromCollection([first]), { maxRounds: 20 }, (reached, solution) =>
            solution.update(
              reached.flatMap(({ id, hops }) => from(id).map((next) => ({ id: next, hops: hops + 1 }))).keyBy('id'),
              (offer, known) => (known ? undefined : offer),
            ),
          );
      }, settings);
      const hops = new Map([[0, 0]]);
      for (const [id, count] of hops) for (const next of from(id)) if (!hops.has(next)) hops.set(next, count + 1);
      expect(new Map(output.map((entry) => [entry.id, entry.hops]))).toEqual(hops.set(99, -1));
      expect(output).toHaveLength(hops.size);
    }),
    { numRuns: 30 },
  );
});

test('a loop that fails runs again from its stored input, and another may follow it', async () => {
  let [reads, calls] = [0, 0];
  const { output } = await run(
    (env) =>
      env
        .fromSequence(1, 3)
        .map((n) => (reads++, n))
        .iterateBulk({ maxRounds: 4 }, (current) =>
          current.mapAsync(async (n) => (++calls === 8 ? Promise.reject(new Error('once')) : n + 10)),
        )
        .iterateBulk({ maxRounds: 2 }, (current) => current.map((n) => n * 10)),
    { parallelism: 2, restart: { strategy: 'fixed-delay', attempts: 1, delay: 0 } },
  );
  expect(sorted(output)).toEqual([4100, 4200, 4300]);
  expect(reads).toBe(3);
});

test('mistakes are refused where they are made', async () => {
  const once = { maxRounds: 1 };
  await expect(run((env) => env.fromSequence(1, 2).iterateBulk(once, () => env.fromSequence(1, 2)))).rejects.toThrow(
    'must be made from the stream that its function is given',
  );
  await expect(
    run((env) => env.fromSequence(1, 2).iterateBulk(once, (outer) => outer.iterateBulk(once, (inner) => inner))),
  ).rejects.toThrow('cannot be inside another');
  await expect(
    run((env) => {
      let leaked = env.fromSequence(1, 2);
      leaked.iterateBulk(once, (current) => (leaked = current));
      return leaked;
    }),
  ).rejects.toThrow('belongs to the rounds of an iteration');
  await expect(
    run((env) =>
      env
        .setRuntimeMode('streaming')
        .fromSequence(1, 2)
        .iterateBulk(once, (current) => current),
    ),
  ).rejects.toThrow('runs only in batch mode');
});
