import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chained } from '../../packages/sql/src/generate/rows.ts';
import type { Connector } from '../../packages/sql/src/tables/connector.ts';
import { OP_NAMES, type Row } from '../../packages/sql/src/values/row.ts';
import type { DataStream } from '../../src/index.ts';
import { partitionedSource, sorted, start } from '../test-support/jobs.ts';
import { type Interruption, runInterrupted, until } from '../test-support/recovery.ts';
import {
  compileScript,
  fileTable,
  folderWith,
  readFile,
  runScript,
  withOptions,
  written,
} from './test-support/scripts.ts';
import type { Change } from './test-support/sql.ts';

const linesOf = (...events: unknown[]) => events.map((event) => JSON.stringify(event)).join('\n');
const KEYED = 'id INT, n INT, PRIMARY KEY (id) NOT ENFORCED';

describe('debezium-json', () => {
  const insert = { op: 'c', before: null, after: { id: 1, n: 5 } };

  test('takes the old row back when the key changes', async () => {
    const text = linesOf(insert, { op: 'u', before: { id: 1, n: 5 }, after: { id: 2, n: 5 } }, null);
    expect((await readFile(text, KEYED, 'debezium-json')).changes).toEqual([
      ['+I', 1, 5],
      ['-D', 1, 5],
      ['+I', 2, 5],
    ]);
    expect((await readFile(text, 'id INT, n INT', 'debezium-json')).changes).toEqual([
      ['+I', 1, 5],
      ['-U', 1, 5],
      ['+U', 2, 5],
    ]);
  });

  test('with a key, needs no old rows and takes duplicates', async () => {
    const [update, removal] = [
      { op: 'u', before: null, after: { id: 1, n: 6 } },
      { op: 'd', before: { id: 1, n: null } },
    ];
    const text = linesOf(insert, insert, update, update, removal, removal);
    const { changes } = await readFile(text, KEYED.replace('n INT', 'n INT NOT NULL'), 'debezium-json');
    expect(changes).toEqual([
      ['+I', 1, 5],
      ['-U', 1, 5],
      ['+U', 1, 6],
      ['-D', 1, 6],
    ]);
    await expect(readFile(text, 'id INT, n INT', 'debezium-json')).rejects.toThrow(
      /REPLICA IDENTITY FULL.*PRIMARY KEY/,
    );
  });

  test('keeps a large value that an update does not repeat', async () => {
    const [old, columns] = [{ id: 1, n: 5, body: 'long' }, 'id INT, n INT, body STRING'];
    const after = { id: 1, n: 6, body: '__debezium_unavailable_value' };
    const read = (before: unknown, key: string) =>
      readFile(linesOf({ op: 'r', after: old }, { op: 'u', before, after }), columns + key, 'debezium-json');
    expect((await read(old, '')).rows).toEqual([[1, 6, 'long']]);
    expect((await read(null, ', PRIMARY KEY (id) NOT ENFORCED')).rows).toEqual([[1, 6, 'long']]);
  });

  test('has metadata, and may come with its schema', async () => {
    const text = linesOf(...Array(2).fill({ schema: {}, payload: { ...insert, source: { table: 'a', ts_ms: 1000 } } }));
    const columns = "id INT, `source.table` STRING METADATA, ts TIMESTAMP(3) METADATA FROM 'source.timestamp'";
    const { rows } = await readFile(text, columns, 'debezium-json', { 'debezium-json.schema-include': true });
    expect(rows).toEqual(Array(2).fill([1, 'a', '1970-01-01 00:00:01']));
    await expect(readFile(text, columns, 'debezium-json')).rejects.toThrow('schema-include');
  });

  test('makes watermarks before rows are sent by key, and a bare deletion needs no time', async () => {
    const folder = folderWith({
      a: linesOf({ op: 'c', after: { id: 1, ts: '2024-03-01 08:00:00' } }, { op: 'd', before: { id: 1 } }),
    });
    const table = fileTable(
      't',
      'id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts, PRIMARY KEY (id) NOT ENFORCED',
      folder,
      'debezium-json',
    );
    const { plan, changes } = await runScript(
      `${table} SELECT id FROM t WHERE CURRENT_WATERMARK(ts) IS NULL OR id > 0`,
    );
    expect(plan).toMatch(/Normalise.*Watermark.*Scan/s);
    expect(changes).toEqual([
      ['+I', 1],
      ['-D', 1],
    ]);
  });
});

