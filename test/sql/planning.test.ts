import { describe, expect, test } from 'vitest';
import { nodesOf } from '../../packages/sql/src/plan/relation.ts';
import { type Change, compile, query } from './test-support/sql.ts';

const timed = "k INT, n INT, s STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '1' SECOND";
const tables = {
  a: {
    columns: 'k INT, n INT, s STRING',
    rows: [
      [1, 10, 'x'],
      [1, 11, 'y'],
      [2, 20, 'z'],
    ],
    isUnbounded: true,
  },
  b: {
    columns: 'k INT, n INT',
    rows: [
      [1, 5],
      [3, 7],
    ],
    isUnbounded: true,
  },
  e: { columns: timed, isUnbounded: true },
};
const planOf = (sql: string, settings = {}) => compile(sql, { tables, settings }).plan;
const rowsOf = async (sql: string) => (await query(sql, { tables })).rows;

describe('the optimiser', () => {
  test('folds constants, and hands a scan its columns and its filter', () => {
    expect(planOf('SELECT s FROM (SELECT * FROM a) WHERE n > 2 * 3 AND 1 = 1')).toContain(
      'Scan(table=[a], columns=[n, s], filter=[n > 6])',
    );
  });

  test('moves filters below joins and aggregates', () => {
    const plan = planOf(
      'SELECT * FROM (SELECT k, COUNT(*) AS c FROM a GROUP BY k) g, b WHERE g.k = b.k AND g.k > 1 AND b.n < 9',
    );
    expect(plan).toContain('columns=[k], filter=[k > 1]');
    expect(plan).toContain('filter=[n < 9]');
  });

  test.each([
    ['SELECT a.s, b.n FROM a, b WHERE (a.k = b.k AND a.n = 10) OR (b.n = 7 AND a.k = b.k)', [['x', 5]]],
    ['SELECT x.s, b.n FROM a x, b, a y WHERE x.n = y.n - 1 AND y.k = b.k', [['x', 5]]],
  ])('finds a key for each join of %s', async (sql, rows) => {
    const joins = nodesOf(compile(sql, { tables }).root).filter((node) => node.kind === 'regularJoin');
    expect(new Set(joins.map(({ keys }) => keys.length))).toEqual(new Set([1]));
    expect(await rowsOf(sql)).toEqual(rows);
  });

  const layers = (count: number, first: string, next: (before: string) => string) =>
    `WITH t0 AS (${first}), ${Array.from({ length: count }, (_, i) => `t${i + 1} AS (${next(`t${i}`)})`)}
     SELECT * FROM t${count} WHERE n > 10`;

  test('does not let a condition multiply through layers of definitions', async () => {
    const sql = layers(60, 'SELECT MAX(n) AS n FROM a', (t) => `SELECT IF(n > 0, n, -n) AS n FROM ${t}`);
    expect(await rowsOf(sql)).toEqual([[20]]);
  });

  test('takes many layers, and refuses those that double the plan again and again', async () => {
    expect(await rowsOf(layers(100, 'SELECT n FROM b', (t) => `SELECT n + 1 AS n FROM ${t}`))).toEqual([[105], [107]]);
    const sql = layers(40, 'SELECT n FROM a', (t) => `SELECT n FROM ${t} UNION ALL SELECT n FROM ${t}`);
    expect(() => planOf(sql)).toThrow('more than 2000 steps');
  });

  test('makes an inner join of an outer one whose padding is filtered out', () => {
    const isUpdating = (where: string) =>
      compile(`SELECT * FROM a LEFT JOIN b ON a.k = b.k WHERE ${where}`, { tables }).isUpdating;
    expect(['b.n > 1', 'b.n IS NOT NULL', 'b.n IS NULL', 'COALESCE(b.n, 2) > 1'].map(isUpdating)).toEqual([
      false,
      false,
      true,
      true,
    ]);
  });

  test('makes watermarks only for what needs them, and then filters after them', () => {
    expect(planOf('SELECT k FROM e WHERE n > 1')).not.toContain('Watermark');
    const plan = planOf("SELECT COUNT(*) FROM e WHERE n > 1 GROUP BY TUMBLE(ts, INTERVAL '1' MINUTE)");
    expect(plan).toMatch(/Filter[^]*Watermark[^]*Scan\(table=\[e\], columns=\[n, ts\]\)/);
  });

  test('says where state can only grow', () => {
    expect(planOf('SELECT k, COUNT(*) FROM a GROUP BY k')).toContain(
      'Its state only grows: it keeps a row for each key',
    );
    expect(planOf('SELECT k, COUNT(*) FROM a GROUP BY k', { stateTtl: 1000 })).not.toContain('only grows');
  });

  test('runs equal parts once', async () => {
    const rows = await rowsOf(
      'WITH r AS (SELECT k, MAX(RAND()) AS x FROM a GROUP BY k) SELECT p.x = q.x FROM r p JOIN r q ON p.k = q.k',
    );
    expect(rows).toEqual([[true], [true]]);
  });
});

