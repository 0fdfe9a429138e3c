import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Decimal, Timestamp } from '../../src/index.ts';
import { batchSettings, inParts } from '../test-support/batch.ts';
import { run, splitSource } from '../test-support/jobs.ts';
import { values } from '../test-support/values.ts';

const compare = <T>(a: T, b: T) => (a < b ? -1 : a > b ? 1 : 0);
const texts = fc.string({ unit: fc.constantFrom('\0', 'a', 'b', 'ý', 'þ', 'ÿ', '\ud800', '\uffff'), maxLength: 6 });
const numbers = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer(), fc.double({ noNaN: true }));
const pairs = fc.array(fc.tuple(texts, numbers), { maxLength: 500, size: 'max' });
const byBoth = (a: [string, number], b: [string, number]) => compare(b[0], a[0]) || compare(a[1], b[1]);
const withoutSign = (all: [string, number][]) => all.map(([text, n]) => [text, n + 0]);

test('a sort reaches the sink in order, at any parallelism and in any budget', async () => {
  await fc.assert(
    fc.asyncProperty(pairs, fc.option(fc.nat(600)), batchSettings, async (input, limit, settings) => {
      const { output } = await run((env) => {
        const sorted = env.fromSource(splitSource(inParts(input))).sort({ by: 0, descending: true }, 1);
        return (limit === null ? sorted : sorted.first(limit)).map((pair) => pair);
      }, settings);
      expect(withoutSign(output)).toEqual(withoutSign(input.toSorted(byBoth).slice(0, limit ?? Infinity)));
    }),
    { numRuns: 40 },
  );
});

test('ranges that are each sorted are in order', async () => {
  await fc.assert(
    fc.asyncProperty(pairs, batchSettings, async (input, settings) => {
      const keys = [{ by: 0, descending: true }, 1] as const;
      const { output } = await run(
        (env) =>
          env
            .fromSource(splitSource(inParts(input)))
            .partitionByRange(...keys)
            .sortPartition(...keys)
            .zipWithIndex(),
        settings,
      );
      output.sort(([a], [b]) => a - b);
      expect(output.map(([index]) => index)).toEqual(input.map((_, index) => index));
      expect(withoutSign(output.map(([, pair]) => pair))).toEqual(withoutSign(input.toSorted(byBoth)));
    }),
    { numRuns: 15 },
  );
});

test('ranges are even, although the subtasks that sample them are not', async () => {
  const splits = [1000, 20_000, 9000].map((length, part) => Array.from({ length }, (_, i) => part * 1e6 + i ** 1.3));
  const { output } = await run(
    (env) =>
      env
        .fromSource(splitSource(splits))
        .partitionByRange()
        .mapPartition((all) => [[...all].length]),
    { parallelism: 3 },
  );
  expect(output.map((count) => Math.round(count / 2000))).toEqual([5, 5, 5]);
});

test('equal keys keep their order, and any value survives', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(3), values), { maxLength: 60 }),
      batchSettings,
      async (input, settings) => {
        const { output } = await run((env) => env.fromCollection(input).sort(0), settings);
        expect(output).toStrictEqual(input.toSorted(([a], [b]) => a - b));
      },
    ),
    { numRuns: 15 },
  );
});

test('values of every type have their place', async () => {
  const [big, decimal] = [2n ** 70n, Decimal.parse];
  const inOrder = [
    ...[
      null,
      false,
      true,
      -Infinity,
      -(10n ** 400n),
      -big - 11n,
      -big - 10n,
      -big - 1n,
      decimal('-0.1000000000000000000001'),
    ],
    ...[-0.1, 0, decimal('1e-400'), decimal('0.09999999999999999999'), 0.1, decimal('0.10000000000000000001'), 1n, 1.5],
    ...[2 ** 53, 2n ** 53n + 1n, big + 1n, big + 10n, 10n ** 400n, Infinity, NaN],
    ...[
      new Date(-1),
      new Date(0),
      new Timestamp(0, 1),
      new Date(1),
      '',
      'B',
      'a',
      'a\0',
      Uint8Array.of(1),
      Uint8Array.of(255),
    ],
    ...[[], [null], [1], [1, 'a'], [2]],
  ];
  const sortedBy = async (options: object) =>
    (await run((env) => env.fromCollection(inOrder.toReversed()).sort({ by: (value) => value, ...options }))).output;
  expect(await sortedBy({})).toEqual(inOrder);
  expect(await sortedBy({ descending: true })).toEqual(inOrder.toReversed());
  expect((await sortedBy({ nulls: 'last' })).at(-1)).toBe(null);
  expect((await sortedBy({ descending: true, nulls: 'first' }))[0]).toBe(null);
});

test.each([1, -1])('a top-n of many records is right whichever way they come (%i)', async (sign) => {
  const { output } = await run(
    (env) =>
      env
        .fromSequence(1, 30_000)
        .sort((n) => Math.floor((sign * n) / 2))
        .first(3),
    {
      parallelism: 2,
    },
  );
  expect(output).toEqual(sign > 0 ? [1, 2, 3] : [29_999, 30_000, 29_997]);
});

test.each<[string, (random: number) => number | string]>([
  ['whole numbers with many ties', (random) => (random % 5000) + 1],
  ['fractions of both signs', (random) => (random - 2 ** 30) / 977],
  ['numbers that differ only in their last bits', (random) => 1 + (random % 100_000) * Number.EPSILON],
  ['words with a long common beginning', (random) => `${'abcdefghi'.slice(0, random % 10)}${random.toString(7)}`],
])('a large run of %s is sorted stably', async (_, keyOf) => {
  let random = 1;
  const input = Array.from({ length: 40_000 }, (_, at) => [keyOf((random = (random * 48271) % 0x7fffffff)), at]);
  const { output } = await run((env) => env.fromSource(splitSource([input])).sort(0));
  const places = (all: typeof input) => all.map(([, at]) => at).join();
  expect(places(output) === places(input.toSorted(([a], [b]) => compare(a, b)))).toBe(true);
});
