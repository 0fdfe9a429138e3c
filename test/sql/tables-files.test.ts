import { gzipSync } from 'node:zlib';
import { writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { shownOptions } from '../../packages/sql/src/tables/options.ts';
import { start } from '../test-support/jobs.ts';
import { until } from '../test-support/recovery.ts';
import { compileScript, fileTable, folderWith, runScript, withOptions, written } from './test-support/scripts.ts';

describe('filesystem', () => {
  test('keeps partitions in the names of folders, and reads only those that a filter wants', async () => {
    const folder = folderWith();
    const table = fileTable('t', 'n INT, place STRING, d DATE', folder, 'csv', {}, 'PARTITIONED BY (place, d)');
    await runScript(`${table} INSERT INTO t VALUES (1, 'a/b', DATE '2024-03-01'), (2, '../..', CAST(NULL AS DATE))`);
    expect(written(folder)).toEqual({
      'place=a%2Fb/d=2024-03-01': '1\n',
      'place=..%2F.%2E/d=__DEFAULT_PARTITION__': '2\n',
    });
    expect((await runScript(`${table} SELECT * FROM t`, { parallelism: 2 })).rows).toEqual([
      [1, 'a/b', '2024-03-01'],
      [2, '../..', null],
    ]);
    writeFileSync(`${folder}/place=a%2Fb/d=2024-03-01/bad.csv`, 'x');
    expect((await runScript(`${table} SELECT n FROM t WHERE d IS NULL AND n > 0`)).rows).toEqual([[2]]);
  });

  test('has metadata', async () => {
    const folder = folderWith({ 'a.txt': 'x\n', 'b.txt': 'yy\n' });
    const columns = "line STRING, name STRING METADATA FROM 'file.name', `file.size` INT METADATA";
    expect((await runScript(`${fileTable('t', columns, folder, 'raw')} SELECT * FROM t`)).rows).toEqual([
      ['x', 'a.txt', 2],
      ['yy', 'b.txt', 3],
    ]);
  });

  test('can be looked up in', async () => {
    const folder = folderWith({ names: '1,a\n1,b\n2,c\n', ids: '1\n3\n' });
    const { rows } = await runScript(`${fileTable('names', 'id INT, name STRING', `${folder}/names`, 'csv')}
      ${fileTable('ids', 'id INT, p AS PROCTIME()', `${folder}/ids`, 'csv')}
      SELECT ids.id, name FROM ids LEFT JOIN names FOR SYSTEM_TIME AS OF ids.p ON ids.id = names.id`);
    expect(rows).toEqual([
      [1, 'a'],
      [1, 'b'],
      [3, null],
    ]);
  });

  test('watches a folder, and marks a partition once the watermark has passed it', async () => {
    const [input, output] = [folderWith({ a: '2024-03-01 08:00:00\n2024-03-02 08:00:00\n' }), folderWith()];
    const commits = {
      'sink.partition-commit.trigger': 'partition-time',
      'sink.partition-commit.delay': '1 d',
      'sink.partition-commit.policy.kind': 'success-file',
    };
    const script = (
      reading: object,
      path: string,
    ) => `${fileTable('t', 'ts TIMESTAMP(3), WATERMARK FOR ts AS ts', input, 'csv', reading)}
      ${fileTable('days', 'n INT, d DATE', path, 'csv', commits, 'PARTITIONED BY (d)')}
      INSERT INTO days SELECT 1, CAST(ts AS DATE) FROM t`;
    const { build } = await compileScript(script({ 'source.monitor-interval': '20 ms' }, output));
    const job = start(build, { checkpoints: { interval: 20 } });
    onTestFinished(async () => void (await job.cancel()));
    await until(() => expect(written(output)).toEqual({ 'd=2024-03-01': '_SUCCESS\n1\n', 'd=2024-03-02': '1\n' }));

    const whole = folderWith();
    await runScript(script({}, whole), { parallelism: 2 });
    expect(written(whole)).toEqual({ 'd=2024-03-01': '_SUCCESS\n1\n', 'd=2024-03-02': '_SUCCESS\n1\n' });
  });
});

describe('a file as a table', () => {
  const select = (name: string, text: string | Uint8Array) =>
    runScript(`SELECT * FROM '${folderWith({ [name]: text })}/${name}'`);

  test('has the columns of a CSV file', async () => {
    const { columns, lines } = await select(
      'a.csv',
      'id,2024,zip,ok,day,at,note\n1,1.5,01234,true,2024-03-01,2024-03-01T08:00:00+01:00,NA\n9007199254740993,,99999,,,,\n',
    );
    expect(columns).toEqual([
      'id BIGINT',
      '2024 DOUBLE',
      'zip STRING',
      'ok BOOLEAN',
      'day DATE',
      'at TIMESTAMP_LTZ(3)',
      'note STRING',
    ]);
    expect(lines).toEqual([
      '{"id":1,"2024":1.5,"zip":"01234","ok":true,"day":"2024-03-01","at":"2024-03-01 07:00:00Z","note":"NA"}',
      '{"id":9007199254740993,"2024":null,"zip":"99999","ok":null,"day":null,"at":null,"note":null}',
    ]);
  });

  test.each([
    ['a.tsv', 'a\tb\n1.5\tx,y\n'],
    ['a.csv', 'a;b\r\n1,5;x,y\r\n'],
    ['a.json', '[{"a": 1.5,\n "b": "x,y"}]'],
    ['a.jsonl.gz', gzipSync('{"a":1.5,"b":"x,y"}\n')],
  ])('reads %s', async (name, text) => expect((await select(name, text)).lines).toEqual(['{"a":1.5,"b":"x,y"}']));

  test('has nested columns, and text for values of mixed kinds', async () => {
    const { columns } = await select(
      'a.jsonl',
      '{"r":{"a":[1]},"mixed":1,"p":1234567890123456.78}\n{"r":{"b":"2024-03-01 08:00:00.1234"},"mixed":"x","none":null}',
    );
    expect(columns).toEqual([
      'r ROW<`a` ARRAY<BIGINT>, `b` TIMESTAMP(6)>',
      'mixed STRING',
      'p DECIMAL(38, 2)',
      'none STRING',
    ]);
  });

  test.each(['parquet', 'avro'])('has the columns that %s files state, and their partitions', async (format) => {
    const folder = folderWith();
    const columns = [
      'i INT',
      'f FLOAT',
      'm DECIMAL(5, 2)',
      'r ROW<`a` ARRAY<DATE>>',
      'k MAP<STRING, BIGINT>',
      'p STRING',
    ];
    await runScript(
      `${fileTable('t', columns.join(), folder, format, {}, 'PARTITIONED BY (p)')} INSERT INTO t (i, m, p) VALUES (1, 1.5, 'x')`,
    );
    const result = await runScript(`SELECT * FROM '${folder}'`);
    expect(result).toMatchObject({ columns, rows: [[1, null, 1.5, null, null, 'x']] });
  });

  test.each([
    ['a.csv', 'n\n', '12345678\n', '1.5'],
    ['a.csv', 'n\n', '12345678\n', '007'],
    ['a.jsonl', '', '{"n":1}\n', '{"n":1.5}'],
    ['a.jsonl', '', '{"n":1}\n', '{"n":1,"new":2}'],
  ])('refuses a later row of %s that does not fit: %j %j %s', async (name, header, row, last) => {
    const path = `${folderWith({ [name]: header + row.repeat(150_000) + last })}/${name}`;
    await expect(runScript(`SELECT * FROM '${path}' WHERE n < 0`)).rejects.toThrow(
      /inferred from the first rows.*CREATE TABLE/s,
    );
  });
});

describe('datagen', () => {
  const generate = (columns: string, options: object, query = 'SELECT * FROM t', parallelism = 1) =>
    runScript(
      `CREATE TABLE t (${columns}) ${withOptions({ connector: 'datagen', 'rows-per-second': 1e6, ...options })}; ${query}`,
      { parallelism },
    );

  test('makes the same rows at any parallelism, whichever columns are read', async () => {
    const columns = 'id BIGINT, n INT, m DECIMAL(4, 2), d DOUBLE, s STRING, a ARRAY<TINYINT>, l BIGINT';
    const options = {
      ...{
        'fields.id.kind': 'sequence',
        'fields.id.start': 5,
        'fields.id.end': 204,
        'fields.n.min': -1,
        'fields.n.max': 1,
      },
      ...{ 'fields.m.min': '0.01', 'fields.m.max': '0.02', 'fields.d.min': 1, 'fields.d.max': 2, 'fields.s.length': 3 },
      ...{ 'fields.s.var-len': true, 'fields.s.null-rate': 0.5, 'fields.a.length': 1, 'fields.a.element.min': 127 },
    };
    const { rows } = await generate(columns, options);
    const valuesOf = (column: number) => new Set(rows.map((row) => row[column] as any));
    expect(valuesOf(0)).toEqual(new Set(Array.from({ length: 200 }, (_, i) => i + 5)));
    expect([valuesOf(1), valuesOf(2)]).toEqual([new Set([-1, 0, 1]), new Set([0.01, 0.02])]);
    expect([...valuesOf(3)].filter((d) => d >= 1 && d < 2)).toHaveLength(200);
    expect(new Set([...valuesOf(4)].map((s) => s?.length))).toEqual(new Set([undefined, 1, 2, 3]));
    expect([rows[0][5], valuesOf(6).size]).toEqual([[127], 200]);
    expect((await generate(columns, options, 'SELECT id, s FROM t', 3)).rows).toEqual(
      rows.map((row) => [row[0], row[4]]),
    );
  });

  test.each([0, 7])('makes %i rows of every type', async (count) => {
    const columns =
      'a BOOLEAN, b CHAR(2), c BYTES, d DATE, e TIME, f TIMESTAMP(3), g TIMESTAMP_LTZ, h MAP<STRING, INT>, i ROW<x FLOAT>, j MULTISET<INT>, k DECIMAL(38, 2)';
    const { rows } = await generate(columns, { 'number-of-rows': count, 'fields.f.max-past': '1 min' });
    expect(rows.flat().filter((value) => value !== null)).toHaveLength(11 * count);
  });
});

test('print writes rows as Flink does', async () => {
  const lines: unknown[] = [];
  const write = vi
    .spyOn(process.stderr, 'write')
    .mockImplementation((text, done: any) => (lines.push(text), done?.(), true));
  onTestFinished(() => write.mockRestore());
  await runScript(`CREATE TABLE p (b BOOLEAN, d DOUBLE, ts TIMESTAMP(3), lt TIMESTAMP_LTZ(3), r ROW<s STRING>)
    ${withOptions({ connector: 'print', 'print-identifier': 'out', 'standard-error': true })};
    INSERT INTO p VALUES (TRUE, 1, TIMESTAMP '2024-03-01 08:00:00', CAST(TIMESTAMP '2024-03-01 08:00:00.5' AS TIMESTAMP_LTZ(3)), ROW(CAST(NULL AS STRING)))`);
  expect(lines).toEqual(['out> +I[true, 1.0, 2024-03-01T08:00, 2024-03-01T08:00:00.500Z, +I[null]]\n']);
});

describe('options', () => {
  const file = { connector: 'filesystem', path: '/nowhere', format: 'json' };
  const kafka = { connector: 'kafka', topic: 'a', 'properties.bootstrap.servers': 'localhost:1', format: 'json' };

  test.each([
    [{ connector: 'filesytem' }, 'Did you mean filesystem?'],
    [{ ...file, format: 'jsn' }, 'Did you mean json?'],
    [{ ...file, 'json.ignore-parse-error': true }, "Did you mean 'json.ignore-parse-errors'?"],
    [{ connector: 'filesystem', pth: '/a', format: 'json' }, "needs the option 'path'. Is 'pth' meant"],
    [{ ...file, 'json.ignore-parse-errors': 'yes' }, "must be 'true' or 'false', not 'yes'"],
    [{ ...file, 'source.monitor-interval': 'often' }, 'must be a duration'],
    [{ ...file, path: 'ftp://host/a' }, 'ftp://host/a is not a path on this machine'],
    [
      { ...file, format: 'csv', 'csv.escape-character': '\\' },
      "'csv.escape-character' of the table t is not supported",
    ],
    [{ ...kafka, format: 'parquet' }, 'only for files'],
    [kafka, "no 'properties.group.id'"],
    [{ ...kafka, 'properties.groupid': 'a' }, "Did you mean 'properties.group.id'?"],
    [{ ...kafka, connector: 'upsert-kafka' }, 'needs a PRIMARY KEY'],
    [{ connector: 'datagen', 'fields.m.min': 1 }, "Did you mean 'fields.n.min'?"],
    [{ connector: 'datagen', 'fields.n.max': 2 ** 31 }, "a number that its column's type holds"],
    [{ connector: 'print' }, 'is not a source'],
  ])('%j is refused', (options, cause) =>
    expect(compileScript(`CREATE TABLE t (n INT) ${withOptions(options)}; SELECT * FROM t`)).rejects.toThrow(cause),
  );

  test('are shown without passwords', () => {
    const options = {
      url: 'redis://me:p@ss/word@host:1/0',
      password: 'x',
      'properties.sasl.jaas.config': 'x',
      'api-key': '@env:KEY',
      topic: 'a',
    };
    expect(Object.values(shownOptions(options))).toEqual([
      'redis://me:******@host:1/0',
      '******',
      '******',
      '@env:KEY',
      'a',
    ]);
  });
});
