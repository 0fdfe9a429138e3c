import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashKey } from '../../packages/core/src/index.ts';
import { run, runSettings, sorted } from '../test-support/jobs.ts';

/** Few and easily confused, so that equal and nearly equal keys are common. */
const keys = fc.letrec((tie) => ({
  key: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(1, '1', 1n, 0, -0, NaN, 1.5, '', null, 'null', undefined, true, 'true', new Date(1), '1,1'),
    fc.array(tie('key'), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom('a', 'b', '0'), tie('key'), { maxKeys: 2 }),
  ),
})).key;

function canonical(key): string {
  if (key instanceof Date) return `date ${key.getTime()}`;
  if (Array.isArray(key)) return `[${key.map(canonical)}]`;
  if (typeof key !== 'object' || key === null) return `(${typeof key} ${key})`;
  return `{${Object.keys(key)
    .sort()
    .map((name) => name + canonical(key[name]))}}`;
}

async function countsOf(keys: unknown[], settings = {}) {
  const records = keys.map((key) => ({ key, count: 1 }));
  const { output } = await run((env) => env.fromCollection(records).keyBy('key').sum('count'), settings);
  return sorted(output.map(({ key, count }) => [canonical(key), count]));
}

test('keys compare by value', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(keys, { maxLength: 80, size: 'max' }), runSettings, async (keys, settings) => {
      const names = keys.map(canonical);
      const expected = names.map((name, i) => [name, names.slice(0, i + 1).filter((other) => other === name).length]);
      expect(await countsOf(keys, settings)).toEqual(sorted(expected));
    }),
  );
});

test('keys with equal hashes stay apart', async () => {
  const colliding = ['costarring', 'liquid'];
  expect(hashKey(colliding[0])).toBe(hashKey(colliding[1]));
  expect((await countsOf(colliding)).map(([, count]) => count)).toEqual([1, 1]);
});

test('what is not a key is refused', async () => {
  await expect(countsOf([new Map()])).rejects.toThrow('cannot hold a Map');
  await expect(
    run((env) =>
      env
        .fromCollection([{ id: 1 }])
        .keyBy('di')
        .sum('id'),
    ),
  ).rejects.toThrow("keyBy needs the field 'di', which the record lacks");
});

test('a key that does not depend on the record alone is an error, not scattered state', async () => {
  let calls = 0;
  await expect(
    run((env) =>
      env
        .fromCollection([{ n: 1 }])
        .keyBy(() => calls++)
        .sum('n'),
    ),
  ).rejects.toThrow('gave two keys for one record');
});
