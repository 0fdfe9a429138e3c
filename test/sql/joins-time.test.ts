import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sorted } from '../test-support/jobs.ts';
import { ALL_TYPES, arrivalOrder, below, cell, type Cells, equal, interruptions } from './test-support/joins.ts';
import { joinOf, joinQuery, OUTER_TYPES, stepped } from './test-support/joins.ts';
import { type Change, compile, fold, query, type QueryOptions } from './test-support/sql.ts';

/** `s` is seconds. */
const timed = (delay: number) =>
  `k INT, v INT, s INT, ts AS TO_TIMESTAMP_LTZ(s, 0), WATERMARK FOR ts AS ts - INTERVAL '${delay}' SECOND`;
const columns = timed(3);
const tables = { l: { columns }, r: { columns } };

/** As far out of order as the watermark allows. */
const rowsUpTo = (disorder: number) =>
  fc.array(fc.tuple(cell(1), cell(2), fc.nat(2), fc.nat(disorder)), { maxLength: 14, size: 'max' }).map((steps) => {
    let now = 10;
    return steps.map(([k, v, step, behind]): Cells => [k, v, (now += step) - behind]);
  });
const running = fc.oneof(
  { weight: 12, arbitrary: fc.record({ order: arrivalOrder, parallelism: fc.constantFrom(1, 3) }) },
  fc.record({ order: arrivalOrder, interruptionAfter: interruptions }),
);
const over = (l: Cells[], r: Cells[], options: QueryOptions) => ({
  tables: { l: { columns, rows: l }, r: { columns, rows: r } },
  ...options,
});

const RESTS: Record<string, (l: Cells, r: Cells) => boolean> = {
  'l.k = r.k': (l, r) => equal(l[0], r[0]),
  'l.k = r.k AND l.v < r.v': (l, r) => equal(l[0], r[0]) && below(l[1], r[1]),
  'l.v > 0': (l) => below(0, l[1]),
};
const rest = fc.constantFrom(...Object.keys(RESTS));

