import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fileTable, folderWith, readFile, runScript, written } from './test-support/scripts.ts';

const SCALARS = `b BOOLEAN, t TINYINT, i INT, l BIGINT, f FLOAT, d DOUBLE, m DECIMAL(20, 2), s STRING, y BYTES,
  dt DATE, tm TIME(3), ts TIMESTAMP(3), us TIMESTAMP(6), lt TIMESTAMP_LTZ(3), a ARRAY<INT>, r ROW<x INT, z STRING>`;
const ROW =
  '{"b":true,"t":-128,"i":2147483647,"l":9007199254740993,"f":0.1,"d":1.0E-4,"m":123456789012345678.90,' +
  '"s":"é, \\"q\\"\\n恩","y":"AP8=","dt":"1969-12-31","tm":"08:00:00.5","ts":"2024-03-01 08:00:00",' +
  '"us":"1969-12-31 23:59:59.999999","lt":"2024-03-01 08:00:00.12Z","a":[1,null],"r":{"x":1,"z":"z"}}';
const NULLS = JSON.stringify(Object.fromEntries(Object.keys(JSON.parse(ROW)).map((name) => [name, null])));

describe('every format', () => {
  test.each([
    ['json', {}],
    ['json', { 'json.timestamp-format.standard': 'ISO-8601', 'json.encode.ignore-null-fields': true }],
    ['csv', { 'csv.null-literal': 'NULL' }],
    ['csv', { 'csv.null-literal': 'n/a', 'csv.field-delimiter': '\\t', 'csv.header': true }],
    ['avro', {}],
    ['avro', { 'avro.timestamp_mapping.legacy': false, 'avro.codec': 'deflate' }],
    ['parquet', {}],
    ['debezium-json', {}],
    ['canal-json', {}],
  ])('%s %j reads back what it wrote', async (format, options) => {
    const folder = folderWith({ input: `${ROW}\n${NULLS}\n`.repeat(2) });
    const tables =
      fileTable('t', SCALARS, join(folder, 'input'), 'json') +
      fileTable('copy', SCALARS, `file://${folder}/out`, format, options);
    await runScript(`${tables} INSERT INTO copy SELECT * FROM t`);
    expect((await runScript(`${tables} SELECT * FROM copy`)).lines).toEqual([ROW, NULLS, ROW, NULLS]);
    expect((await runScript(`${tables} SELECT s FROM copy WHERE i > 0`)).rows).toHaveLength(2);
    expect((await runScript(`${tables} SELECT 1 FROM copy`)).rows).toHaveLength(4);
  });

  test.each(['json', 'avro', 'parquet'])('%s keeps maps and deep nesting', async (format) => {
    const columns = 'm MAP<STRING, ARRAY<ROW<`at` TIME(3), n DECIMAL(4, 1)>>>, c MULTISET<STRING>';
    const row = '{"m":{"k":[{"at":"01:02:03","n":1.5},null],"__proto__":[]},"c":{"a":2}}';
    const folder = folderWith({ input: `${row}\n${row}` });
    const tables =
      fileTable('t', columns, join(folder, 'input'), 'json') + fileTable('copy', columns, `${folder}/out`, format);
    await runScript(`${tables} INSERT INTO copy SELECT * FROM t`);
    expect((await runScript(`${tables} SELECT * FROM copy`)).lines).toEqual([row, row]);
  });

  test('protobuf goes by a .proto file', async () => {
    const folder = folderWith({
      'a.proto': 'syntax = "proto3"; message A { int64 id = 1; repeated string tags = 2; }',
    });
    const table = fileTable('t', 'id BIGINT, tags ARRAY<STRING>', `${folder}/out`, 'protobuf', {
      'protobuf.file': `${folder}/a.proto`,
    });
    await runScript(`${table} INSERT INTO t VALUES (9007199254740993, ARRAY['a'])`);
    expect((await runScript(`${table} SELECT * FROM t`)).lines).toEqual(['{"id":9007199254740993,"tags":["a"]}']);
  });

  test('raw has a line for each row', async () => {
    expect((await readFile('a, b\r\n\n恩', 'line STRING', 'raw')).changes).toEqual([
      ['+I', 'a, b'],
      ['+I', ''],
      ['+I', '恩'],
    ]);
    await expect(readFile('', 'a STRING, b STRING', 'raw')).rejects.toThrow('holds one');
  });
});

