import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { accumulationOf } from '../../packages/sql/src/functions/aggregates/folding.ts';
import { INT } from '../../packages/sql/src/types/sql-type.ts';
import { runs } from '../async/calls.ts';
import { sorted } from '../test-support/jobs.ts';
import { expectNoState } from '../test-support/operator-laws.ts';
import { changelogs, groupBy } from './test-support/grouping.ts';
import { stepped, ways } from './test-support/running.ts';
import { type Change, compile, fold, query } from './test-support/sql.ts';

const columns = 'k INT, v INT';
const small = fc.option(fc.integer({ min: -3, max: 6 }), { freq: 6 });
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const orNull = (values: number[], of: (values: number[]) => unknown) => (values.length === 0 ? null : of(values));

/** Each gets the values of `v` that are not NULL, and the number of rows. */
const MODELS: Record<string, (values: number[], rows: number) => unknown> = {
  'COUNT(*)': (_, rows) => rows,
  'COUNT(v)': (values) => values.length,
  'COUNT(DISTINCT v)': (values) => new Set(values).size,
  'COUNT(DISTINCT v, v + 1)': (values) => new Set(values).size,
  'COUNT(*) FILTER (WHERE v > 2)': (values) => values.filter((v) => v > 2).length,
  'SUM(v)': (values) => orNull(values, sum),
  'SUM(CAST(v AS DOUBLE) / 4)': (values) => orNull(values, (values) => sum(values) / 4),
  'SUM(DISTINCT v) FILTER (WHERE v < 5)': (values) => orNull([...new Set(values.filter((v) => v < 5))], sum),
  'ROUND(100 * VAR_POP(CAST(v AS DOUBLE)) * COUNT(v) * COUNT(v))': (values) =>
    orNull(values, (values) => 100 * (values.length * sum(values.map((v) => v * v)) - sum(values) ** 2)),
  'AVG(v)': (values) => orNull(values, (values) => Math.trunc(sum(values) / values.length) + 0),
  'MIN(v)': (values) => orNull(values, (values) => Math.min(...values)),
  'MAX(v)': (values) => orNull(values, (values) => Math.max(...values)),
  'COLLECT(v)': (values) =>
    Object.fromEntries(
      groupBy(
        values.toSorted((a, b) => a - b),
        (v) => v,
      ).map((equal) => [equal[0], equal.length]),
    ),
  'PERCENTILE(v, 0)': (values) => orNull(values, (values) => Math.min(...values)),
};

