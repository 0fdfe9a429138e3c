// Lookup joins, UNNEST, table functions and async functions.

import { setImmediate } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import type { ScalarFunction, TableFunction } from '../../packages/sql/src/functions/contract.ts';
import type { Connector } from '../../packages/sql/src/tables/connector.ts';
import { INT } from '../../packages/sql/src/types/sql-type.ts';
import { sorted } from '../test-support/jobs.ts';
import { stepped } from './test-support/joins.ts';
import { compile, query, type QueryOptions } from './test-support/sql.ts';

const l = { columns: 'k INT, now AS PROCTIME()', rows: [[3], [1], [null], [2], [1]] };

/** Earlier calls, with greater values, take longer. */
async function after<T>(turns: number, result: T) {
  for (let turn = 0; turn < turns; turn++) await setImmediate();
  return result;
}

describe('a lookup join', () => {
  function store(isAsync = false) {
    const rows: Record<string, number>[] = [
      { k: 1, v: 10 },
      { k: 1, v: 11 },
      { k: 3, v: 30 },
    ];
    const seen = { keys: [] as unknown[], opened: 0, closed: 0 };
    const connector: Connector = {
      asSource: () => ({ isBounded: true, isUpdating: false }),
      openLookup(_, names, fields) {
        seen.opened++;
        return {
          find(key) {
            seen.keys.push(key);
            const matching = rows.filter((row) => names.every((name, i) => row[name] === key[i]));
            const found = matching.map((row) => fields.map(({ name }) => row[name]));
            return isAsync ? after(key[0] as number, found) : found;
          },
          close: () => void seen.closed++,
        };
      },
    };
    return { rows, seen, r: { columns: 'k INT, v INT, twice AS COALESCE(v * 2, 0)', connector } };
  }
  const lookUp = (type: string, on: string, table = 'r') =>
    `SELECT l.k, r.twice FROM l ${type} JOIN ${table} FOR SYSTEM_TIME AS OF l.now AS r ON ${on}`;

  test.each([false, true])('keeps the order of rows, and asks for no NULL key (async: %s)', async (isAsync) => {
    const { r, seen } = store(isAsync);
    const { changes } = await query(lookUp('LEFT', 'l.k = r.k'), { tables: { l, r } });
    expect(changes.map(([, ...row]) => row)).toEqual([
      [3, 60],
      [1, 20],
      [1, 22],
      [null, null],
      [2, null],
      [1, 20],
      [1, 22],
    ]);
    expect(seen).toEqual({ keys: [[3], [1], [2], [1]], opened: 1, closed: 1 });
  });

  test.each([
    [lookUp('INNER', 'r.k = l.k + 1'), [[2, 60]]],
    [
      lookUp('INNER', 'l.k = r.k AND r.v = 11'),
      [
        [1, 22],
        [1, 22],
      ],
    ],
    [
      lookUp('LEFT', 'l.k = r.k AND r.twice > 20 * l.k'),
      [
        [1, 22],
        [1, 22],
        [2, null],
        [3, null],
        [null, null],
      ],
    ],
    [lookUp('INNER', 'l.k = r.k', 'high'), [[3, 60]]],
  ])('%s', async (sql, rows) => {
    const views = { high: 'SELECT * FROM r WHERE v > 20' };
    expect((await query(sql, { tables: { l, r: store().r }, views, parallelism: 2 })).rows).toEqual(rows);
  });

  test('takes back what a row was given, though the table has changed and the job was rescaled', async () => {
    const { r, rows } = store();
    const { t, send } = await stepped(lookUp('LEFT', 'l.k = r.k'), { tables: { l: { ...l, changes: [] }, r } });
    expect(await send('l', ['+I', 3])).toEqual([['+I', 3, 60]]);
    rows.pop();
    expect(await send('l', ['+I', 3])).toEqual([['+I', 3, null]]);
    await t.restore(await t.snapshot(), { parallelism: 3 });
    expect(await send('l', ['-D', 3])).toEqual([['-D', 3, null]]);
    expect(await send('l', ['-D', 3])).toEqual([['-D', 3, 60]]);
    expect(await t.state.size()).toBe(0);
  });

  const retrying = (options: string) =>
    lookUp('LEFT', 'l.k = r.k').replace('SELECT', `SELECT /*+ LOOKUP('table' = 'r', ${options}) */`);

  test('asks again for a key that is not found, as often as a LOOKUP hint says', async () => {
    const asked = [0, 0, 0, 0];
    const find = ([k]: any) => (++asked[k] > k ? [[k, 5]] : []);
    const r = { ...store().r, connector: { openLookup: () => ({ find }) } };
    const sql = retrying(
      "'retry-predicate' = 'lookup_miss', 'retry-strategy' = 'fixed_delay', 'fixed-delay' = '1ms', 'max-attempts' = '2'",
    );
    const { rows } = await query(sql, { tables: { l: { ...l, rows: [[0], [2], [3]] }, r } });
    expect(rows.join(' ')).toBe('0,10 2,10 3,');
    expect(asked).toEqual([1, 0, 3, 3]);
    expect(() => compile(retrying("'max-attempts' = '2'"), { tables: { l, r } })).toThrow('LOOKUP needs all of');
  });

  test('needs a key', () =>
    expect(() => compile(lookUp('INNER', 'l.k < r.k'), { tables: { l, r: store().r } })).toThrow(
      'A lookup in r needs a key',
    ));
});

