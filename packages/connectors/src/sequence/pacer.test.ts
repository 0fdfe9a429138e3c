import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Pacer } from './pacer.ts';

test('holds any rate to within a record, however unevenly it is asked', () => {
  const rates = fc.constantFrom(0.2, 1, 7, 333, 10_000, 5_000_000);
  const pauses = fc.array(fc.double({ min: 0, max: 190, noNaN: true }), { minLength: 50, maxLength: 200 });
  fc.assert(
    fc.property(rates, pauses, (perSecond, pauses) => {
      const pacer = new Pacer(perSecond, 0);
      let now = 0;
      let emitted = 0;
      for (const pause of pauses) {
        now += pause;
        for (let count; (count = pacer.take(now, 2048)) > 0;) emitted += count;
        expect(Math.abs(emitted - 0.5 - (now * perSecond) / 1000)).toBeLessThan(0.51);
      }
    }),
    { seed: 1 },
  );
});

test('makes up only a fifth of a second after a long stall', () => {
  const pacer = new Pacer(1000, 0);
  expect(pacer.take(60_000, Infinity)).toBe(201);
  expect(pacer.take(60_010, Infinity)).toBe(10);
});

test('waits a whole interval after a stall at a low rate', () => {
  const pacer = new Pacer(0.1, 0);
  expect([60_000, 65_000, 70_000].map((now) => pacer.take(now, Infinity))).toEqual([1, 0, 1]);
});