describe('an interval join', () => {
  const BOUNDS: Record<string, (after: number) => boolean> = {
    "r.ts BETWEEN l.ts - INTERVAL '2' SECOND AND l.ts + INTERVAL '3' SECOND": (after) => after >= -2 && after <= 3,
    "l.ts > r.ts AND l.ts - INTERVAL '4' SECOND < r.ts": (after) => after < 0 && after > -4,
    "r.ts - INTERVAL '1' SECOND >= INTERVAL '1' SECOND + l.ts AND r.ts <= TIMESTAMPADD(SECOND, 5, l.ts)": (after) =>
      after >= 2 && after <= 5,
    'l.ts = r.ts': (after) => after === 0,
  };
  const bounds = fc.constantFrom(...Object.keys(BOUNDS));

  test('gives the rows of the plain model, and takes none back', () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...OUTER_TYPES),
        bounds,
        rest,
        rowsUpTo(3),
        rowsUpTo(3),
        running,
        async (type, within, on, l, r, options) => {
          const result = await query(joinQuery(type, ['k', 'v', 's'], `${on} AND ${within}`), over(l, r, options));
          expect(result.plan).toContain('IntervalJoin');
          expect(result.isUpdating).toBe(false);
          expect(result.rows).toEqual(
            joinOf(type, 3, l, r, (l, r) => RESTS[on](l, r) && BOUNDS[within](r[2]! - l[2]!)),
          );
        },
      ),
      { numRuns: 50 },
    ));

  test('makes no row late for a window that follows, on the time of either side', () =>
    fc.assert(
      fc.asyncProperty(fc.constantFrom(0, 1), bounds, rowsUpTo(3), rowsUpTo(3), async (side, within, l, r) => {
        const [table, views] = ['lr'[side], { pairs: '' }];
        views.pairs = `SELECT ${table}.s, ${table}.ts FROM l JOIN r ON ${within}`;
        const sql =
          "SELECT MIN(s), COUNT(*) FROM TUMBLE(TABLE pairs, DESCRIPTOR(ts), INTERVAL '1' SECOND) GROUP BY window_start, window_end";
        const { rows, dropped } = await query(sql, over(l, r, { views }));
        const times = joinOf('INNER', 3, l, r, (l, r) => BOUNDS[within](r[2]! - l[2]!)).map(
          (pair) => pair[3 * side + 2],
        );
        expect(rows).toEqual(sorted([...new Set(times)].map((s) => [s, times.filter((each) => each === s).length])));
        expect(dropped).toEqual([]);
      }),
      { numRuns: 20 },
    ));

  test('drops a late row under its column names, and frees what is out of reach', async () => {
    const { t, send } = await stepped(joinQuery('LEFT', ['s'], 'l.k = r.k AND l.ts = r.ts'), { tables });
    await send('l', ['+I', 1, 0, 10], ['+I', null, 0, 100]);
    expect(await send('r', ['+I', null, 0, 100])).toEqual([['+I', 10, null]]);
    await send('r', ['+I', 1, 0, 10]);
    expect(t.dropped.all()).toMatchObject([{ record: { k: 1, s: 10 } }]);
    expect(await t.state.size()).toBe(0);
  });

  test('goes by the clock in processing time', async () => {
    const table = { columns: 'k INT, v INT, now AS PROCTIME()' };
    const sql = joinQuery('LEFT', ['v'], "l.k = r.k AND r.now BETWEEN l.now AND l.now + INTERVAL '5' SECOND");
    const { t, send } = await stepped(sql, { tables: { l: table, r: table } });
    await send('l', ['+I', 1, 10], ['+I', 2, 11]);
    await t.advanceClock('4s');
    await t.restore(await t.snapshot(), { parallelism: 2 });
    expect(await send('r', ['+I', 1, 20])).toEqual([['+I', 10, 20]]);
    await t.advanceClock('2s');
    expect(await send('r', ['+I', 2, 21])).toEqual([['+I', 11, null]]);
    await t.advanceClock('12s');
    expect(await t.state.size()).toBe(0);
    await send('l', ['+I', 3, 12]);
    await t.end();
    expect(t.output.take()).toEqual([['+I', 12, null]]);
  });

  test.each([
    ['one bound', 'l.ts < r.ts', tables],
    ['bounds with no time between them', 'l.ts < r.ts AND r.ts < l.ts', tables],
    ['an updating input', 'l.ts = r.ts', { ...tables, r: { columns, changes: [] } }],
  ])('is a regular one with %s', (_, on, tables) =>
    expect(compile(joinQuery('INNER', ['v'], on), { tables }).plan).toContain('RegularJoin'),
  );
});

