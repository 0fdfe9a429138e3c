import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { draw } from '../../bench/jobs/hash.ts';
import { NamelessFile } from '../../packages/runtime/src/batch/spill-file.ts';
import { Session, statementsOf } from '../../packages/sql/src/session/session.ts';
import { createEnvironment } from '../../src/index.ts';
import { createTableEnvironment } from '../../src/sql.ts';
import { run, splitSource } from '../test-support/jobs.ts';
import { openSpillFiles } from '../test-support/spill-files.ts';
import { compile, query, type QueryOptions } from './test-support/sql.ts';

const BATCH = { settings: { isBatch: true } };
const SPILLING = { ...BATCH, batchMemory: '32KiB', parallelism: 3, splits: 3 } as const;
const range = <T>(length: number, make: (i: number) => T) => Array.from({ length }, (_, i) => make(i));
const inOrder = async (sql: string, options: QueryOptions) =>
  (await query(sql, options)).changes.map((change) => change.slice(1));

/** Nine rows in ten have the key 0. */
const large = range(3000, (id) => [id, id % 10 === 0 ? id : 0, id % 7 === 0 ? null : draw(1, id, 1_000_000)] as const);
const tables = {
  t: { columns: 'id INT, k INT, v INT', rows: large },
  u: { columns: 'k INT, w INT', rows: range(40, (i) => [i % 2 === 0 ? 0 : i * 10, i]) },
};

describe('with a hot key, and input many times the memory', () => {
  test.each([
    [700, 0],
    [0, Infinity],
    [1300, 600],
    [-520, 1100],
  ])('a frame from %d rows before to %d after', async (before, after) => {
    const start = `${Math.abs(before)} ${before < 0 ? 'FOLLOWING' : 'PRECEDING'}`;
    const end = `${after === Infinity ? 'UNBOUNDED' : after} FOLLOWING`;
    const sql = `SELECT id, MIN(v) OVER w, SUM(CAST(v AS DOUBLE)) OVER w, COUNT(v) OVER w, FIRST_VALUE(v) OVER w,
      LAST_VALUE(v) OVER w, LEAD(v, 900) IGNORE NULLS OVER w
      FROM t WINDOW w AS (ORDER BY id ROWS BETWEEN ${start} AND ${end})`;
    const valuesIn = (from: number, to?: number) => large.slice(from, to).flatMap(([, , v]) => v ?? []);
    const results = new Map((await query(sql, { tables, ...SPILLING })).rows.map((row) => [row[0], row]));
    const sample = range(300, (i) => i * 10 + (i % 10));
    expect(sample.map((id) => results.get(id))).toEqual(
      sample.map((id) => {
        const values = valuesIn(Math.max(0, id - before), id + after + 1);
        const totals = values.length > 0 ? [Math.min(...values), values.reduce((a, b) => a + b)] : [null, null];
        return [id, ...totals, values.length, values[0] ?? null, values.at(-1) ?? null, valuesIn(id + 1)[899] ?? null];
      }),
    );
  });

  test.each([
    'SELECT k, COUNT(DISTINCT v), COUNT(DISTINCT v % 3, id % 2) FILTER (WHERE id > 5), AVG(v), COUNT(*) FROM t GROUP BY k',
    'SELECT COUNT(DISTINCT v), COUNT(*), SUM(v) FROM t WHERE id < 0',
    'SELECT k, CARDINALITY(COLLECT(v)) FROM t GROUP BY k',
    'SELECT u.w, COUNT(*), COUNT(v) FROM t FULL JOIN u ON t.k = u.k AND t.id < u.w GROUP BY u.w',
    'SELECT w FROM u WHERE EXISTS (SELECT 1 FROM t WHERE t.k = u.k AND t.v < u.w * 100)',
    'SELECT w FROM u WHERE w NOT IN (SELECT k FROM t)',
    'SELECT w, COUNT(id) FROM u LEFT JOIN t ON t.v < u.w * 100 GROUP BY w',
    'SELECT k FROM t EXCEPT ALL SELECT k FROM u',
  ])('%s gives what it does in a stream', async (sql) => {
    const [batch, stream] = [await query(sql, { tables, ...SPILLING }), await query(sql, { tables })];
    expect(batch.plan).not.toContain('[updates]');
    expect(stream.rows).not.toEqual([]);
    expect(batch.rows).toEqual(stream.rows);
  });

  test
    .runIf(process.platform === 'linux')
    .each([
      'SELECT * FROM t ORDER BY v, id',
      'SELECT v, COUNT(*) FROM t GROUP BY v',
      'SELECT a.id, b.k FROM t a JOIN t b ON a.v = b.v',
      'SELECT id, SUM(k) OVER (PARTITION BY k) FROM t',
    ])('%s spills, and leaves no file', async (sql) => {
    const append = vi.spyOn(NamelessFile.prototype, 'append');
    onTestFinished(() => append.mockRestore());
    async function within(batchMemory: QueryOptions['batchMemory']) {
      append.mockClear();
      const { rows } = await query(sql, { tables, ...BATCH, batchMemory });
      expect(openSpillFiles()).toEqual([]);
      return { rows, written: append.mock.calls.reduce((sum, [bytes]) => sum + bytes.length, 0) };
    }
    const [roomy, tight] = [await within('1GiB'), await within('16KiB')];
    expect(tight.rows).toEqual(roomy.rows);
    // Exchanges write files whatever the budget.
    expect(tight.written - roomy.written).toBeGreaterThan(16 * 1024);
  });

  test('ORDER BY reaches the output in order', async () => {
    const expected = large.toSorted(([a, , v], [b, , w]) => (w ?? Infinity) - (v ?? Infinity) || a - b);
    expect(await inOrder('SELECT * FROM t ORDER BY v DESC NULLS FIRST, id', { tables, ...SPILLING })).toEqual(expected);
  });
});