describe('UNNEST', () => {
  const t = {
    columns:
      'id INT, tags ARRAY<STRING>, points ARRAY<ROW<x INT, y INT>>, sizes MAP<STRING, INT>, bag MULTISET<STRING>',
    rows: [
      [1, ['a', null, 'b'], [{ x: 1, y: 2 }, null], new Map([['s', 5]]), new Map([['m', 2]])],
      [2, [], null, null, null],
    ],
  };

  test.each([
    [
      'SELECT id, tag FROM t CROSS JOIN UNNEST(tags) AS u (tag)',
      [
        [1, 'a'],
        [1, null],
        [1, 'b'],
      ],
    ],
    ["SELECT tag, n FROM t, UNNEST(tags) WITH ORDINALITY AS u (tag, n) WHERE tag <> 'a'", [['b', 3]]],
    [
      "SELECT id, tag FROM t LEFT JOIN UNNEST(tags) AS u (tag) ON tag = 'b'",
      [
        [1, 'b'],
        [2, null],
      ],
    ],
    [
      'SELECT id, x, y FROM t LEFT JOIN UNNEST(points) AS p ON TRUE',
      [
        [1, 1, 2],
        [1, null, null],
        [2, null, null],
      ],
    ],
    ['SELECT name, size FROM t, UNNEST(sizes) AS u (name, size)', [['s', 5]]],
    [
      'SELECT item, n FROM t, UNNEST(bag) WITH ORDINALITY AS u (item, n)',
      [
        ['m', 1],
        ['m', 2],
      ],
    ],
    ['SELECT * FROM UNNEST(ARRAY[1, 2])', [[1], [2]]],
  ])('%s', async (sql, rows) => expect((await query(sql, { tables: { t } })).rows).toEqual(sorted(rows)));

  test('takes back the elements of a row that is taken back', async () => {
    const changes = [
      ['+I', [1, 2]],
      ['-U', [1, 2]],
      ['+U', [2, 3]],
    ] as const;
    const tables = { t: { columns: 'a ARRAY<INT>', changes } };
    expect((await query('SELECT n FROM t, UNNEST(a) AS u (n)', { tables })).rows).toEqual([[2], [3]]);
  });

  test('refuses what is no collection', () =>
    expect(() => compile('SELECT * FROM t, UNNEST(id)', { tables: { t } })).toThrow('UNNEST(array, multiset or map)'));
});

