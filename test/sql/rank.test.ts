import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sorted } from '../test-support/jobs.ts';
import { by, changelog, choices, inTurn, type Item, items, placed, PLAIN, rowOf } from './test-support/ordering.ts';
import { timed } from './test-support/ordering.ts';
import { stepped, ways } from './test-support/running.ts';
import { type Change, compile, query } from './test-support/sql.ts';

const top = (columns: string, window: string, condition: string, from = 't', numbering = 'ROW_NUMBER') =>
  `SELECT ${columns} FROM (SELECT *, ${numbering}() OVER (${window}) AS n FROM ${from}) WHERE ${condition}`;

describe('top-N', () => {
  const shapes = fc.record({
    numbering: fc.constantFrom('ROW_NUMBER', 'RANK', 'DENSE_RANK'),
    range: fc.constantFrom([1, 1], [1, 1], [1, 2], [1, 4], [1, 9], [2, 2], [2, 3]),
    descending: fc.boolean(),
    nullsFirst: fc.boolean(),
    isPartitioned: fc.boolean(),
    isNumbered: fc.boolean(),
    isUpdating: fc.boolean(),
  });

  test('agrees with a model, through changes, restores and rescales', () =>
    fc.assert(
      fc.asyncProperty(shapes, items, choices, ways, async (shape, all, picks, way) => {
        const { numbering, range, descending, nullsFirst, isPartitioned, isNumbered, isUpdating } = shape;
        const { left, changes } = changelog(all, isUpdating ? picks : [0]);
        const order = `ORDER BY v ${descending ? 'DESC' : 'ASC'} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;
        const window = `${isPartitioned ? 'PARTITION BY k' : ''} ${order}`;
        // Without the id, rows are duplicates, and it does not matter which of them wins.
        const columns = `${isPartitioned ? 'k' : '0'}, v, ${isNumbered ? 'n' : '0'}`;
        const sql = top(columns, window, `n BETWEEN ${range[0]} AND ${range[1]}`, 't', numbering);
        const t = { columns: PLAIN, isUnbounded: true, ...(isUpdating ? { changes } : { rows: all.map(rowOf) }) };
        const expected = placed(left, by('v', shape), isPartitioned)
          .filter((place) => place[numbering] >= range[0] && place[numbering] <= range[1])
          .map((place) => [isPartitioned ? place.item.k : 0, place.item.v, isNumbered ? place[numbering] : 0]);
        const { rows, plan } = await query(sql, { tables: { t }, ...way });
        expect(plan).toContain('Rank(');
        expect(rows).toEqual(sorted(expected));
      }),
      { numRuns: 90 },
    ));

  test.each([
    ['heap', 3],
    ['disk', 300],
  ] as const)('keeps many pages of rows with ties on the %s backend, for a top %i', async (stateBackend, size) => {
    const all = Array.from({ length: 1500 }, (_, id): Item => ({ id, k: 0, v: (id * 7919) % 5, t: 0 }));
    const gone = all.filter(({ v, id }) => v! < 2 || (v === 2 && id > 10) || v === 4);
    const changes = [...all.map((item) => ['+I', ...rowOf(item)]), ...gone.map((item) => ['-D', ...rowOf(item)])];
    const tables = { t: { columns: PLAIN, changes: changes as Change[] } };
    const { rows } = await query(top('v, n', 'ORDER BY v', `n <= ${size}`), { tables, stateBackend });
    expect(rows).toEqual(sorted(Array.from({ length: size }, (_, at) => [at < 2 ? 2 : 3, at + 1])));
  });

  test.each([20, 6000])(
    'is right for %i keys, whether or not the step before the exchange has room for them',
    async (keys) => {
      const rows = Array.from({ length: 18_000 }, (_, i) => [i % keys, (i * 7919) % 18_013]);
      const best = new Map<number, number>();
      for (const [k, v] of rows) best.set(k, Math.max(best.get(k) ?? 0, v));
      const tables = { t: { columns: 'k INT, v INT', rows } };
      const result = await query(top('k, v', 'PARTITION BY k ORDER BY v DESC', 'n = 1'), {
        tables,
        splits: 2,
        parallelism: 2,
      });
      expect(result.rows).toEqual(sorted([...best]));
    },
  );

  test('never brings back a row that was deleted outside the top', async () => {
    const table = { columns: 'name STRING, score INT', changes: [] };
    const { push } = await stepped(top('name, n', 'ORDER BY score DESC', 'n <= 2'), table);
    await push(['+I', 'a', 10], ['+I', 'b', 20], ['+I', 'c', 30]);
    expect(await push(['-D', 'a', 10])).toEqual([]);
    expect(await push(['-D', 'c', 30])).toEqual([
      ['-U', 'c', 1],
      ['+U', 'b', 1],
      ['-D', 'b', 2],
    ]);
    expect(await push(['+I', 'd', 5])).toEqual([['+I', 'd', 2]]);
  });

  test('without the number emits only rows that enter and leave, and a tie goes to the earlier', async () => {
    const { push } = await stepped(top('id', 'ORDER BY v DESC', 'n <= 2'), { columns: 'id INT, v INT' });
    await push(['+I', 1, 10], ['+I', 2, 10]);
    expect(await push(['+I', 3, 10])).toEqual([]);
    expect(await push(['+I', 4, 11])).toEqual([
      ['-D', 2],
      ['+I', 4],
    ]);
  });

  test.each([1, 3, 9])('of %i folds the changes of a batch', async (size) => {
    const tables = { t: { columns: 'v INT', rows: Array.from({ length: 4000 }, (_, v) => [v]) } };
    const { changes, rows } = await query(top('v', 'ORDER BY v DESC', `n <= ${size}`), {
      tables,
      bufferTimeout: 'never',
    });
    expect(rows.flat()).toEqual(Array.from({ length: size }, (_, i) => 4000 - size + i));
    expect(changes.length).toBeLessThan(4000);
  });

  test.each([1, 2, 9])('of %i forgets a key after its time to live', async (size) => {
    const sql = top('v', 'PARTITION BY k ORDER BY v DESC', `n <= ${size}`);
    const { push, advanceClock } = await stepped(sql, { columns: 'k INT, v INT' }, { settings: { stateTtl: 1000 } });
    await push(['+I', 1, 8]);
    await advanceClock(600);
    await push(...Array.from({ length: size }, (): Change => ['+I', 1, 9]));
    await advanceClock(600);
    expect(await push(['+I', 1, 1])).toEqual([]);
    await advanceClock(600);
    expect(await push(['+I', 1, 2])).toEqual([['+I', 2]]);
  });

  test.each([
    ['n < 3', 'ROW_NUMBER 1 to 2'],
    ['3 >= n AND n > 1', 'ROW_NUMBER 2 to 3'],
    ['n <= 2.5', 'ROW_NUMBER 1 to 2'],
    ['CAST(n AS INT) = 4', 'ROW_NUMBER 4 to 4'],
    ['n IN (2, 5)', 'ROW_NUMBER 2 to 5'],
  ])('is recognised in %s', (condition, expected) => {
    expect(compile(top('id', 'ORDER BY v', condition), { tables: { t: { columns: PLAIN } } }).plan).toContain(expected);
  });

  test('applies other conditions after the numbering, and an impossible bound gives nothing', async () => {
    const tables = { t: { columns: 'v INT', rows: [[1], [2], [3], [4]] } };
    expect((await query(top('v, n', 'ORDER BY v', 'n IN (1, 2, 4) AND v > 1'), { tables })).rows).toEqual([
      [2, 2],
      [4, 4],
    ]);
    expect((await query(top('v, n', 'ORDER BY v', 'n < 1'), { tables })).rows).toEqual([]);
  });

  test('knows its key', () => {
    const keyOf = (sql: string) => {
      const { uniqueKeys, root } = compile(sql, { tables: { t: { columns: PLAIN } } });
      return uniqueKeys.map((key) => key.map((id) => root.fields.find((field) => field.id === id)!.name));
    };
    expect(keyOf(top('*', 'PARTITION BY k ORDER BY v', 'n <= 3'))).toEqual([['k', 'n']]);
    expect(keyOf(top('*', 'PARTITION BY k ORDER BY v', 'n = 1'))).toEqual([['k']]);
    expect(keyOf(top('*', 'PARTITION BY k ORDER BY v', 'n = 1', 't', 'RANK'))).toEqual([]);
  });
});

describe('deduplication', () => {
  test.each(['ts ASC', 'ts DESC', 'pt ASC', 'pt DESC'])('by %s agrees with a model', (order) =>
    fc.assert(
      fc.asyncProperty(items, ways, async (all, way) => {
        const tables = { t: { columns: timed(3), rows: all.map(rowOf), isUnbounded: true } };
        const result = await query(top('id, n', `PARTITION BY k ORDER BY ${order}`, 'n = 1'), { tables, ...way });
        const isLast = order.endsWith('DESC');
        const kept = placed(all, by(order.startsWith('ts') ? 't' : 'id')).filter(
          ({ at, partition }) => at === (isLast ? partition.length - 1 : 0),
        );
        expect(result.rows).toEqual(sorted(kept.map(({ item }) => [item.id, 1])));
        expect(result.isUpdating).toBe(isLast);
        expect(result.dropped).toEqual([]);
      }),
      { numRuns: 12 },
    ),
  );

  test('by event time emits the first when the watermark has passed it, and accounts for a late one', async () => {
    const sql = top('id', 'PARTITION BY k ORDER BY ts', 'n = 1');
    const rows = [
      [1, 1, 0, 2000],
      [2, 1, 0, 1000],
      [3, 2, 0, 2001],
      [4, 3, 0, 500],
    ];
    const { push } = await stepped(sql, { columns: timed(1) });
    expect(await push(['+I', ...rows[0]], ['+I', ...rows[1]])).toEqual([]);
    expect(await push(['+I', ...rows[2]])).toEqual([['+I', 2]]);
    const { dropped } = await query(sql, { tables: { t: { columns: timed(1), rows } } });
    expect(dropped).toMatchObject([{ reason: 'late', record: { id: 4, k: 3 } }]);
  });
});

describe('a window', () => {
  const windows = "TABLE(HOP(TABLE t, DESCRIPTOR(ts), INTERVAL '2' SECOND, INTERVAL '4' SECOND))";
  const partition = 'PARTITION BY window_start, window_end, k';

  test.each([
    ['v DESC, id', 2, inTurn(by('v', { descending: true }), by('id'))],
    ['ts', 1, by('t')],
    ['ts DESC', 1, inTurn(by('t', { descending: true }), by('id', { descending: true }))],
  ])('has its top by %s emitted once', (order, size, model) =>
    fc.assert(
      fc.asyncProperty(items, ways, async (all, way) => {
        const tables = { t: { columns: timed(3), rows: all.map(rowOf), isUnbounded: true } };
        const sql = top('SECOND(window_end), id, n', `${partition} ORDER BY ${order}`, `n <= ${size}`, windows);
        const expected = Array.from({ length: 12 }, (_, i) => 2 * (i + 1)).flatMap((end) =>
          placed(
            all.filter(({ t }) => t < 1000 * end && t >= 1000 * (end - 4)),
            model,
          )
            .filter(({ at }) => at < size)
            .map(({ item, at }) => [end, item.id, at + 1]),
        );
        const { rows, isUpdating, dropped } = await query(sql, { tables, ...way });
        expect({ rows, isUpdating, dropped }).toEqual({ rows: sorted(expected), isUpdating: false, dropped: [] });
      }),
      { numRuns: 12 },
    ),
  );

  test('emits when the watermark reaches its end', async () => {
    const { push } = await stepped(top('id', `${partition} ORDER BY v`, 'n = 1', windows), { columns: timed(0) });
    expect(await push(['+I', 1, 0, 5, 0], ['+I', 2, 0, 4, 1998])).toEqual([]);
    expect(await push(['+I', 3, 0, 3, 2000])).toEqual([['+I', 2]]);
  });
});
