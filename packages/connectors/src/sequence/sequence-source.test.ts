import { UsageError } from '@millrace/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { batchesOf, readAll, readBatches, readSplit, readSplits } from '../test-support/read.ts';
import { sequenceSource } from './sequence-source.ts';

const range = (first: number, count: number) => Array.from({ length: count }, (_, index) => first + index);

test('divides the range, ends included, into even contiguous parts', async () => {
  const firsts = fc.oneof(fc.integer(), fc.constant(Number.MAX_SAFE_INTEGER - 9000));
  const counts = fc.oneof(fc.integer({ min: 1, max: 10 }), fc.integer({ min: 1, max: 9001 }));
  await fc.assert(
    fc.asyncProperty(firsts, counts, fc.integer({ min: 1, max: 7 }), async (first, count, parallelism) => {
      const parts = await readSplits(sequenceSource(first, first + (count - 1)), parallelism);
      const sizes = parts.map((part) => part.length);
      expect(parts.flat()).toEqual(range(first, count));
      expect(parts).toHaveLength(Math.min(parallelism, count));
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('an endless sequence is unbounded and leaves out no number', async () => {
  const source = sequenceSource(10, Infinity);
  const { signal } = new AbortController();
  const batches = await Promise.all([0, 1, 2].map((index) => batchesOf(source, signal, index, 3).next()));
  const numbers = batches.flatMap(({ value }) => value ?? []).sort((a, b) => a - b);
  expect(source.bounded).toBe(false);
  expect(numbers.slice(0, 1000)).toEqual(range(10, 1000));
});

test('the rate is the total over all subtasks', async () => {
  const start = performance.now();
  expect(await readAll(sequenceSource(0, 200, { perSecond: 1000 }), 4)).toEqual(range(0, 201));
  expect(performance.now() - start).toBeGreaterThan(195);
});

test.each([undefined, 1e6])('goes on from any cursor at %s a second', async (perSecond) => {
  const source = sequenceSource(1, 10_000, { perSecond });
  const [, split] = await source.splits(2);
  let given = 0;
  for await (const { records, next } of readBatches(source, split)) {
    given += records.length;
    expect(await readSplit(source, split, { cursor: next })).toEqual(range(5001 + given, 5000 - given));
  }
  expect(given).toBe(5000);
});

test('a restored split takes its rate from the job and its share of today', async () => {
  const [stored] = await sequenceSource(1, 40, { perSecond: 1e-9 }).splits(4);
  const start = performance.now();
  const source = sequenceSource(1, 40, { perSecond: 100 });
  expect(await readSplit(source, stored, { cursor: 4, share: 0.5 })).toEqual(range(5, 6));
  expect(performance.now() - start).toBeGreaterThan(98);
});

test('stops waiting for the next number when the job ends', async () => {
  const job = new AbortController();
  const batches = batchesOf(sequenceSource(1, Infinity, { perSecond: 1e-9 }), job.signal);
  expect((await batches.next()).value).toEqual([1]);
  const next = batches.next();
  job.abort();
  await expect(next).rejects.toMatchObject({ name: 'AbortError' });
});

test('locates a record by its number', async () => {
  const source = sequenceSource(1, 10);
  expect(source.locate?.((await source.splits(2))[1], 2)).toEqual({ number: 8 });
});

test.each<[any, any, any]>([
  [0.5, 3, undefined],
  [1, NaN, undefined],
  ['1', 3, undefined],
  [-Infinity, 3, undefined],
  [3, 2, undefined],
  [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER, undefined],
  [1, 3, 0],
  [1, 3, NaN],
  [1, 3, '5'],
])('refuses %o to %o at %o a second', (first, last, perSecond) => {
  expect(() => sequenceSource(first, last, { perSecond })).toThrow(UsageError);
});