describe('a table function', () => {
  const UP_TO: TableFunction = {
    usage: 'UP_TO(n)',
    resolve: () => ({ parameters: [INT], columns: [{ name: 'n', type: INT }] }),
    implement: () =>
      function* (last: number) {
        if (last < 0) throw new Error('Too few');
        for (let n = 1; n <= last; n++) yield [n];
      },
  };
  const run = (sql: string, ...ks: number[]) =>
    query(sql, {
      tables: { l: { columns: 'k INT', rows: ks.map((k) => [k]) } },
      functions: { tableFunctions: { UP_TO } },
    });

  test('may give more rows than fit in a turn', async () => {
    const sql = 'SELECT k, n FROM l LEFT JOIN LATERAL TABLE(UP_TO(k)) ON MOD(n, 100000) = 0';
    const { changes } = await run(sql, 200_000, 99_999, 100_000);
    expect(changes.map(([, ...row]) => row)).toEqual([
      [200_000, 100_000],
      [200_000, 200_000],
      [99_999, null],
      [100_000, 100_000],
    ]);
  });

  test('that throws fails the job with the row', () =>
    expect(run('SELECT n FROM l, LATERAL TABLE(UP_TO(k))', -7)).rejects.toThrow(/Too few[^]*k.*-7/));
});

describe('an async function', () => {
  function withFunction(options: QueryOptions = {}) {
    const calls: number[] = [];
    const SLOW_NEXT: ScalarFunction = {
      usage: 'SLOW_NEXT(n)',
      resolve: () => ({ parameters: [INT], result: INT }),
      implementAsync: () => (n: number) => (calls.push(n), after(n, n + 1)),
    };
    return { calls, options: { tables: { l, r: l }, functions: { scalars: { SLOW_NEXT } }, ...options } };
  }

  test('keeps the order of rows, and is called once for equal calls and never for NULL', async () => {
    const { calls, options } = withFunction();
    const { changes } = await query('SELECT SLOW_NEXT(k), 10 * SLOW_NEXT(SLOW_NEXT(k)) FROM l', options);
    expect(changes.map(([, ...row]) => row)).toEqual([
      [4, 50],
      [2, 30],
      [null, null],
      [3, 40],
      [2, 30],
    ]);
    expect(calls.toSorted()).toEqual([1, 1, 2, 2, 2, 3, 3, 4]);
  });

  test('in WHERE is called only for rows that the other conditions keep', async () => {
    const { calls, options } = withFunction();
    expect((await query('SELECT k FROM l WHERE SLOW_NEXT(k) = 3 AND k > 1', options)).rows).toEqual([[2]]);
    expect(calls).toEqual([3, 2]);
  });

  test('may decide an inner join, also through restores', async () => {
    const { options } = withFunction({
      interruptionAfter: (i) => (i % 4 ? 'none' : { crashes: false, options: { parallelism: 1 + (i % 3) } }),
    });
    const { rows } = await query('SELECT l.k, r.k FROM l JOIN r ON SLOW_NEXT(l.k) = r.k', options);
    expect(rows).toEqual([
      [1, 2],
      [1, 2],
      [2, 3],
    ]);
  });

  test('is not called again for a row that is taken back', async () => {
    const changes = [
      ['+I', 1],
      ['+I', 5],
      ['-D', 1],
    ] as const;
    const { calls, options } = withFunction({ tables: { l: { columns: 'k INT', changes } }, parallelism: 2 });
    expect((await query('SELECT SLOW_NEXT(k) FROM l', options)).rows).toEqual([[6]]);
    expect(calls.toSorted()).toEqual([1, 5]);
  });

  test.each([
    'SELECT 1 FROM l LEFT JOIN r ON SLOW_NEXT(l.k) = r.k',
    'SELECT 1 FROM l LEFT JOIN r ON SLOW_NEXT(l.k + r.k) = 3',
    'SELECT n FROM l, UNNEST(ARRAY[SLOW_NEXT(k)]) AS u (n)',
  ])('is refused in %s', (sql) =>
    expect(() => compile(sql, withFunction().options)).toThrow('The async function SLOW_NEXT can be called only in'),
  );
});
