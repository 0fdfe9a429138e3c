import { expect, test } from 'vitest';
import { BufferPool } from './buffer-pool.ts';

test('a buffer is lent to one user at a time, for any size that it fits', () => {
  const pool = new BufferPool(2 ** 20);
  const first = pool.take(100_000);
  pool.giveBack(first);
  expect(pool.take(2 ** 17 + 1).length).toBe(2 ** 18);
  expect(pool.take(2 ** 17) === first).toBe(true);
  expect(pool.take(2 ** 17) === first).toBe(false);
});

test('no more is kept than the limit, round after round', () => {
  const pool = new BufferPool(2 ** 18);
  const takeFive = () => Array.from({ length: 5 }, () => pool.take(2 ** 17));
  for (let round = 0, lent = takeFive(); round < 3; round++) {
    const before = lent;
    for (const buffer of before) pool.giveBack(buffer);
    lent = takeFive();
    expect(lent.filter((buffer) => before.includes(buffer)).length).toBe(2);
  }
});
