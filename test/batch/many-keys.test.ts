// With many keys, a combiner has records wait while it fetches their rows.

import { expect, test } from 'vitest';
import { run } from '../test-support/jobs.ts';

const [KEYS, ROUNDS] = [12_000, 5];
const keyOf = (index: number) => [`${index}`, `a longer key ${index}`, index, [index]][index % 4];

test.each([1 << 30, 1 << 24])("a key's records are folded in order, within %i bytes", async (batchMemory) => {
  const reused = { key: keyOf(0), rounds: '' };
  const { output } = await run(
    (env) =>
      env
        .fromSequence(0, KEYS * ROUNDS - 1)
        .map((n) => Object.assign(reused, { key: keyOf(n % KEYS), rounds: `${Math.floor(n / KEYS)}` }))
        .groupBy('key')
        .reduce((a, b) => ({ key: a.key, rounds: a.rounds + b.rounds })),
    { batchMemory },
  );
  expect(new Set(output.map(({ key }) => JSON.stringify(key))).size).toBe(KEYS);
  expect(output.map(({ rounds }) => rounds)).toEqual(Array(KEYS).fill('01234'));
});

test('a record that fails is dropped with its own position', async () => {
  const [noKey, noNumber] = [KEYS + 101, KEYS + 1001];
  const { output, dropped } = await run((env) =>
    env
      .fromSequence(0, 2 * KEYS - 1)
      .map((n): any => ({ n, ...(n !== noKey && { key: keyOf(n % KEYS) }), term: n === noNumber ? 'x' : 1 }))
      .groupBy('key')
      .sum('term')
      .skipFailingRecords(),
  );
  expect(output.reduce((sum, { term }) => sum + term, 0)).toBe(2 * KEYS - 2);
  expect(dropped.map(({ record, position }) => [record.n, position.number])).toEqual([
    [noKey, noKey],
    [noNumber, noNumber],
  ]);
});