describe('a window join', () => {
  const WINDOWS: Record<string, (s: number) => number[]> = {
    "TUMBLE(TABLE ?, DESCRIPTOR(ts), INTERVAL '4' SECOND)": (s) => [s - (s % 4)],
    "HOP(TABLE ?, DESCRIPTOR(ts), INTERVAL '2' SECOND, INTERVAL '4' SECOND)": (s) => [s - (s % 2), s - (s % 2) - 2],
  };
  const sameWindow = 'l.window_start = r.window_start AND r.window_end = l.window_end';
  const windowed = (call: string) =>
    ['l', 'r'].map((name) => `(SELECT * FROM TABLE(${call.replace('?', name)})) ${name}`);
  const [tumble] = Object.keys(WINDOWS);

  test('gives the rows of the plain model, and takes none back', () =>
    fc.assert(
      fc.asyncProperty(
        ...([
          fc.constantFrom(...ALL_TYPES),
          fc.constantFrom(...Object.keys(WINDOWS)),
          rest,
          rowsUpTo(3),
          rowsUpTo(3),
          running,
        ] as const),
        fc.constantFrom('UTC', 'Asia/Tokyo'),
        async (type, call, on, l, r, options, timeZone) => {
          const sql = joinQuery(type, ['k', 'v', 's'], `${on} AND ${sameWindow}`, ...windowed(call));
          const result = await query(sql, over(l, r, { ...options, settings: { timeZone } }));
          const [lefts, rights] = [l, r].map((rows) =>
            rows.flatMap((row) => WINDOWS[call](row[2]!).map((start) => [...row, start])),
          );
          expect(result.plan).toContain('WindowJoin');
          expect(result.isUpdating).toBe(false);
          expect(result.rows).toEqual(joinOf(type, 3, lefts, rights, (l, r) => RESTS[on](l, r) && l[3] === r[3]));
        },
      ),
      { numRuns: 50 },
    ));

  test.each([
    ['l', false, [[1], [1]]],
    ['r', true, [[2]]],
  ])('may be followed by an aggregate for each window of %s', async (side, isUpdating, rows) => {
    const pairs = joinQuery('LEFT', ['v'], sameWindow, ...windowed(tumble)).replace('l.v, r.v', 'COUNT(*)');
    const sql = `${pairs} GROUP BY ${side}.window_start, ${side}.window_end`;
    const lefts = [0, 10].map((s) => [1, 0, s]);
    expect(await query(sql, over(lefts, [], {}))).toMatchObject({ isUpdating, rows });
  });

  test('gives a window when both inputs have passed it, and frees it', async () => {
    const { t, send } = await stepped(joinQuery('INNER', ['v'], `l.k = r.k AND ${sameWindow}`, ...windowed(tumble)), {
      tables,
    });
    await send('l', ['+I', 1, 10, 0], ['+I', null, 0, 7]);
    expect(await send('r', ['+I', 1, 20, 3], ['+I', 2, 21, 3], ['+I', null, 0, 6])).toEqual([]);
    expect(await send('r', ['+I', null, 0, 7])).toEqual([['+I', 10, 20]]);
    expect(await t.state.size()).toBe(0);
  });
});