test('canal-json has several rows in an event, and only the changed fields of the old ones', async () => {
  const text = linesOf(
    {
      type: 'INSERT',
      table: 'a',
      data: [
        { id: '1', n: null },
        { id: '2', n: '2' },
      ],
    },
    { type: 'INSERT', table: 'ab', data: [{ id: 'other' }] },
    { type: 'CREATE', table: 'a', data: null },
    { type: 'UPDATE', table: 'a', data: [{ id: '1', n: '1' }], old: [{ n: null }] },
    { type: 'DELETE', table: 'a', data: [{ id: '2', n: '2' }] },
  );
  const { changes } = await readFile(text, 'id INT, n INT', 'canal-json', { 'canal-json.table.include': 'a' });
  expect(changes).toEqual([
    ['+I', 1, null],
    ['+I', 2, 2],
    ['-U', 1, null],
    ['+U', 1, 1],
    ['-D', 2, 2],
  ]);
});

test('a key is forgotten after its time to live', async () => {
  const input = partitionedSource<Row>(1);
  const t: Connector = {
    asSource: () => ({ isBounded: false, isUpdating: true }),
    givesUpserts: () => true,
    read: (_, { env }) => env.fromSource(input.source),
  };
  const script = `CREATE TABLE t (${KEYED}) ${withOptions({ connector: 'test' })}; SELECT * FROM t`;
  const { build, changes } = await compileScript(script, { connectors: { t }, settings: { stateTtl: 1 } });
  const job = start(build);
  await until(() => {
    input.push(0, { op: 0, c0: 1, c1: 1 });
    expect(changes.filter(([op]) => op === '+I').length).toBeGreaterThan(1);
  });
  await job.cancel();
});

describe('a sink', () => {
  const changing = (folder: string) => fileTable('t', KEYED, folder, 'debezium-json');

  test('that takes only inserts is refused changes', () =>
    expect(
      compileScript(`${changing('/a')} ${fileTable('o', 'n INT', '/b', 'json')} INSERT INTO o SELECT n FROM t`),
    ).rejects.toThrow(/o takes only inserts.*the changes in t/));

  test('fails for a row with no advice that a script cannot follow', async () => {
    const script = `${fileTable('o', 'n INT', folderWith(), 'csv')}
      INSERT INTO o SELECT CAST(s AS INT) FROM (VALUES ('1'), ('x')) AS t (s)`;
    await expect(runScript(script)).rejects.toThrow(/TRY_CAST.*\n {2}record: .*\n {2}from: index 1$/);
  });

  test('refuses NULL for a column that is NOT NULL, or drops the row', async () => {
    const folder = folderWith();
    const script = `${fileTable('o', 'n INT NOT NULL', folder, 'csv')} INSERT INTO o VALUES (1), (CAST(NULL AS INT))`;
    await expect(runScript(script)).rejects.toThrow('The column n of o is NOT NULL');
    expect((await runScript(script, { settings: { dropsNulls: true } })).dropped).toMatchObject([
      { record: { n: null } },
    ]);
    expect(written(folder)).toEqual({ '': '1\n' });
  });
});

/** Runs a query from the upserts of `t (id, n)` into `o (k, v)`, whose key is `k`. Gives what that sink is sent. */
async function upsertsOf(
  query: string,
  inputs: readonly Change[],
  parallelism = 1,
  interruptions: readonly Interruption[] = [],
) {
  const streams: { input?: DataStream<Change>; output?: DataStream<Row> } = {};
  const t: Connector = {
    asSource: () => ({ isBounded: true, isUpdating: true }),
    givesUpserts: () => true,
    read({ fields }) {
      const toRow = ([op, id, n]: Change) => ({
        op: OP_NAMES.indexOf(op),
        ...Object.fromEntries(fields.map(({ name }, i) => [`c${i}`, name === 'id' ? id : n])),
      });
      return chained(streams.input!, { name: 't', work: { kind: 'map', fn: toRow as never }, timestamps: 'none' });
    },
  };
  const o: Connector = { asSink: () => ({ takes: 'upserts' }), write: ({ stream }) => void (streams.output = stream) };
  const options = withOptions({ connector: 'test' });
  const script = `CREATE TABLE t (${KEYED}) ${options}; CREATE TABLE o (k INT, v INT, PRIMARY KEY (k) NOT ENFORCED) ${options}; INSERT INTO o ${query}`;
  const { build } = await compileScript(script, { connectors: { t, o } });
  const { output } = await runInterrupted<Change, Row>(
    inputs,
    (input, env) => ((streams.input = input), build(env), streams.output!),
    (index) => interruptions[index] ?? 'none',
    { parallelism },
  );
  return output.map(({ op, c0, c1 }): Change => [OP_NAMES[op], c0, c1]);
}