describe('GROUP BY', () => {
  test.each([false, true])('agrees with a plain model (with deletions: %s)', (deletes) => {
    const calls = fc.subarray(Object.keys(MODELS), { maxLength: 4 });
    const property = fc.asyncProperty(
      ...([changelogs(fc.tuple(small, small), deletes), calls, fc.boolean(), ways] as const),
      async ({ rows, table }, calls, hasKey, way) => {
        fc.pre(hasKey || calls.length > 0);
        const sql = hasKey ? `SELECT ${['k', ...calls]} FROM t GROUP BY k` : `SELECT ${calls} FROM t`;
        const expected = (hasKey ? groupBy(rows, ([k]) => k) : [rows]).map((group) => {
          const values = group.flatMap(([, v]) => v ?? []);
          return [...(hasKey ? [group[0][0]] : []), ...calls.map((call) => MODELS[call](values, group.length))];
        });
        expect((await query(sql, { tables: { t: { columns, ...table } }, ...way })).rows).toEqual(sorted(expected));
      },
    );
    return fc.assert(property, runs(60));
  });

  test('inserts, updates and deletes a group, and says nothing if its row stays', async () => {
    const changes: Change[] = [
      ['+I', 1, 5],
      ['+I', 1, 7],
      ['+I', 1, 6],
      ['-D', 1, 7],
      ['-D', 1, 5],
      ['-D', 1, 6],
    ];
    const options = { tables: { t: { columns, changes } }, interruptionAfter: () => 'checkpoint' as const };
    expect((await query('SELECT k, MAX(v) FROM t GROUP BY k', options)).changes).toEqual([
      ['+I', 1, 5],
      ['-U', 1, 5],
      ['+U', 1, 7],
      ['-U', 1, 7],
      ['+U', 1, 6],
      ['-D', 1, 6],
    ]);
  });

  test.each([false, true])('without keys has a row for no input (never ending: %s)', async (isUnbounded) => {
    const { changes } = await query('SELECT COUNT(*), SUM(v) FROM t', { tables: { t: { columns, isUnbounded } } });
    expect(changes).toEqual([['+I', 0, null]]);
  });

  test.each([1, 3])('counts more keys than a batch holds, and few, at parallelism %i', async (parallelism) => {
    const rows = Array.from({ length: 40_000 }, (_, i) => [(i * 7919) % 10_000, i % 3]);
    const options = { tables: { t: { columns, rows } }, parallelism, splits: parallelism };
    const twice = 'SELECT n, COUNT(*) FROM (SELECT k, COUNT(*) AS n FROM t GROUP BY k) GROUP BY n';
    expect((await query(twice, options)).rows).toEqual([[4, 10_000]]);
    expect((await query('SELECT v, COUNT(*), MAX(k) FROM t GROUP BY v', options)).rows).toEqual([
      [0, 13_334, 9999],
      [1, 13_333, 9999],
      [2, 13_333, 9999],
    ]);
  });

  describe('with groups of many pages', () => {
    const sql = 'SELECT k, COUNT(DISTINCT v), MIN(v), MAX(v), FIRST_VALUE(v), LAST_VALUE(v) FROM t GROUP BY k';
    const rows = Array.from({ length: 2000 }, (_, i) => [i % 10 === 0 ? 1 : 0, (i * 611) % 2000]);
    const changesOf = (op: Change[0], rows: number[][]) => rows.map((row): Change => [op, ...row]);

    test('is restored and rescaled', async () => {
      const isKept = ([, v]: number[]) => v > 400 && v < 1100;
      const changes = [
        ...changesOf('+I', rows),
        ...changesOf(
          '-D',
          rows.filter((row) => !isKept(row)),
        ),
      ];
      const restores = new Map([
        [1200, { stateBackend: 'disk', parallelism: 3 }],
        [2200, { parallelism: 2 }],
      ] as const);
      const interruptionAfter = (index: any) =>
        restores.has(index) ? { crashes: false, options: restores.get(index)! } : 'none';
      const expected = groupBy(rows.filter(isKept), ([k]) => k).map((group) => {
        const values = group.map(([, v]) => v);
        return [group[0][0], values.length, Math.min(...values), Math.max(...values), values[0], values.at(-1)];
      });
      expect((await query(sql, { tables: { t: { columns, changes } }, interruptionAfter })).rows).toEqual(
        sorted(expected),
      );
    });

    test.each(['heap', 'disk'] as const)('keeps what each of many batches changes, on the %s', async (stateBackend) => {
      const many = Array.from({ length: 30_000 }, (_, i) => [i % 2, (i * 611) % 15_000]);
      const changes = [
        ...changesOf('+I', many),
        ...changesOf(
          '-D',
          many.filter(([, v]) => v < 5000),
        ),
      ];
      const counting = 'SELECT k, COUNT(DISTINCT CAST(v AS STRING)), MIN(v) FROM t GROUP BY k';
      const { rows } = await query(counting, { tables: { t: { columns, changes } }, stateBackend, bufferTimeout: 1 });
      expect(rows).toEqual([
        [0, 5000, 5000],
        [1, 5000, 5001],
      ]);
    });

    test.each(['heap', 'disk'] as const)('counts values that wait to be added, on the %s', async (stateBackend) => {
      // Each value comes twice in a row, and once more much later. After the last restore, a batch has one row for each group.
      const many = Array.from({ length: 48_000 }, (_, i) => [i % 2, ((i >> 2) * 611) % 8000]);
      const counting =
        'SELECT k, COUNT(DISTINCT CAST(v AS STRING)), COUNT(DISTINCT v) FILTER (WHERE v < 7000) FROM t GROUP BY k';
      const restores = new Set([20_001, 47_999]);
      const { rows } = await query(counting, {
        tables: { t: { columns, rows: [...many, [0, -1]] } },
        stateBackend,
        interruptionAfter: (index) => (restores.has(index) ? { crashes: false, options: { parallelism: 2 } } : 'none'),
      });
      expect(rows).toEqual([
        [0, 8001, 7001],
        [1, 8000, 7000],
      ]);
    });

    test('leaves no state when they have gone', () => {
      const changes = [...changesOf('+I', rows.slice(0, 1000)), ...changesOf('-D', rows.slice(0, 1000))];
      const { build } = compile(sql, { tables: { t: { columns, changes } } });
      return expectNoState(
        changes.map((change) => ({ table: 't', change })),
        build,
      );
    });
  });

  test.each([
    [
      'SELECT k, COUNT(*) FROM t GROUP BY k',
      [
        ['+I', 1, 1],
        ['-U', 1, 1],
        ['+U', 1, 2],
        ['-U', 1, 2],
        ['+U', 1, 3],
        ['+I', 1, 1],
      ],
    ],
    [
      'SELECT DISTINCT k FROM t',
      [
        ['+I', 1],
        ['+I', 1],
      ],
    ],
  ])('forgets a key that has had no row for the time to live: %s', async (sql, expected) => {
    const { push, advanceClock } = await stepped(sql, { columns }, { settings: { stateTtl: 1000 } });
    const changes = [];
    for (const pause of [900, 900, 1001, 0])
      changes.push(...(await push(['+I', 1, 0])), ...(await advanceClock(pause)));
    expect(changes).toEqual(expected);
  });

  test('says in its plan that its state only grows', () => {
    const tables = { t: { columns, isUnbounded: true } };
    expect(compile('SELECT k, COUNT(DISTINCT v) FROM t GROUP BY k', { tables }).plan).toContain(
      'a row for each key and each distinct value',
    );
    expect(compile('SELECT COUNT(*) FROM t', { tables }).plan).not.toContain('grows');
  });
});

