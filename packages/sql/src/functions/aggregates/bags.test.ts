import { hashKey, Timestamp } from '@millrace/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addOnce, eachOnce } from './growing-bag.ts';
import { HashedBags } from './hashed-bag.ts';
import { IN_ACCUMULATOR as pages, newBag } from './pages.ts';
import { countSorted, entriesOf, greatestOf, leastAbove, leastOf } from './sorted-bag.ts';

const bags = new HashedBags(true);
const compare = (a: any, b: any) => a - b;

test('bags agree with a Map while they grow and shrink', () => {
  // Each run adds or removes a stretch of values, so that whole pages come and go.
  const run = fc.tuple(fc.boolean(), fc.nat(1500), fc.nat(900), fc.constantFrom(1, -1, 7));
  const property = fc.property(fc.array(run, { maxLength: 12, size: 'max' }), (runs) => {
    const [hashed, ordered, model] = [newBag(0), newBag(1), new Map<number, number>()];
    for (const [adds, first, length, step] of runs) {
      for (let i = 0, value = first; i < length; i++, value += step) {
        const count = model.get(value) ?? 0;
        const isEdge = adds ? bags.add(hashed, value, 1, pages) : bags.remove(hashed, value, pages);
        if (isEdge !== (count === (adds ? 0 : 1))) throw new Error(`Wrong about ${value}`);
        countSorted(ordered, value, adds ? 1 : -1, compare, pages);
        if (adds || count > 1) model.set(value, count + (adds ? 1 : -1));
        else model.delete(value);
      }
      const values = [...model.keys()].sort(compare);
      expect([leastOf(ordered, pages), greatestOf(ordered, pages)]).toEqual([values[0] ?? null, values.at(-1) ?? null]);
      expect(leastAbove(ordered, first, compare, pages)).toBe(values.find((value) => value > first));
    }
    const found: [any, number][] = [];
    bags.each(hashed, (value, count) => found.push([value, count]), pages);
    const [expected, fromHashed] = [[...model], found].map((entries) => String(entries.sort(([a], [b]) => a - b)));
    expect([fromHashed, String(entriesOf(ordered, pages))]).toEqual([expected, expected]);
  });
  fc.assert(property, { numRuns: 30 });
});

test('values whose hashes agree are all kept, in few pages', () => {
  const values = Array.from({ length: 2000 }, (_, i) => new Timestamp(0, i) as never);
  const [bag, uncounted] = [newBag(0), new HashedBags(false)];
  expect(new Set(values.map(hashKey)).size).toBe(1);
  expect([...values, ...values].filter((value) => uncounted.add(bag, value, 1, pages))).toHaveLength(2000);
  expect(bag.order.length).toBeLessThan(1000);
});

test('a bag that only grows agrees with a Set, whichever of its values it packs', () => {
  const kinds = {
    whole: (n: number) => n - 1000,
    fraction: (n: number) => [NaN, -0, 0, Infinity, 2 ** 53][n] ?? n / 7,
    text: (n: number) => (n < 3 ? '\0'.repeat(n) : `é${n}`),
    longer: (n: number) => `${n}`.padStart(n % 48, 'ÿ'),
    long: (n: number) => `${n}`.padStart(48, '-'),
    // Its units have the same low bytes as those of a text.
    wide: (n: number) => `ǩ${n}`,
    big: (n: number) => BigInt(n) << 60n,
  };
  const run = fc.tuple(fc.constantFrom(...Object.values<(n: number) => any>(kinds)), fc.nat(3), fc.nat(2500));
  let packed = 0;
  const property = fc.property(fc.array(run, { minLength: 1, maxLength: 6 }), (runs) => {
    const [bag, model, found] = [newBag(0), new Set(), [] as unknown[]];
    for (const [valueOf, step, length] of runs) {
      for (let i = 0; i < length; i++) {
        const value = valueOf(i * step);
        if (addOnce(bag, value, pages) === model.has(value)) throw new Error(`Wrong about ${value}`);
        model.add(value);
      }
    }
    eachOnce(bag, (value) => found.push(value), pages);
    expect([bag.size, found.length, found.filter((value) => model.delete(value)).length]).toEqual(
      Array(3).fill(found.length + model.size),
    );
    if (bag.packed) packed++;
  });
  fc.assert(property, { numRuns: 60 });
  expect(packed).toBeGreaterThan(10);
});
