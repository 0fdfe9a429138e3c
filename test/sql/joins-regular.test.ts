import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sorted } from '../test-support/jobs.ts';
import { ALL_TYPES, arrivalOrder, below, cell, type Cells, equal, interruptions } from './test-support/joins.ts';
import { joinOf, joinQuery, stepped, tableOf } from './test-support/joins.ts';
import { type Change, compile, fold, query, type QueryOptions } from './test-support/sql.ts';

const columns = 'k INT, v INT';
const inserts = { l: { columns }, r: { columns } };
const changelogs = { l: { columns, changes: [] }, r: { columns, changes: [] } };

const CONDITIONS: Record<string, (l: Cells, r: Cells) => boolean> = {
  'l.k = r.k': (l, r) => equal(l[0], r[0]),
  'l.k IS NOT DISTINCT FROM r.k': (l, r) => l[0] === r[0],
  'r.k = l.k AND l.v = r.v': (l, r) => equal(l[0], r[0]) && equal(l[1], r[1]),
  'l.k = r.k AND l.v < r.v': (l, r) => equal(l[0], r[0]) && below(l[1], r[1]),
  'l.k + 1 = r.k AND l.v > 0 AND r.v < 2': ([k, v], r) =>
    equal(k === null ? k : k + 1, r[0]) && below(0, v) && below(r[1], 2),
  'l.k = r.k OR l.v < r.v': (l, r) => equal(l[0], r[0]) || below(l[1], r[1]),
};

const smallTable = tableOf(fc.tuple(cell(2), cell(2)), 12);
const cases = fc.record({
  type: fc.constantFrom(...ALL_TYPES),
  on: fc.constantFrom(...Object.keys(CONDITIONS)),
  width: fc.constantFrom(1, 2),
  l: smallTable,
  r: smallTable,
  order: arrivalOrder,
});

async function check(
  { type, on, width, l, r, order }: typeof cases extends fc.Arbitrary<infer C> ? C : never,
  options: QueryOptions,
) {
  const tables = { l: { columns, ...l.input }, r: { columns, ...r.input } };
  const { rows } = await query(joinQuery(type, ['k', 'v'].slice(0, width), on), { tables, order, ...options });
  expect(rows).toEqual(joinOf(type, width, l.final, r.final, CONDITIONS[on]));
}

describe('a regular join gives the rows of the plain model', () => {
  test('for any type, condition and order of changes', () =>
    fc.assert(
      fc.asyncProperty(
        cases,
        fc.constantFrom(1, 1, 3),
        fc.constantFrom(0, 86_400_000),
        (given, parallelism, stateTtl) => check(given, { parallelism, settings: { stateTtl } }),
      ),
      { numRuns: 150 },
    ));

  test('through crashes, rescales and changes of backend', () =>
    fc.assert(
      fc.asyncProperty(cases, interruptions, (given, interruptionAfter) => check(given, { interruptionAfter })),
      { numRuns: 8 },
    ));

  test.each(ALL_TYPES)('when one input ends early (%s)', (type) =>
    fc.assert(
      fc.asyncProperty(cases, fc.nat(6), fc.boolean(), async ({ on, l, r }, before, isLeftFirst) => {
        const tables = { l: { columns, ...l.input }, r: { columns, ...r.input } };
        const { t, send, end } = await stepped(joinQuery(type, ['k', 'v'], on), { tables });
        const changesOf = ({ input }: typeof l) => input.changes ?? input.rows.map((row): Change => ['+I', ...row]);
        const [short, long] = isLeftFirst ? (['l', 'r'] as const) : (['r', 'l'] as const);
        await send(long, ...changesOf({ l, r }[long]).slice(0, before));
        await send(short, ...changesOf({ l, r }[short]));
        await end(short);
        await send(long, ...changesOf({ l, r }[long]).slice(before));
        expect(fold(t.output.all())).toEqual(joinOf(type, 2, l.final, r.final, CONDITIONS[on]));
      }),
      { numRuns: 8 },
    ),
  );

  test.each(['heap', 'disk'] as const)('for a key with many rows, which come and go (%s)', async (stateBackend) => {
    const many = Array.from({ length: 1500 }, (_, i) => [0, i % 700]);
    const kept = many.filter(([, v]) => v % 9 === 0);
    const gone = many.filter((row) => !kept.includes(row));
    const changes = [...many.map((row) => ['+I', ...row]), ...gone.map((row) => ['-D', ...row])] as Change[];
    const rows = [650, 100, 3, 699].map((v) => [0, v]);
    const order = [...Array(900).fill('l'), 'r', ...Array(1500).fill('l'), 'r', ...Array(500).fill('l')];
    const on = 'l.k = r.k AND l.v < r.v';
    const tables = { l: { columns, changes }, r: { columns, rows } };
    const result = await query(joinQuery('FULL', ['k', 'v'], on), { tables, order, stateBackend });
    expect(result.rows).toEqual(joinOf('FULL', 2, kept, rows, CONDITIONS[on]));
  });

  test('for NOT IN, where a NULL on either side makes the answer unknown', () =>
    fc.assert(
      fc.asyncProperty(cases, fc.boolean(), async ({ l, r, order }, isCorrelated) => {
        const tables = { l: { columns, ...l.input }, r: { columns, ...r.input } };
        const sql = `SELECT k, v FROM l WHERE v NOT IN (SELECT v FROM r ${isCorrelated ? 'WHERE r.k = l.k' : ''})`;
        const mayEqual = (l: Cells, r: Cells) =>
          (!isCorrelated || equal(l[0], r[0])) && (l[1] === null || r[1] === null || l[1] === r[1]);
        const { rows, plan } = await query(sql, { tables, order, parallelism: 2 });
        expect(rows).toEqual(joinOf('ANTI', 2, l.final, r.final, mayEqual));
        expect(plan).toContain('key=[v = v');
      }),
      { numRuns: 30 },
    ));
});

