import fc from 'fast-check';
import { describe, expect, expectTypeOf, test } from 'vitest';
import { createEnvironment, Decimal, type EnvironmentOptions, tumbling } from '../../src/index.ts';
import {
  aggregateFunction,
  asyncFunction,
  call,
  type Change,
  count,
  createTableEnvironment,
  identifier,
  interval,
  scalarFunction,
  sql,
  tableFunction,
} from '../../src/sql.ts';
import { collectInto, sorted } from '../test-support/jobs.ts';

const ORDERS = [
  { id: 1, customer: 'ann', amount: 5, at: 1000 },
  { id: 2, customer: 'bob', amount: null, at: 2000 },
  { id: 3, customer: 'ann', amount: 7, at: 61_000 },
];

function setUp(options?: EnvironmentOptions) {
  const env = createEnvironment(options);
  const tables = createTableEnvironment(env);
  const stream = env.fromCollection(ORDERS).assignTimestamps(({ at }) => at, { outOfOrderness: 0 });
  const columns = { id: 'INT NOT NULL', customer: 'STRING', amount: 'INT' } as const;
  return { env, tables, orders: tables.fromDataStream(stream, { columns, eventTime: 'ts' }) };
}

describe.each([1, 3])('at parallelism %i', (parallelism) => {
  test('filters, groups and gives the final rows, with their types inferred', async () => {
    const rows = await setUp({ parallelism })
      .orders.filter((o) => o.id.in([1, 2, 3]).and(o.customer.like('%').or(o.amount.isNull())))
      .groupBy('customer')
      .select((o) => ({ customer: o.customer, total: o.amount.times(2).sum(), n: count() }))
      .toArray();
    expectTypeOf(rows).toEqualTypeOf<{ customer: string | null; total: number | null; n: bigint }[]>();
    expect(rows.sort((a, b) => Number(a.n - b.n))).toEqual([
      { customer: 'bob', total: null, n: 1n },
      { customer: 'ann', total: 24, n: 2n },
    ]);
  });

  test('keeps the order of its results', async () => {
    const env = createEnvironment({ parallelism });
    const numbers = createTableEnvironment(env).fromDataStream(
      env.fromSequence(1, 5000).map((n) => ({ n })),
      { columns: { n: 'INT' } },
    );
    const rows = await numbers
      .orderBy((row) => row.n.desc())
      .limit(4000, 1)
      .toArray();
    expect(rows.map(({ n }) => n)).toEqual(Array.from({ length: 4000 }, (_, i) => 4999 - i));
  });

  test('event time goes from a stream through a table window and on to a stream window', async () => {
    const { env, tables, orders } = setUp({ parallelism });
    await tables.executeSql("SET 'table.local-time-zone' = 'UTC'");
    const minutes = await orders
      .tumble('ts', '1m')
      .groupBy('window_start', 'window_end', 'window_time')
      .select((w) => ({ time: w.window_time, n: count().cast('INT') }))
      .toDataStream();
    const found: unknown[] = [];
    minutes
      .keyBy(() => 0)
      .window(tumbling('1m'))
      .reduce((a) => a)
      .sinkTo(collectInto(found));
    await env.execute();
    expect(found).toEqual([
      { time: new Date(59_999), n: 2 },
      { time: new Date(119_999), n: 1 },
    ]);
  });

  test('a changelog of upserts goes in, and a complete one comes out', async () => {
    const env = createEnvironment({ parallelism });
    const changes: Change<object>[] = [
      { op: '+I', row: { id: 1, v: 1 } },
      { op: '+I', row: { id: 2, v: 10 } },
      { op: '+U', row: { id: 1, v: 5 } },
      { op: '-D', row: { id: 2 } },
    ];
    const table = createTableEnvironment(env).fromChangelogStream(env.fromCollection(changes), {
      columns: { id: 'INT', v: 'INT' },
      primaryKey: ['id'],
    });
    await expect(table.toDataStream()).rejects.toThrow('Use toChangelogStream()');
    let total = 0;
    for await (const { op, row } of (await table.select('v').toChangelogStream()).executeAndCollect())
      total += op.startsWith('+') ? row.v! : -row.v!;
    expect(total).toBe(5);
  });
});

test('a result is not held back for long by a source that keeps its thread busy', async () => {
  const env = createEnvironment();
  const numbers = env.fromSequence(1, Number.MAX_SAFE_INTEGER).flatMap((n) => (n <= 500 ? [{ k: n % 2, n }] : []));
  const table = createTableEnvironment(env).fromDataStream(numbers, { columns: { k: 'INT', n: 'INT' } });
  const counts = await table
    .groupBy('k')
    .select((t) => ({ k: t.k, n: count(t.n) }))
    .toChangelogStream();
  const latest = [0, 0];
  for await (const { row } of counts.executeAndCollect()) {
    latest[row.k!] = Number(row.n);
    if (latest[0] + latest[1] === 500) break;
  }
  expect(latest).toEqual([250, 250]);
});