describe('an upsert sink', () => {
  test('gets an update as one change, and a deletion when a filter drops the new row', async () => {
    const inputs: Change[] = [
      ['+I', 1, 1],
      ['+U', 1, 2],
      ['+U', 1, 9],
    ];
    expect(await upsertsOf('SELECT id, n FROM t WHERE n < 9', inputs)).toEqual([
      ['+I', 1, 1],
      ['+U', 1, 2],
      ['-D', 1, 2],
    ]);
  });

  test('gets the last result of each group, at any parallelism', async () => {
    const inputs = Array.from({ length: 30 }, (_, id): Change => ['+I', id % 20, id % 3]);
    const sent = await upsertsOf('SELECT n, CAST(COUNT(*) AS INT) FROM t GROUP BY n', inputs, 3);
    expect(Object.fromEntries(sent.map(([, ...row]) => row))).toEqual({ 0: 6, 1: 7, 2: 7 });
  });

  test('whose key is another falls back to the latest row that is left', async () => {
    const ids = Array.from({ length: 300 }, (_, id) => id);
    const inputs = [...ids.map((id): Change => ['+I', id, 7]), ...[0, 299, 298].map((id): Change => ['-D', id, null])];
    expect((await upsertsOf('SELECT n, id FROM t', inputs)).slice(299)).toEqual([
      ['+U', 7, 299],
      ['+U', 7, 298],
      ['+U', 7, 297],
    ]);
  });

  const small = fc.integer({ min: 0, max: 3 });
  const change = fc.tuple(fc.constantFrom('+I', '+U', '-D'), small, small) as fc.Arbitrary<Change>;
  const parallelism = fc.integer({ min: 1, max: 3 });
  const interruption = fc.oneof(
    { weight: 6, arbitrary: fc.constant<Interruption>('none') },
    fc.record({ crashes: fc.boolean(), options: fc.record({ parallelism }) }),
  );

  test.each([
    ['SELECT id, n FROM t WHERE n > 0', (id: number, n: number) => (n > 0 ? [[id, n]] : [])],
    ['SELECT n, id FROM t', (id: number, n: number) => [[n, id]]],
    [
      'SELECT n, 1 FROM t UNION ALL SELECT id, n FROM t',
      (id: number, n: number) => [
        [n, 1],
        [id, n],
      ],
    ],
  ])('ends with a current row for each key of %s, through restores and rescales', (query, rowsOf) =>
    fc.assert(
      fc.asyncProperty(
        fc.array(change, { maxLength: 20, size: 'max' }),
        parallelism,
        fc.array(interruption),
        async (inputs, parallelism, interruptions) => {
          const latest = (changes: readonly Change[]) =>
            [...new Map(changes.map((each) => [each[1], each])).values()]
              .filter(([op]) => op !== '-D')
              .map(([, ...row]) => row as [number, number]);
          const candidates = latest(inputs).flatMap((row) => rowsOf(...row));
          const sent = await upsertsOf(query, inputs, parallelism, interruptions);
          expect(sent.map(([op]) => op)).not.toContain('-U');
          expect(sorted(latest(sent).map(([key]) => key))).toEqual(
            sorted([...new Set(candidates.map(([key]) => key))]),
          );
          for (const row of latest(sent)) expect(candidates).toContainEqual(row);
        },
      ),
      { numRuns: 12 },
    ),
  );
});

test('an update that changes the primary key ends the version of the old key in a temporal join', async () => {
  const timed = 'k INT, s INT, ts AS TO_TIMESTAMP_LTZ(s, 0), WATERMARK FOR ts AS ts';
  const folder = folderWith({
    versions: '{"op":"c","after":{"k":1,"s":1}}\n{"op":"u","before":{"k":1,"s":1},"after":{"k":2,"s":5}}',
    rows: '1,3\n2,3\n1,7\n2,7',
  });
  const { rows } = await runScript(`
    ${fileTable('v', `${timed}, PRIMARY KEY (k) NOT ENFORCED`, `${folder}/versions`, 'debezium-json')}
    ${fileTable('r', timed, `${folder}/rows`, 'csv')}
    SELECT r.k, r.s FROM r JOIN v FOR SYSTEM_TIME AS OF r.ts ON r.k = v.k`);
  expect(rows.join(' ')).toBe('1,3 2,7');
});