describe('a regular join', () => {
  test('matches no NULL key with another, and keeps the left row', async () => {
    const l = { columns: 'k INT', rows: [[1], [null]] };
    const r = {
      columns: 'k INT, v STRING',
      rows: [
        [1, 'x'],
        [null, 'y'],
      ],
    };
    const { rows } = await query('SELECT l.k, r.v FROM l LEFT JOIN r ON l.k = r.k', { tables: { l, r } });
    expect(rows).toEqual([
      [1, 'x'],
      [null, null],
    ]);
  });

  test('takes a row with NULLs back before it gives the pair, and the other way round', async () => {
    const { send } = await stepped('SELECT l.v, r.v FROM l LEFT JOIN r ON l.k = r.k', { tables: changelogs });
    expect(await send('l', ['+I', 1, 10])).toEqual([['+I', 10, null]]);
    expect(await send('r', ['+I', 1, 20])).toEqual([
      ['-D', 10, null],
      ['+I', 10, 20],
    ]);
    expect(await send('r', ['-D', 1, 20])).toEqual([
      ['-D', 10, 20],
      ['+I', 10, null],
    ]);
  });

  test('holds nothing for rows that can have no partner, or have been taken back', async () => {
    const sql = joinQuery('FULL', ['v'], 'l.k = r.k AND l.v >= 0');
    const { t, send } = await stepped(sql, { tables: changelogs });
    const rows = Array.from({ length: 200 }, (_, v) => [v % 2, v]);
    await send('l', ['+I', null, 1], ['+I', 1, -1], ...rows.map((row): Change => ['+I', ...row]));
    await send('r', ['+I', null, 1], ['+I', 1, 1], ['-D', 1, 1]);
    await send('l', ...rows.map((row): Change => ['-D', ...row]));
    expect(await t.state.size()).toBe(0);
  });

  test('stores no more rows of one input once the other has ended, also after a restore', async () => {
    const { t, send, end } = await stepped(joinQuery('INNER', ['v'], 'l.k = r.k'), { tables: inserts });
    await send('r', ['+I', 1, 20]);
    await end('r');
    expect(await send('l', ['+I', 1, 10], ['+I', 2, 11])).toEqual([['+I', 10, 20]]);
    await t.restore(await t.snapshot(), { parallelism: 2 });
    expect(await send('l', ['+I', 1, 12], ['+I', 3, 13])).toEqual([['+I', 12, 20]]);
    expect(await t.state.size()).toBe(1);
  });

  test.each([
    'VALUES (2)',
    'SELECT CAST(COUNT(*) + 2 AS INT) FROM (VALUES (1)) AS v (n) WHERE n > RAND() + 1',
    'SELECT n FROM (VALUES (3), (2)) AS v (n) ORDER BY n LIMIT 1',
  ])('is restored after its other input, %s, has ended', async (right) => {
    const l = { columns, rows: [1, 2, 3, 4, 5, 6].map((v) => [2, v]) };
    const { rows } = await query(`SELECT v FROM l JOIN (${right}) AS r (k) ON l.k = r.k`, {
      tables: { l },
      interruptionAfter: (index) => ({ crashes: index === 3, options: { parallelism: 1 + (index % 3) } }),
    });
    expect(rows).toEqual(l.rows.map(([, v]) => [v]));
  });

  test('stops if an input that had ended has more rows after a restore', async () => {
    const sql = joinQuery('INNER', ['v'], 'l.k = r.k');
    const first = await stepped(sql, { tables: inserts });
    await first.end('r');
    await first.send('l', ['+I', 1, 10]);
    // The input that is still open now feeds the right.
    const second = await stepped(sql, { tables: { r: inserts.r, l: inserts.l } });
    await second.t.restore(await first.t.snapshot());
    await expect(second.send('r', ['+I', 1, 20])).rejects.toThrow('The right input of this join had ended');
  });

  test('refuses a condition that may change its answer, if rows can be taken back', () => {
    const sql = joinQuery('LEFT', ['v'], 'l.k = r.k AND l.v + RAND() > r.v');
    expect(() => compile(sql, { tables: changelogs })).toThrow('may give another answer each time');
    expect(compile(sql, { tables: inserts }).plan).toContain('RegularJoin');
  });

  test('says in its plan that its state only grows, unless an input ends or state expires', () => {
    const sql = joinQuery('INNER', ['v'], 'l.k = r.k');
    const endless = { columns, isUnbounded: true };
    const grows = (options: QueryOptions) => compile(sql, options).plan.includes('only grows');
    expect(grows({ tables: { l: endless, r: endless } })).toBe(true);
    expect(grows({ tables: { l: endless, r: { columns } } })).toBe(false);
    expect(grows({ tables: { l: endless, r: endless }, settings: { stateTtl: 1000 } })).toBe(false);
  });

  test.each([
    ['SELECT l.id, r.v FROM l LEFT JOIN r ON l.id = r.id', [['id']]],
    ['SELECT r.id, l.v FROM l JOIN r ON l.id = r.id', [['id']]],
    ['SELECT id FROM l WHERE id IN (SELECT v FROM r)', [['id']]],
    ['SELECT r.id, l.v FROM l LEFT JOIN r ON l.id = r.id', []],
    ['SELECT l.id, r.id AS other FROM l FULL JOIN r ON l.id = r.id', []],
    // A change of v sends the two halves of an update to different subtasks.
    ['SELECT l.id, r.v FROM l JOIN r ON l.v = r.id', []],
  ])('knows the unique keys of %s', (sql, expected) => {
    const table = { columns: 'id INT, v INT, PRIMARY KEY (id) NOT ENFORCED', changes: [] };
    const { root, uniqueKeys } = compile(sql, { tables: { l: table, r: table } });
    expect(uniqueKeys.map((key) => key.map((id) => root.fields.find((field) => field.id === id)!.name))).toEqual(
      expected,
    );
  });
});

