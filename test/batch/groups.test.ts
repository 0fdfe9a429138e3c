import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bag, batchSettings, groupsOf, inParts, type Row, rows } from '../test-support/batch.ts';
import { collectInto, run, splitSource } from '../test-support/jobs.ts';

const total = (group: Iterable<Row>) => [...group].reduce((sum, { n }) => sum + n, 0);
const descending = (group: Iterable<Row>) => Array.from(group, ({ n }) => n).sort((a, b) => b - a);
const plus = (a: Row, b: Row) => ({ key: a.key, n: a.n + b.n });

test('every operation on groups agrees with arrays, in any budget', async () => {
  await fc.assert(
    fc.asyncProperty(rows(300), batchSettings, async (input, settings) => {
      const found: Record<string, unknown[]> = {};
      await run((env) => {
        const records = env.fromSource(splitSource(inParts(input)));
        const groups = records.groupBy('key');
        const listing = { create: (): Row[] => [], add: (all: Row[], row: Row) => (all.push(row), all) };
        const streams = {
          reduce: groups.reduce(plus),
          sum: groups.sum('n'),
          rollingSum: records.keyBy('key').sum('n'),
          rollingReduce: records.keyBy('key').reduce(plus),
          maxBy: groups.maxBy('n'),
          count: groups.count(),
          aggregate: groups.aggregate(listing, (all, key) => [key, descending(all)]),
          merged: groups.aggregate({ ...listing, merge: (a, b) => [...a, ...b] }, (all, key) => [key, descending(all)]),
          whole: groups
            .sortGroup({ by: 'n', descending: true })
            .reduceGroup((all, key) => [[key, Array.from(all, ({ n }) => n)]]),
          firstTwo: groups.sortGroup({ by: 'n', descending: true }).first(2),
          distinct: records.distinct(),
          all: records.groupAll().count(),
        };
        for (const [name, stream] of Object.entries(streams)) stream.sinkTo(collectInto((found[name] = [])));
      }, settings);

      const groups = [...groupsOf(input).values()];
      const sums = groups.map((group) => ({ key: group[0].key, n: total(group) }));
      const lists = groups.map((group) => [group[0].key, descending(group)]);
      const greatest = (count: number) =>
        groups.flatMap((group) =>
          descending(group)
            .slice(0, count)
            .map((n) => ({ key: group[0].key, n })),
        );
      const expected = {
        ...{
          reduce: sums,
          sum: sums,
          rollingSum: sums,
          rollingReduce: sums,
          aggregate: lists,
          merged: lists,
          whole: lists,
        },
        ...{ maxBy: greatest(1), firstTwo: greatest(2), all: input.length > 0 ? [[null, input.length]] : [] },
        count: groups.map((group) => [group[0].key, group.length]),
      };
      for (const [name, records] of Object.entries(expected)) expect(bag(found[name]), name).toEqual(bag(records));
      expect(bag(found.distinct)).toEqual([...new Set(bag(input))]);
    }),
    { numRuns: 20 },
  );
});

test('words that differ only in their length, or in a high bit, are counted apart', async () => {
  const word = fc.string({ unit: fc.constantFrom('\0', '\x01', 'ÿ', 'Ā', 'ā'), maxLength: 3 });
  const words = fc.tuple(word, fc.constantFrom(0, 4, 9, 10)).map(([start, zeros]) => start + '\0'.repeat(zeros));
  const input = fc.sample(words, 5000);
  const expected = Array.from(groupsOf(input.map((key) => ({ key }))).values(), (all) => [all[0].key, all.length]);
  for (const batchMemory of [100_000, 1 << 30]) {
    const { output } = await run(
      (env) =>
        env
          .fromSource(splitSource(inParts(input)))
          .groupBy((each) => each)
          .count(),
      { parallelism: 2, batchMemory },
    );
    expect(bag(output)).toEqual(bag(expected));
  }
});