describe('a temporal join', () => {
  const keyed = `${columns}, PRIMARY KEY (k) NOT ENFORCED`;
  const views = {
    latest:
      'SELECT k, v, s, ts FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts DESC) AS n FROM r) WHERE n = 1',
    some: 'SELECT * FROM r WHERE v > 0',
  };
  const asOf = (type: 'INNER' | 'LEFT', on = 'l.k = r.k', table = 'r', time = 'l.ts') =>
    joinQuery(type, ['k', 'v', 's'], on, 'l', `${table} FOR SYSTEM_TIME AS OF ${time} AS r`);

  test('gives each row the version of its time, from a table or a view, in whatever order they come', () =>
    fc.assert(
      fc.asyncProperty(
        ...([
          fc.constantFrom('INNER', 'LEFT'),
          fc.constantFrom('r', 'latest'),
          fc.constantFrom(...Object.keys(RESTS).slice(0, 2)),
        ] as const),
        ...([rowsUpTo(3), rowsUpTo(3), running] as const),
        async (type, table, on, l, given, options) => {
          const r = given.filter(([k]) => k !== null);
          const tables = { l: { columns, rows: l }, r: { columns: table === 'r' ? keyed : columns, rows: r } };
          const { rows, isUpdating } = await query(asOf(type, on, table), { tables, views, ...options });
          const byTime = r.toSorted((a, b) => a[2]! - b[2]!);
          const versionFor = (l: Cells) => byTime.findLast((r) => r[0] === l[0] && r[2]! <= l[2]!);
          expect(isUpdating).toBe(false);
          expect(rows).toEqual(joinOf(type, 3, l, r, (l, r) => r === versionFor(l) && RESTS[on](l, r)));
        },
      ),
      { numRuns: 40 },
    ));

  test('follows the updates and deletes of a changelog', async () => {
    const changes: Change[] = [
      ['+I', 1, 20, 10],
      ['-U', 1, 20, 10],
      ['+U', 1, 21, 12],
      ['-D', 1, 21, 14],
    ];
    const rows = [9, 11, 12, 14].map((s) => [1, 0, s]);
    const sql = 'SELECT l.s, r.v FROM l LEFT JOIN r FOR SYSTEM_TIME AS OF l.ts ON l.k = r.k';
    const result = await query(sql, { tables: { l: { columns, rows }, r: { columns: keyed, changes } } });
    expect(result.rows).toEqual(
      sorted([
        [9, null],
        [11, 20],
        [12, 21],
        [14, null],
      ]),
    );
  });

  test('joins a late row if its version is still known, and else drops it', async () => {
    const { t, send } = await stepped(asOf('INNER'), { tables: { l: { columns }, r: { columns: keyed } } });
    await send('r', ['+I', 1, 20, 10], ['+I', 1, 21, 20], ['+I', 2, 0, 100]);
    await send('l', ['+I', 3, 0, 100]);
    expect(await send('l', ['+I', 1, 0, 25], ['+I', 1, 0, 15])).toEqual([['+I', 1, 0, 25, 1, 21, 20]]);
    expect(t.dropped.all()).toMatchObject([{ record: { s: 15 } }]);
  });

  test('takes back with a left row what that row was given', async () => {
    const { t, send } = await stepped(asOf('INNER'), {
      tables: { l: { columns, changes: [] }, r: { columns: keyed } },
    });
    await send('r', ['+I', 1, 20, 10], ['+I', 1, 21, 20], ['+I', 2, 0, 100]);
    await send('l', ['+I', 1, 0, 15], ['+I', 1, 1, 25], ['-U', 1, 1, 25], ['+U', 1, 2, 26], ['+I', 3, 0, 100]);
    expect(await send('l', ['-D', 1, 0, 15])).toEqual([['-D', 1, 0, 15, 1, 20, 10]]);
    expect(fold(t.output.all())).toEqual([[1, 2, 26, 1, 21, 20]]);
  });

  test('in processing time gives the latest version', async () => {
    const l = { columns: 'k INT, now AS PROCTIME()' };
    const r = { columns: 'k INT, v INT, PRIMARY KEY (k) NOT ENFORCED', changes: [] };
    const { send } = await stepped('SELECT r.v FROM l LEFT JOIN r FOR SYSTEM_TIME AS OF l.now ON l.k = r.k', {
      tables: { l, r },
    });
    await send('r', ['+I', 1, 20], ['-U', 1, 20], ['+U', 1, 21]);
    expect(await send('l', ['+I', 1])).toEqual([['+I', 21]]);
    await send('r', ['-D', 1, 21]);
    expect(await send('l', ['+I', 1])).toEqual([['+I', null]]);
  });

  test('in processing time waits for all of a table that ends', async () => {
    const r = { columns: 'k INT, v INT, PRIMARY KEY (k) NOT ENFORCED', isUnbounded: false };
    const sql = 'SELECT r.v FROM l LEFT JOIN r FOR SYSTEM_TIME AS OF PROCTIME() ON l.k = r.k';
    const { t, send, end } = await stepped(sql, { tables: { l: { columns: 'k INT' }, r } });
    await send('l', ['+I', 1], ['+I', 1], ['+I', 2]);
    await t.restore(await t.snapshot(), { parallelism: 2 });
    expect(await send('r', ['+I', 1, 20], ['+I', 1, 21])).toEqual([]);
    await end('r');
    expect(fold(t.output.take())).toEqual([[21], [21], [null]]);
    expect(await send('l', ['+I', 1])).toEqual([['+I', 21]]);
  });

  test.each([
    [asOf('INNER'), columns, 'needs a table with a PRIMARY KEY'],
    [asOf('INNER'), 'k INT, v INT, s INT, PRIMARY KEY (k) NOT ENFORCED', 'needs a table with a WATERMARK'],
    [asOf('INNER', 'l.v = r.v'), keyed, 'must compare the whole key of the table with =. That is k'],
    [asOf('INNER', undefined, 'r', "l.ts + INTERVAL '1' DAY"), keyed, 'needs a time attribute of the left table'],
    [asOf('INNER', undefined, '`some`'), keyed, 'whose WHERE leaves some versions of a key out'],
    [asOf('FULL' as never), keyed, 'can only be an INNER or a LEFT join'],
  ])('refuses %s over (%s)', (sql, right, message) =>
    expect(() => compile(sql, { tables: { l: { columns }, r: { columns: right } }, views })).toThrow(message),
  );
});