describe('json', () => {
  test('gives the same for a record whether or not it has seen its like, with or without a filter', async () => {
    const number = fc.oneof(
      fc.integer({ min: -300, max: 300 }).map(String),
      fc.integer().map((n) => String(n / 100)),
      fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(String),
      fc.constantFrom('1e2', '-0', '0.005', '"7"', 'null', '-0.004'),
    );
    const text = fc.oneof(
      fc.string({ unit: 'grapheme' }).map((s) => JSON.stringify(s)),
      fc.constantFrom('null', '1.50', 'true', '{"a":[1.0]}'),
    );
    const time = fc.constantFrom(
      '"2024-02-29 08:00:00.5"',
      '"2024-02-29T08:00:00.123456"',
      '"1960-01-01 00:00:00.25Z"',
      '"2023-02-29 08:00:00"',
      'null',
    );
    const fields = { i: number, l: number, d: number, m: number, s: text, ts: time, us: time, other: text };
    const line = fc
      .record(fields, { requiredKeys: [], noNullPrototype: true })
      .map((record) => `{${Object.entries(record).map(([name, json]) => `"${name}":${json}`)}}`);
    const columns = 'i SMALLINT, l BIGINT, d DOUBLE, m DECIMAL(10, 2), s STRING, ts TIMESTAMP(1), us TIMESTAMP(6)';
    const options = { 'json.ignore-parse-errors': true };
    await fc.assert(
      fc.asyncProperty(fc.array(line, { minLength: 1, maxLength: 8 }), async (lines) => {
        // A name with an escape is never learnt, so these go the slow way.
        const slowly = await readFile(
          lines.map((each) => each.replace('{', '{"\\u0078":0,').replace(',}', '}')).join('\n'),
          columns,
          'json',
          options,
        );
        const twice = [...lines, ...lines].join('\n');
        expect((await readFile(twice, columns, 'json', options)).lines).toEqual([...slowly.lines, ...slowly.lines]);
        const kept = slowly.lines.filter((each) => JSON.parse(each).d > 0);
        expect((await readFile(twice, columns, 'json', options, 'SELECT * FROM t WHERE d > 0')).lines).toEqual([
          ...kept,
          ...kept,
        ]);
      }),
      { numRuns: 25 },
    );
  });

  test('reads fields in any order, and still refuses what is wrong', async () => {
    const members = ['"id":1', '"é":"a"', '"r": {"x":[1, null],"y":{}}', '"skipped":[{"a":"\\""},-1.5e3]', '"s":"b"'];
    const lines = fc
      .sample(fc.shuffledSubarray(members.slice(1)), 200)
      .map((some) => `{ ${[...some, members[0]].join(' , ')}}`);
    const columns = 'id INT NOT NULL, `é` STRING, r ROW<x ARRAY<INT>>, s STRING';
    const read = (last: string) =>
      readFile([...lines, last].join('\n'), columns, 'json', {}, "SELECT * FROM t WHERE `é` = 'a'");
    const kept = lines.map((line) => JSON.parse(line)).filter((record) => record.é);
    const expected = kept.map(({ r, s = null }) => ['+I', 1, 'a', r ? { x: r.x } : null, s]);
    expect((await read('{"\\u00e9":"a","id" :2}')).changes).toEqual([...expected, ['+I', 2, 'a', null, null]]);
    await expect(read('{"é":"a"}')).rejects.toThrow('NOT NULL');
    for (const bad of [
      '{"id":1,}',
      '{"id":1,"x":[1,]}',
      '{"id":1,"x":{1:2}}',
      '{"id":1,"x":01}',
      '{"id":1,"x":',
      '{"id":1 "x":1}',
    ])
      await expect(read(bad)).rejects.toThrow('not valid JSON');
  });

  test('converts as Flink does', async () => {
    const { lines } = await readFile(
      '{"i":2.9,"l":" 12 ","m":0.125,"s":{"a": [1.50, "b"]},"n":1e3,"b":"TRUE"}',
      'i INT, l BIGINT, m DECIMAL(3, 2), s STRING, n STRING, b BOOLEAN, gone INT',
      'json',
    );
    expect(lines).toEqual(['{"i":2,"l":12,"m":0.13,"s":"{\\"a\\":[1.50,\\"b\\"]}","n":"1e3","b":true,"gone":null}']);
  });

  test('keeps every digit', async () => {
    const { lines } = await readFile(
      '{"id":9007199254740993,"p":1234567890123456.78}\n'.repeat(2),
      'id BIGINT, p DECIMAL(18, 2)',
      'json',
      {},
      'SELECT id, p + 0.01 AS p FROM t',
    );
    expect(lines).toEqual(Array(2).fill('{"id":9007199254740993,"p":1234567890123456.79}'));
  });

  test('writes decimals, doubles and times as Flink does', async () => {
    const folder = folderWith();
    const table = fileTable('t', 'a DECIMAL(5, 2), b DECIMAL(12, 9), d DOUBLE, ts TIMESTAMP(3)', folder, 'json');
    await runScript(
      `${table} INSERT INTO t VALUES (100.00, 0.000000120, 1e7, TIMESTAMP '2024-03-01 08:00:00.500'), (-1.50, 0, CAST('NaN' AS DOUBLE), NULL)`,
    );
    expect(written(folder)['']).toBe(
      '{"a":1E+2,"b":1.2E-7,"d":1.0E7,"ts":"2024-03-01 08:00:00.5"}\n{"a":-1.5,"b":0,"d":"NaN","ts":null}\n',
    );
  });

  test.each([
    ['{"n":', 'n INT', {}, /not valid JSON/],
    ['{"n":2147483648}', 'n INT', {}, /2147483648 in the column n, which does not fit INT/],
    ['{"n":100}', 'n DECIMAL(2, 0)', {}, /does not fit DECIMAL\(2, 0\)/],
    ['{"n":null}', 'n INT NOT NULL', {}, /NOT NULL/],
    ['{}', 'n INT', { 'json.fail-on-missing-field': true }, /has no field "n"/],
    [
      '{"n":1,"r":{"ts":1700000000000}}',
      'n INT, r ROW<ts TIMESTAMP(3)>',
      {},
      /column r\.ts, which is a number.*TO_TIMESTAMP_LTZ/,
    ],
  ])('names the file, the line and the cause for %s', async (line, columns, options, cause) => {
    const error = await readFile(`{"n":1}\n{"n":1}\n${line}\n`, columns, 'json', options).catch((error) => error);
    expect(error.message).toMatch(cause);
    expect(error.message).toContain("'json.ignore-parse-errors' = 'true'");
    expect(error.message).toMatch(/input.*line 3|line 3.*input/s);
  });

  test('ignore-parse-errors drops a bad record, and makes a bad value NULL', async () => {
    const { changes, dropped } = await readFile('{"n":1}\n{"n":\n{"n":3}\n{"n":"x"}', 'n INT', 'json', {
      'json.ignore-parse-errors': true,
    });
    expect(changes).toEqual([
      ['+I', 1],
      ['+I', 3],
      ['+I', null],
    ]);
    expect(dropped).toMatchObject([{ record: '{"n":', position: { line: 2 } }]);
  });
});