describe('with a time to live', () => {
  const settings = { stateTtl: 10_000 };

  test('each row of a key expires by itself, and all state is freed', async () => {
    const { t, send } = await stepped(joinQuery('INNER', ['v'], 'l.k = r.k'), { tables: inserts, settings });
    const hundredFrom = (first: number) => Array.from({ length: 100 }, (_, i) => first + i);
    await send('l', ...hundredFrom(0).map((v): Change => ['+I', 1, v]));
    await t.advanceClock('6s');
    await send('l', ...hundredFrom(100).map((v): Change => ['+I', 1, v]));
    await t.restore(await t.snapshot(), { parallelism: 2 });
    for (const wait of ['4s', '5s'] as const) {
      await t.advanceClock(wait);
      expect(fold(await send('r', ['+I', 1, 0]))).toEqual(sorted(hundredFrom(100).map((v) => [v, 0])));
    }
    await t.advanceClock('13s');
    expect(await t.state.size()).toBe(0);
  });

  test('a hint gives each side its own', async () => {
    const sql = "SELECT /*+ STATE_TTL('l' = '1s', 'r' = '1h') */ l.v, r.v FROM l JOIN r ON l.k = r.k";
    const { t, send } = await stepped(sql, { tables: inserts, settings });
    await send('l', ['+I', 1, 10]);
    await send('r', ['+I', 2, 20]);
    await t.advanceClock('2s');
    expect(await send('r', ['+I', 1, 21])).toEqual([]);
    await t.advanceClock('30m');
    expect(await send('l', ['+I', 2, 11])).toEqual([['+I', 11, 20]]);
  });

  test('nothing is taken back that was not given', () =>
    fc.assert(
      fc.asyncProperty(cases, fc.infiniteStream(fc.nat(4000)), async ({ type, on, l, r, order }, waits) => {
        const { t, send } = await stepped(joinQuery(type, ['k', 'v'], on), { tables: changelogs, settings });
        const [lefts, rights] = [l, r].map(({ input }) => [
          ...(input.changes ?? input.rows.map((row): Change => ['+I', ...row])),
        ]);
        for (const table of order) {
          await send(table, ...(table === 'l' ? lefts : rights).splice(0, 1));
          await t.advanceClock(waits.next().value);
        }
        expect(() => fold(t.output.all())).not.toThrow();
        await t.advanceClock('13s');
        expect(await t.state.size()).toBe(0);
      }),
      { numRuns: 25 },
    ));
});