describe.each(['1KiB', '1GiB'] as const)('steps that go by time, in %s', (batchMemory) => {
  const at = (second: number) => new Date(Date.UTC(2025, 0, 1, 0, 0, second));
  const timed = (delay: number) => {
    const time = `ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '${delay}' HOUR`;
    return {
      e: {
        columns: `k INT, n INT, now AS PROCTIME(), ${time}`,
        rows: range(200, (n) => [n % 5, n, at((n * 37) % 200)]),
      },
      r: { columns: `k INT PRIMARY KEY NOT ENFORCED, w INT, ${time}`, rows: range(24, (w) => [w % 4, w, at(w * 8)]) },
    };
  };

  test.each([
    'SELECT n, w FROM e LEFT JOIN r FOR SYSTEM_TIME AS OF e.ts ON e.k = r.k',
    'SELECT n, w FROM e LEFT JOIN r FOR SYSTEM_TIME AS OF e.now ON e.k = r.k',
    "SELECT a.n, b.n FROM e a FULL JOIN e b ON a.k = b.k AND a.ts BETWEEN b.ts + INTERVAL '1' SECOND AND b.ts + INTERVAL '9' SECOND",
    "SELECT k, window_start, COUNT(*) FROM SESSION(TABLE e PARTITION BY k, DESCRIPTOR(ts), INTERVAL '6' SECOND) GROUP BY k, window_start, window_end",
    "SELECT window_end, COUNT(DISTINCT k), SUM(n) FROM HOP(TABLE e, DESCRIPTOR(ts), INTERVAL '5' SECOND, INTERVAL '20' SECOND) GROUP BY window_start, window_end",
    'SELECT * FROM e MATCH_RECOGNIZE (PARTITION BY k ORDER BY ts MEASURES A.n AS a, B.n AS b PATTERN (A B) DEFINE B AS B.n > A.n)',
  ])('%s has no late row', async (sql) => {
    const patient = await query(sql, { tables: timed(1) });
    const { rows, dropped } = await query(sql, { tables: timed(0), ...BATCH, batchMemory, parallelism: 2 });
    expect(patient.rows).not.toEqual([]);
    expect({ rows, dropped }).toEqual({ rows: patient.rows, dropped: [] });
  });
});

test('values are in the order that they have in a stream', async () => {
  const texts = ['😀', '\uffee', 'z', '', null, 'é'];
  const rows = texts.flatMap((s, i) => [
    [s, [s, 'a'], 2n ** 60n + BigInt(i), i - 2.5],
    [s, i === 0 ? null : [s], BigInt(-i), i === 0 ? null : -(10 ** i)],
  ]);
  const options = { tables: { t: { columns: 's STRING, a ARRAY<STRING>, b BIGINT, d DOUBLE', rows } } };
  for (const order of ['s, b', 'a NULLS LAST', 'a DESC NULLS FIRST', 'b DESC', 'd']) {
    const sql = `SELECT d FROM t ORDER BY ${order}`;
    expect(await inOrder(sql, { ...options, ...BATCH })).toEqual(await inOrder(sql, options));
  }
});

test('EXPLAIN says how each step runs', () => {
  const sql = `SELECT /*+ BROADCAST(u) */ w, COUNT(*) AS n FROM t LEFT JOIN u ON t.k = u.k GROUP BY w ORDER BY n LIMIT 3`;
  expect(compile(sql, { tables, ...BATCH }).plan).toMatchInlineSnapshot(`
    "Batch mode
    Project(select=[w, n])
      Sort(orderBy=[n], limit=[3], method=[sort])
        Project(select=[w, count AS n])
          Aggregate(groupBy=[w], select=[COUNT(*)], method=[combine, then hash])
            Join(type=[left], key=[k = k], holds=[right], method=[broadcast])
              Scan(table=[t], columns=[k])
              Filter(where=[NOT(IS NULL(k))])
                Scan(table=[u], columns=[k, w], filter=[NOT(IS NULL(k))])"
  `);
});

