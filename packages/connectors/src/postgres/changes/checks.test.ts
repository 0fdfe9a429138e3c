import { expect, test } from 'vitest';
import { checkTable } from './checks.ts';

/** For a version that the server of the service tests does not have. */
function check(version: number, isGenerated: boolean, identity: string, needsWholeRows: boolean) {
  const facts = ['7', 'f', 't', identity, 'f', 't', 'capture', 'f', version >= 18 ? 't' : 'f'];
  const table = { quoted: 'orders', columns: [{ name: 'total', isGenerated }] };
  return checkTable({ query: async () => [facts] } as any, table as any, needsWholeRows);
}

test.each([
  ['f', true],
  ['d', true],
  ['f', false],
])(
  'a table is refused if publishing it would stop its writers: identity %s, whole rows %s',
  (identity, needsWholeRows) =>
    expect(check(18, true, identity, needsWholeRows)).rejects.toThrow('has the generated column total'),
);

test('a generated column is no obstacle before version 18, or where old rows are not logged', async () => {
  expect(await check(17, true, 'f', true)).toBe(7);
  expect(await check(18, true, 'd', false)).toBe(7);
  expect(await check(18, false, 'f', true)).toBe(7);
});
