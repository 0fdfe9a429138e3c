import { expect, test } from 'vitest';
import { readAll, readSplits } from '../test-support/read.ts';
import { collectionSource } from './collection-source.ts';

test('gives every item in order from one split, at any parallelism', async () => {
  const items = Array.from({ length: 5000 }, (_, index) => ({ index }));
  expect(await readSplits(collectionSource(items), 4)).toEqual([items]);
  expect(await readAll(collectionSource([]))).toEqual([]);
});

test('gives the items of an iterator again on a second run', async () => {
  const source = collectionSource(new Set(['a', 'b']).values());
  expect([await readAll(source), await readAll(source)]).toEqual([
    ['a', 'b'],
    ['a', 'b'],
  ]);
});

test('locates a record by its index', () => {
  expect(collectionSource(['a', 'b']).locate?.(['a', 'b'], 1)).toEqual({ index: 1 });
});

test.each([undefined, 5, { a: 1 }, Promise.resolve([1])])('refuses %o, which is not iterable', (items) => {
  expect(() => collectionSource(items as any)).toThrow(/needs an array or another iterable/);
});