test.each([
  [
    'SELECT * FROM a JOIN b USING (k)',
    [
      [1, 10, 'x', 5],
      [1, 11, 'y', 5],
    ],
  ],
  [
    'SELECT k, b.k FROM a FULL JOIN b USING (k)',
    [
      [1, 1],
      [1, 1],
      [2, null],
      [3, 3],
    ],
  ],
  ['SELECT s FROM a NATURAL JOIN (SELECT k, n + 5 AS n FROM b)', [['x']]],
  ['SELECT s FROM a WHERE (k, n) IN (SELECT k, n * 2 FROM b)', [['x']]],
  [
    'SELECT k, (SELECT s FROM a WHERE a.n = b.n * 2) FROM b',
    [
      [1, 'x'],
      [3, null],
    ],
  ],
  [
    'SELECT k, c FROM b, LATERAL (SELECT COUNT(*) AS c FROM a WHERE a.k = b.k)',
    [
      [1, 2],
      [3, 0],
    ],
  ],
  [
    'SELECT b.k, l.s FROM b LEFT JOIN LATERAL (SELECT s FROM a WHERE a.k = b.k) l ON TRUE',
    [
      [1, 'x'],
      [1, 'y'],
      [3, null],
    ],
  ],
  ['SELECT twice FROM b, LATERAL (SELECT n * 2 AS twice)', [[10], [14]]],
  ['SELECT s FROM a QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY n DESC) = 1', [['y'], ['z']]],
  ['SELECT k + 1 AS j, SUM(n) AS total FROM a GROUP BY j HAVING total > 20', [[2, 21]]],
  ['SELECT k FROM a GROUP BY k HAVING SUM(n) > (SELECT 3 * MAX(n) - 1 FROM b)', [[1]]],
  ['SELECT s FROM a ORDER BY -n LIMIT 1', [['z']]],
  ['SELECT -n AS n FROM a ORDER BY n + 0 LIMIT 1', [[-20]]],
  ['SELECT -SUM(n) AS n FROM a GROUP BY k ORDER BY SUM(n) LIMIT 1', [[-20]]],
  ['SELECT PI = PI(), pi FROM (SELECT 3 AS pi)', [[true, 3]]],
  [
    'SELECT k, GROUP_ID(), COUNT(*) FROM b WHERE k = 1 GROUP BY GROUPING SETS (k, k)',
    [
      [1, 0, 1],
      [1, 1, 1],
    ],
  ],
  ['SELECT k, COUNT(*) FROM a WHERE n < 0 GROUP BY ROLLUP (k)', [[null, 0]]],
])('%s', async (sql, rows) => expect(await rowsOf(sql)).toEqual(rows));

test('a scalar subquery with two rows fails', async () => {
  await expect(rowsOf('SELECT (SELECT s FROM a WHERE a.k = b.k) FROM b')).rejects.toThrow(/more than one row/i);
});

describe('a volatile function over a changelog takes back the very row that it gave', () => {
  const ops = (op: Change[0], count: number) => Array.from({ length: count }, (_, i): Change => [op, i % 3]);
  const options = {
    tables: { t: { columns: 'k INT', changes: [...ops('+I', 12), ...ops('-D', 12), ...ops('+I', 1)] } },
    interruptionAfter: (index: number) =>
      index % 9 === 8 ? { crashes: false, options: { parallelism: 3 } } : ('none' as const),
  };

  test.each([
    ['SELECT k, UUID() FROM t', 1],
    ['SELECT k FROM t WHERE RAND() < 0.5 OR k = 0', 1],
    ['SELECT k, COUNT(*), RAND() FROM t GROUP BY k', 1],
  ])('%s', async (sql, count) => expect((await query(sql, options)).rows).toHaveLength(count));
});