describe('an aggregate function', () => {
  const over = async (call: string, type: string, values: unknown[], takenBack?: unknown[]) => {
    const changes = [...values.map((v): Change => ['+I', v]), ...(takenBack ?? []).map((v): Change => ['-D', v])];
    const t = { columns: `v ${type}`, ...(takenBack ? { changes } : { rows: values.map((v) => [v]) }) };
    return (await query(`SELECT CAST(${call} AS STRING) FROM t`, { tables: { t } })).rows[0][0];
  };

  test.each<[string, string, unknown[], string | null]>([
    ['SUM(v)', 'INT', [2 ** 31 - 1, 1], '-2147483648'],
    ['SUM(v)', 'TINYINT', [100, 100, -100], '100'],
    ['SUM(v)', 'BIGINT', [2n ** 53n, 1], '9007199254740993'],
    ['SUM(v)', 'DECIMAL(38, 0)', [10n ** 38n - 1n, 1], null],
    ['SUM0(v)', 'DECIMAL(5, 2)', [null], '0.00'],
    ['AVG(v)', 'INT', [-1, -2], '-1'],
    ['AVG(v)', 'DECIMAL(5, 2)', ['1.00', '0.50', '0.50'], '0.666667'],
    ['MAX(v)', 'DOUBLE', [1, NaN, Infinity], 'NaN'],
    ['MAX(v)', 'STRING', ['\uffff', '😀', 'z'], '😀'],
    ['MIN(v)', 'BOOLEAN', [true, false], 'FALSE'],
    ['VAR_POP(v)', 'INT', [1, 2, 10], '16'],
    ['STDDEV_SAMP(v)', 'INT', [1, 2, 10], '4'],
    ['VAR_SAMP(v)', 'INT', [-1, -2], '0'],
    ['VAR_SAMP(v)', 'INT', [1], null],
    ['VAR_SAMP(v)', 'DECIMAL(5, 2)', ['1.00', '2.00', '2.50'], '0.583333'],
    ['VAR_SAMP(v)', 'DOUBLE', [1e9 + 1, 1e9 + 2, 1e9 + 3], '1.0'],
    ['STDDEV_POP(v)', 'DOUBLE', [0.1, 0.1, 0.1], '0.0'],
    ['FIRST_VALUE(v)', 'INT', [null, 2, 3], '2'],
    ['LAST_VALUE(v)', 'INT', [1, 2, null], '2'],
    ['LISTAGG(v)', 'STRING', ['a', null, '', 'b'], 'a,,b'],
    ["LISTAGG(DISTINCT v, '; ')", 'STRING', ['b', 'a', 'b'], 'b; a'],
    ['ARRAY_AGG(v)', 'INT', [2, null, 1], '[2, NULL, 1]'],
    ['ARRAY_AGG(v IGNORE NULLS)', 'INT', [null], null],
    ['PERCENTILE(v, ARRAY[0.5, 1])', 'INT', [4, 1, 2, 3], '[2.5, 4.0]'],
    ['PERCENTILE(v, 0.5, v)', 'INT', [1, 2, 5, -1], '5.0'],
    ['APPROX_COUNT_DISTINCT(v)', 'STRING', ['a', 'b', 'a', null], '2'],
    ['JSON_ARRAYAGG(v)', 'STRING', ['a"', null], '["a\\""]'],
    ["JSON_ARRAYAGG(JSON_OBJECT('a' VALUE v))", 'INT', [1], '[{"a":1}]'],
    ['JSON_ARRAYAGG(v NULL ON NULL)', 'INT', [1, null], '[1,null]'],
    ["JSON_OBJECTAGG(KEY v VALUE NULLIF(v, 'a'))", 'STRING', ['b', 'a'], '{"a":null,"b":"b"}'],
  ])('%s of %s %o, also where rows may be taken back', async (call, type, values, expected) => {
    expect([await over(call, type, values), await over(call, type, values, [])]).toEqual([expected, expected]);
  });

  test.each<[string, string, unknown[], unknown[], string]>([
    ['SUM(v)', 'DOUBLE', [1e20, 0.1, NaN, -Infinity], [1e20, NaN, -Infinity], '0.1'],
    ['VAR_POP(v)', 'DOUBLE', [1, 1e12, 3], [1e12], '1.0'],
    ['LISTAGG(v)', 'STRING', ['a', 'b', 'a'], ['a'], 'b,a'],
    ['FIRST_VALUE(v)', 'INT', [1, 2, 1], [1], '2'],
  ])('%s keeps no trace of what is taken back', async (call, type, values, takenBack, expected) => {
    expect(await over(call, type, values, takenBack)).toBe(expected);
  });

  test.each([
    ['PERCENTILE(v, 1.5)', [1], /share from 0 to 1/],
    ["JSON_OBJECTAGG(KEY 'a' VALUE v)", [1, 2], /same key twice/],
    ['SINGLE_VALUE(v)', [1, 1], /more than one row/],
  ])('%s fails for %o', async (call, values, message) => {
    await expect(over(call, 'INT', values)).rejects.toThrow(message);
    await expect(over(call, 'INT', values, [])).rejects.toThrow(message);
  });

  test('SINGLE_VALUE lets a second row pass through, and fails for one that stays', async () => {
    const { job, push, advanceClock } = await stepped('SELECT SINGLE_VALUE(v) FROM t', {
      columns: 'v INT',
      changes: [],
    });
    const changes = [];
    for (const change of [
      ['+I', 1],
      ['+U', 2],
      ['-U', 1],
    ] as const)
      changes.push(...(await push(change)));
    expect(fold([...changes, ...(await advanceClock(60_000))])).toEqual([[2]]);
    await push(['+I', 3]);
    await expect(job.advanceClock('1m')).rejects.toThrow(/more than one row/);
  });

  test('that cannot retract is refused over updates', () => {
    const folding = { create: () => 0, add: (a: number, b: number) => a + b, result: (a: number) => a };
    const TOTAL = {
      resolve: () => ({ parameters: [INT], result: INT }),
      accumulate: (_: unknown, context: any) => accumulationOf(folding, context),
    };
    const options = { tables: { t: { columns, changes: [] } }, functions: { aggregates: { TOTAL } } };
    expect(() => compile('SELECT TOTAL(v) FROM t', options)).toThrow(/TOTAL has updates/);
  });
});