describe('csv', () => {
  const columns = 'id INT, item STRING, price DECIMAL(6, 2)';
  const rows = [
    [1, 'café', 1.5],
    [2, 'tea', 1200],
  ];

  test.each([
    ['no header', '1,café,1.50\n2,tea,1200\n'],
    ['a byte order mark, a header and CRLF', '\uFEFFid,item,price\r\n1,café,1.50\r\n2,tea,1200'],
    ['a header in another order, with another column', 'Price,ID,x,Item\n1.50,1,,café\n1200,2,,tea'],
    ['a header that names most columns', 'id,item,cost\n1,café,1.50\n2,tea,1200'],
    ['a title and blank rows', 'Report,,\n\nid,item,price\n1,café,1.50\n,,\n2,tea,1200\n\n'],
    ['semicolons and decimal commas', '1;café;1,50\n2;tea;1.200,00\n'],
    ['quotes', '"1","café","1.50"\n"2","tea","1,200.00"\n'],
  ])('reads a file with %s', async (_, text) => {
    expect((await readFile(text, columns, 'csv')).rows).toEqual(rows);
  });

  test('does not take a later row for a header', async () => {
    expect((await readFile('a\nword\nb', 'word STRING', 'csv')).rows).toEqual([['a'], ['b'], ['word']]);
  });

  test('an empty field is NULL, but in a STRING only if that is the literal', async () => {
    expect((await readFile('1,,\n', columns, 'csv')).rows).toEqual([[1, '', null]]);
    expect((await readFile('1,,\n2,"",\n', columns, 'csv', { 'csv.null-literal': '' })).rows).toEqual([
      [1, null, null],
      [2, '', null],
    ]);
    expect((await readFile('-9,-9,-9\n', columns, 'csv', { 'csv.null-literal': '-9' })).rows).toEqual([
      [null, null, null],
    ]);
  });

  test('takes comments, and with ignore-parse-errors short rows and bad values', async () => {
    const options = { 'csv.allow-comments': true, 'csv.ignore-parse-errors': true };
    const { rows, dropped } = await readFile('# "a\n1,a,x\n2\n3,a,1,more\n4,a,1\n', columns, 'csv', options);
    expect(rows).toEqual([
      [1, 'a', null],
      [2, null, null],
      [4, 'a', 1],
    ]);
    expect(dropped).toMatchObject([{ record: '3,a,1,more', position: { line: 4 } }]);
  });

  test.each([
    ['1,a,1\n2,b\n', /has 2 fields, and there are 3 columns/],
    ['1,a,1\n2,b,"1,234"\n', /ambiguous.*'csv.decimal-mark'/],
    ['item,id\na,1\n', /header with no column "price"/],
  ])('names the cause for %j', (text, cause) => expect(readFile(text, columns, 'csv')).rejects.toThrow(cause));

  test('writes no header, and keeps text from being run as a formula', async () => {
    const folder = folderWith();
    const table = fileTable('t', 'a STRING, b INT', folder, 'csv');
    await runScript(`${table} INSERT INTO t VALUES ('=1+1', -1), ('x', NULL)`);
    expect(written(folder)['']).toBe('"\'=1+1",-1\nx,\n');
    expect((await runScript(`${table} SELECT * FROM t`)).rows).toEqual([
      ['=1+1', -1],
      ['x', null],
    ]);
  });
});
