import { describe, expect, test } from 'vitest';
import { type Change, compile, query } from './test-support/sql.ts';

const A = [
  [1, 1],
  [1, 2],
  [2, 3],
  [null, 4],
];
const B = [
  [1, 5],
  [1, 9],
  [2, 7],
  [null, 1],
];
const columns = { a: 'k INT, z INT NOT NULL', b: 'k INT, n INT NOT NULL' };
const lists = {
  columns: 'id INT, tags ARRAY<INT>',
  rows: [
    [1, [1, 2]],
    [2, null],
    [3, [2]],
  ],
};
const inserted = { a: { columns: columns.a, rows: A }, b: { columns: columns.b, rows: B }, lists };

/** Ends with the same rows, after others have come and gone. */
function changing(columns: string, rows: unknown[][]) {
  const passing = (op: Change[0]) => [1, 2, 3].map((k): Change => [op, k, 50 + k]);
  return { columns, changes: [...passing('+I'), ...rows.map((row): Change => ['+I', ...row]), ...passing('-D')] };
}

describe.each([
  ['inserts', inserted],
  ['changes', { a: changing(columns.a, A), b: changing(columns.b, B), lists }],
])('over %s', (_, tables) => {
  test.each([
    ['SELECT z, n FROM a, LATERAL (SELECT n FROM b WHERE b.k = a.k ORDER BY n DESC LIMIT 1)', '1,9 2,9 3,7'],
    ['SELECT z, n FROM a, LATERAL (SELECT n FROM b WHERE b.k <= a.k ORDER BY n LIMIT 1 OFFSET 1)', '1,9 2,9 3,7'],
    ['SELECT z, (SELECT n FROM b WHERE b.k = a.k ORDER BY n LIMIT 1) FROM a', '1,5 2,5 3,7 4,'],
    ['SELECT z, t FROM a, LATERAL (SELECT SUM(n) OVER () AS t FROM b WHERE b.k = a.k) WHERE z > 1', '2,14 2,14 3,7'],
    ['SELECT z, (SELECT SUM(n * a.z) FROM b WHERE b.k = a.k) FROM a', '1,14 2,28 3,21 4,'],
    ['SELECT z, (SELECT JSON_ARRAYAGG(n) FROM b WHERE b.k = a.k + 1) FROM a', '1,[7] 2,[7] 3, 4,'],
    ['SELECT z, (SELECT CARDINALITY(COLLECT(n)) + 1 FROM b WHERE b.k = a.k) FROM a', '1,3 2,3 3,2 4,'],
    ['SELECT z FROM a WHERE z IN (SELECT n - 2 * a.k FROM b)', '3'],
    ['SELECT z FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k LIMIT 1)', '1 2 3'],
    ['SELECT z FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k HAVING COUNT(*) <> 1)', '1 2 4'],
    ['SELECT z FROM a WHERE EXISTS (SELECT 1 FROM b WHERE n = z UNION ALL SELECT 1 FROM b WHERE n = z + 5)', '1 2 4'],
    [
      'SELECT z FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND b.n IN (SELECT n + 4 FROM b c WHERE c.n = z))',
      '1',
    ],
    ['SELECT id, (SELECT SUM(t) FROM UNNEST(tags) AS u (t)) FROM lists', '1,3 2, 3,2'],
    ['SELECT id FROM lists WHERE 1 IN (SELECT t FROM UNNEST(tags) AS u (t))', '1'],
    ['SELECT z, n FROM a LEFT JOIN b ON a.k = b.k AND n = (SELECT MAX(n) FROM b)', '1,9 2,9 3, 4,'],
    ['SELECT z, n FROM a LEFT JOIN b ON a.k = b.k AND n IN (SELECT z + 4 FROM a)', '1,5 2,5 3,7 4,'],
  ])('%s', async (sql, expected) => {
    const { rows } = await query(sql, { tables, parallelism: 2 });
    expect(rows.join(' ')).toBe(expected);
  });
});

test.each([
  ['SELECT z FROM a LEFT JOIN b ON EXISTS (SELECT 1 FROM lists WHERE id = z + n)', 'only one of its sides'],
  ['SELECT z FROM a WHERE EXISTS (SELECT 1 FROM b FULL JOIN lists ON id = z)', 'in a way that is not supported'],
])('%s is refused', (sql, message) => expect(() => compile(sql, { tables: inserted })).toThrow(message));

test('the ORDER BY of a subquery is left out if its input never ends, unless it cuts rows off', () => {
  const tables = { a: { ...inserted.a, isUnbounded: true } };
  expect(compile('SELECT * FROM (SELECT z FROM a ORDER BY k)', { tables }).plan).not.toContain('Sort');
  expect(() => compile('SELECT * FROM (SELECT z FROM a ORDER BY k OFFSET 1)', { tables })).toThrow('never ends');
});
