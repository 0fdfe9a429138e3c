import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keysEqual } from '../../packages/core/src/index.ts';
import { bag, batchSettings, groupsOf, inParts, type Row, rows } from '../test-support/batch.ts';
import { run, splitSource } from '../test-support/jobs.ts';

const joinOptions = fc
  .record({
    outer: fc.constantFrom(undefined, 'left', 'right', 'full'),
    strategy: fc.constantFrom(undefined, 'broadcast', 'hash', 'sort-merge'),
    where: fc.constantFrom(undefined, (left: Row, right: Row) => left.n < right.n),
  })
  .filter(({ outer, strategy }) => outer !== 'full' || strategy !== 'broadcast');

test('a join agrees with nested loops, by any strategy and in any budget', async () => {
  await fc.assert(
    fc.asyncProperty(rows(90), rows(90), joinOptions, batchSettings, async (lefts, rights, options, settings) => {
      const { output } = await run((env) => {
        const [left, right] = [lefts, rights].map((input) =>
          env.fromSource(splitSource(inParts(input))).groupBy('key'),
        );
        // It spoils what it is given, which no other pair may notice.
        const take = (row?: Row) => row && [{ ...row }, (row.n = NaN)][0];
        return left.join(right, (l, r) => [take(l), take(r)], options);
      }, settings);

      const { outer = '', where = () => true } = options;
      const meet = (l: Row, r: Row) => keysEqual(l.key, r.key) && where(l, r);
      const expected = [
        ...lefts.flatMap((l) => rights.filter((r) => meet(l, r)).map((r) => [l, r])),
        ...lefts.filter((l) => /left|full/.test(outer) && !rights.some((r) => meet(l, r))).map((l) => [l, undefined]),
        ...rights.filter((r) => /right|full/.test(outer) && !lefts.some((l) => meet(l, r))).map((r) => [undefined, r]),
      ];
      expect(bag(output)).toEqual(bag(expected));
    }),
    { numRuns: 100 },
  );
});

test('coGroup gives each key its records of both sides, each in its order', async () => {
  await fc.assert(
    fc.asyncProperty(rows(150), rows(150), batchSettings, async (lefts, rights, settings) => {
      const numbers = (group: Iterable<Row> = []) => Array.from(group, ({ n }) => n);
      const { output } = await run((env) => {
        const [left, right] = [lefts, rights].map((input) =>
          env.fromSource(splitSource(inParts(input))).groupBy('key'),
        );
        return left
          .sortGroup('n')
          .coGroup(right.sortGroup({ by: 'n', descending: true }), (ls, rs, key) => [[key, numbers(ls), numbers(rs)]]);
      }, settings);
      const [ofLeft, ofRight] = [lefts, rights].map(groupsOf);
      const expected = Array.from(groupsOf([...lefts, ...rights]), ([name, [{ key }]]) => [
        key,
        numbers(ofLeft.get(name)).sort((a, b) => a - b),
        numbers(ofRight.get(name)).sort((a, b) => b - a),
      ]);
      expect(bag(output)).toEqual(bag(expected));
    }),
    { numRuns: 20 },
  );
});

test('cross gives every pair', async () => {
  await fc.assert(
    fc.asyncProperty(rows(15), rows(60), batchSettings, async (lefts, rights, settings) => {
      const { output } = await run(
        (env) =>
          env.fromSource(splitSource(inParts(lefts))).cross(env.fromCollection(rights), (l, r) => [l.n++, r.n++]),
        settings,
      );
      expect(bag(output)).toEqual(bag(lefts.flatMap((l) => rights.map((r) => [l.n, r.n]))));
    }),
    { numRuns: 12 },
  );
});

test.each<[string, (n: number) => unknown]>([
  ['numbers', (n) => n],
  ['strings', (n) => `key ${n}`],
])('a table too large for the cache finds its %s', async (_, keyOf) => {
  const { output } = await run((env) => {
    const table = env.fromSequence(1, 12_000).map((n) => 2 * n);
    const probes = env.fromSequence(1, 30_000).groupBy(keyOf);
    return probes.join(table.groupBy(keyOf), (probe, found) => [probe, found], { outer: 'left', strategy: 'hash' });
  });
  expect(output).toHaveLength(30_000);
  expect(output.filter(([n, found]) => found !== (n! % 2 === 0 && n! <= 24_000 ? n : undefined))).toEqual([]);
});