test('joins, set operations and SQL mix', async () => {
  const { tables, orders } = setUp();
  await tables.createTemporaryView(
    'later',
    orders.filter((o) => o.ts.gt(new Date(1500))),
  );
  const later = tables.sqlQuery<{ id: number; ts: Date }>('SELECT id, ts FROM later; -- those after the first');
  const pairs = orders
    .leftJoin(later, (o, l) => l.id.eq(o.id.plus(1)).and(l.ts.between(o.ts, o.ts.plus(interval('10s')))))
    .select((o, l) => ({ id: o.id, next: l.id }));
  const rows = await tables.executeSql(sql`SELECT * FROM ${pairs.unionAll(pairs).distinct()} WHERE id <> ${3}`);
  expect(sorted(rows)).toEqual(
    sorted([
      { id: 1, next: 2 },
      { id: 2, next: null },
    ]),
  );
});

describe('a value in a template stays a value', () => {
  const select = async (query: any) => (await createTableEnvironment(createEnvironment()).executeSql(query))[0];

  test('whatever its text, as a value or as a name', async () => {
    const text = fc.string({
      unit: fc.constantFrom("'", '`', '\\', ';', '--', '/*', '\n', ' OR ', 'é', '"'),
      minLength: 1,
    });
    await fc.assert(
      fc.asyncProperty(text, async (given) => {
        expect(await select(sql`SELECT ${given} AS ${identifier(given)}`)).toEqual({ [given]: given });
      }),
      { numRuns: 30 },
    );
  });

  test('whatever its type', async () => {
    const values = {
      a: -1,
      b: 0.1,
      c: 2n ** 62n,
      d: Decimal.from('1.50'),
      e: new Date(5),
      f: Uint8Array.of(0, 255),
      g: [1, 2],
      h: 1e21,
    };
    const { a, b, c, d, e, f, g, h } = values;
    expect(await select(sql`SELECT 0 -${-a} a, ${b} b, ${c} c, ${d} d, ${e} e, ${f} f, ${g} g, ${h} h`)).toEqual(
      values,
    );
  });

  test('as a list after IN', async () => {
    const found = (list: string[]) =>
      select(sql`SELECT x IN ${list} AS a, x NOT IN ${list} AS b FROM (VALUES 'x''') t (x)`);
    expect(await found(['w', "x'"])).toEqual({ a: true, b: false });
    expect(await found([])).toEqual({ a: false, b: true });
  });

  test('and cannot be put within quotes or a comment', () => {
    expect(() => sql`SELECT '${'x'}'`).toThrow('within quotes or a comment');
    expect(() => sql`SELECT ${1} -- ${'x'}`).toThrow('Value 2');
    expect(() => sql`SELECT ${undefined}`).toThrow('undefined cannot be a value');
  });
});

test('functions of each kind see and give ordinary values', async () => {
  const { tables, orders } = setUp({ parallelism: 2 });
  tables.createFunction(
    'twice',
    scalarFunction({ parameters: ['BIGINT'], returns: 'BIGINT', evaluate: (n) => n * 2n }),
  );
  tables.createFunction(
    'shout',
    asyncFunction({ parameters: ['STRING'], returns: 'STRING', evaluate: async (text) => text.toUpperCase() }),
  );
  tables.createFunction(
    'letters',
    tableFunction({
      parameters: ['STRING'],
      columns: { letter: 'STRING' },
      evaluate: (text) => [...text].map((letter) => ({ letter })),
    }),
  );
  tables.createFunction(
    'product',
    aggregateFunction({
      parameters: ['INT'],
      returns: 'INT',
      create: () => 1,
      add: (all, n) => all * n,
      result: (all) => all,
    }),
  );
  const named = orders.select((o) => ({ name: call('shout', o.customer), amount: o.amount }));
  const rows = await tables.executeSql(
    sql`SELECT letter, product(amount) p, twice(MAX(amount)) t FROM ${named}, LATERAL TABLE(letters(name)) GROUP BY letter ORDER BY letter`,
  );
  expect(rows).toEqual([
    { letter: 'A', p: 35, t: 14n },
    { letter: 'B', p: 1, t: null },
    { letter: 'N', p: 1225, t: 14n },
    { letter: 'O', p: 1, t: null },
  ]);
});

test('two queries of one job may have the same part with state', async () => {
  const { env, orders } = setUp();
  const totals = orders.groupBy('customer').select((o) => ({ total: o.amount.sum() }));
  const outputs: Change<{ total: number | null }>[][] = [[], []];
  for (const output of outputs) (await totals.toChangelogStream()).sinkTo(collectInto(output));
  await env.execute();
  for (const output of outputs) expect(output.map(({ row }) => row.total)).toContain(12);
});

test('mistakes are named', async () => {
  const { tables, orders } = setUp();
  const wrong = scalarFunction({ parameters: ['INT'], returns: 'INT', evaluate: () => 1.5 });
  expect(() => tables.createFunction('abs', wrong)).toThrow('ABS is a built-in function');
  expect(() => scalarFunction({ parameters: [], return: 'INT' } as never)).toThrow("not 'return'");
  expect(() => orders.filter((o) => ((o.id as any) > 1) as never)).toThrow('built with methods');
  expect(() => orders.select((o) => ({ a: o.id.cast('INT) FROM x') }))).toThrow('In the type');
  await expect(orders.select('amuont' as never).toArray()).rejects.toThrow('Did you mean amount?');
  await expect(tables.executeSql("SET 'parallelism.default' = '2'")).rejects.toThrow('Give it to createEnvironment');
  tables.createFunction('wrong', wrong);
  await expect(orders.select((o) => ({ a: call('wrong', o.id) })).toArray()).rejects.toThrow('The result of WRONG');
});