test.each([
  ['', 'JOIN u ON t.k = u.k', 'broadcast hash join', '1GiB'],
  ['', 'RIGHT JOIN u ON t.k = u.k', 'hash join', '1GiB'],
  ['', 'JOIN t u ON t.id = u.id', 'sort-merge join', '32KiB'],
  ['SHUFFLE_HASH(u)', 'JOIN u ON t.k = u.k', 'hash join', '1GiB'],
  ['SHUFFLE_MERGE(t)', 'JOIN u ON t.k = u.k', 'sort-merge join', '1GiB'],
  ['BROADCAST(u)', 'JOIN t u ON t.id = u.id', 'broadcast hash join', '32KiB'],
  ['BROADCAST(t)', 'LEFT JOIN t u ON t.id = u.id', 'hash join', '1GiB'],
  ['', 'JOIN u ON t.id < u.k', 'broadcast nested loop join', '1GiB'],
] as const)('with the hint "%s", %s is a %s', async (hint, join, strategy, batchMemory) => {
  const sql = `SELECT ${hint && `/*+ ${hint} */`} COUNT(*) FROM t ${join}`;
  const { build } = compile(sql, { tables, ...BATCH });
  const inputs = Object.entries(tables).flatMap(([table, { rows }]) =>
    rows.map((row) => ({ table, change: ['+I', ...row] as const })),
  );
  const { output, events } = await run((env) => build(env.fromSource(splitSource([inputs])), env), {
    parallelism: 2,
    batchMemory,
  });
  expect(output).toEqual([['+I', ...(await query(sql, { tables })).rows[0]]]);
  const { batch } = events.findLast((event) => event.type === 'sample')!.sample;
  expect(batch!.strategies.filter(Boolean)).toEqual([strategy]);
});

test('the memory budget is a setting', async () => {
  const session = new Session({ signatureOf: undefined as never });
  const execute = (script: string) => session.execute(statementsOf(script)[0], script);
  await expect(execute("SET 'taskmanager.memory.managed.size' = 'lots'")).rejects.toThrow("a size such as '512 MB'");
  await execute("SET 'taskmanager.memory.managed.size' = '64m'");
  expect(await execute('SELECT 1')).toMatchObject({ job: { environment: { batchMemory: 2 ** 26 } } });
});

describe('within a job', () => {
  const GROUPED = 'SELECT n % 2 AS odd, SUM(n) AS total FROM (VALUES (1), (2), (3)) t (n) GROUP BY n % 2 ORDER BY odd';

  test.each(['batch', 'automatic'] as const)("tables follow the environment's mode, %s", async (mode) => {
    const table = createTableEnvironment(createEnvironment({ parallelism: 2 }).setRuntimeMode(mode)).sqlQuery(GROUPED);
    expect(await table.explain()).toMatch(/^Batch mode\n/);
    expect(await (await table.toDataStream()).collect()).toEqual([
      { odd: 0, total: 2 },
      { odd: 1, total: 4 },
    ]);
  });

  test('SET cannot put a job that streams in batch mode', async () => {
    const tables = createTableEnvironment(createEnvironment().setRuntimeMode('streaming'));
    await tables.executeSql("SET 'execution.runtime-mode' = 'automatic'");
    expect(await tables.sqlQuery(GROUPED).explain()).toContain('[updates]');
    await tables.executeSql("SET 'execution.runtime-mode' = 'batch'");
    await expect(tables.executeSql(GROUPED)).rejects.toThrow('cannot be part of a job in streaming mode');
  });

  test.each(['1KiB', '1GiB'] as const)(
    'upserts count in their order, whatever their times, in %s',
    async (batchMemory) => {
      const env = createEnvironment({ batchMemory }).setRuntimeMode('batch');
      const changes = range(200, (n) => ({ op: n === 198 ? ('-D' as const) : ('+U' as const), row: { k: n % 2, n } }));
      const timed = env.fromCollection(changes).assignTimestamps(({ row }) => 1000 - row.n);
      const table = createTableEnvironment(env).fromChangelogStream(timed, {
        columns: { k: 'INT', n: 'INT' },
        primaryKey: ['k'],
      });
      expect(await (await table.toDataStream()).collect()).toEqual([{ k: 1, n: 199 }]);
    },
  );
});
