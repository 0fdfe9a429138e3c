// Values on their way out of and into PostgreSQL and MySQL, from streams and from SQL.

import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { textParser, toServer, withSession } from '../../packages/connectors/src/database/index.ts';
import { Decimal, Timestamp } from '../../src/index.ts';
import { compileScript, fileTable, folderWith, runScript, withOptions } from '../sql/test-support/scripts.ts';
import { run } from '../test-support/jobs.ts';
import { DATABASES, useDatabase } from './test-support/databases.ts';

type Case = [type: string, literal: string, value: unknown];

const at = (text: string) => new Date(`${text}Z`);
const bytes = (...values: number[]) => Uint8Array.from(values);
const TEXT = 'a\t"b\\N\n\r\\. ü😀 ?$1';

const COMMON: Case[] = [
  ['bigint', '9007199254740993', 9007199254740993n],
  ['bigint', '-9223372036854775808', -(2n ** 63n)],
  ['smallint', '-7', -7],
  [
    'decimal(38,10)',
    '-1234567890123456789012345678.0123456789',
    Decimal.parse('-1234567890123456789012345678.0123456789'),
  ],
  ['decimal(6,2)', '-0.5', Decimal.parse('-0.50')],
  ['double precision', '0.30000000000000004e0', 0.1 + 0.2],
  ['float4', '1.2345678', Math.fround(1.2345678)],
  ['date', "'2024-02-29'", at('2024-02-29T00:00')],
  ['time(6)', "'08:00:00.000100'", '08:00:00.0001'],
  ['text', "''", ''],
  ['text', "'NULL'", 'NULL'],
  ['json', `'{"a": 12345678901234567890, "b": null}'`, '{"a": 12345678901234567890, "b": null}'],
  ['json', "'null'", 'null'],
];
const CASES: Record<string, Case[]> = {
  postgres: [
    ...COMMON,
    ['text', `$$${TEXT}$$`, TEXT],
    ['boolean', 'false', false],
    ['numeric', "'NaN'", NaN],
    ['numeric', "'-Infinity'", -Infinity],
    ['numeric', '1e1001', `1${'0'.repeat(1001)}`],
    ['oid', '4294967295', 2 ** 32 - 1],
    ['date', "'-infinity'", -Infinity],
    ['date', "'5874897-12-31'", '5874897-12-31'],
    ['timestamptz', "'294276-12-31 23:59:50.00001+00'", '294276-12-31 23:59:50.00001+00'],
    ['timestamp', "'294276-02-29 00:00:00'", '294276-02-29 00:00:00'],
    ['float8', "'-0'", -0],
    ['float8', "'-Infinity'", -Infinity],
    ['timestamp', "'2024-03-10 02:30:00.123456'", new Timestamp(+at('2024-03-10T02:30:00.123'), 456_000)],
    ['timestamptz', "'1969-12-31 23:59:59.5+05:45'", at('1969-12-31T18:14:59.5')],
    ['timestamptz', "'0044-03-15 12:00:00+00 BC'", at('-000043-03-15T12:00')],
    ['date', "'12345-01-02'", at('+012345-01-02T00:00')],
    ['date', "'0001-01-02 BC'", at('0000-01-02T00:00')],
    ['timestamp', "'infinity'", Infinity],
    ['bytea', "'\\x005c0aff'", bytes(0, 0x5c, 10, 255)],
    ['jsonb', `'"a"'`, '"a"'],
    ['text[]', `ARRAY[$$${TEXT}$$, NULL, 'NULL', '', '{,}']`, [TEXT, null, 'NULL', '', '{,}']],
    [
      'int8[]',
      "'{{1,2},{NULL,9007199254740993}}'",
      [
        [1n, 2n],
        [null, 9007199254740993n],
      ],
    ],
    ['int[]', "'{}'", []],
    ['int[]', "'[0:1]={1,2}'", '[0:1]={1,2}'],
    ['bytea[]', "ARRAY['\\x00ff'::bytea]", [bytes(0, 255)]],
    ['timestamptz[]', "ARRAY['2024-01-01 00:00+01'::timestamptz]", [at('2023-12-31T23:00')]],
    ['box[]', "'{(1,1),(0,0);(2,2),(1,1)}'", ['(1,1),(0,0)', '(2,2),(1,1)']],
    ['uuid', "'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'", 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'],
    ['interval', "'1 month 2 hours'", '1 mon 02:00:00'],
    ['char(3)', "'ab'", 'ab '],
    ['bit(3)', "B'101'", '101'],
    ['mood', "'fine'", 'fine'],
    ['price[]', "'{1.5}'", [Decimal.parse('1.50')]],
  ],
  mysql: [
    ...COMMON,
    ['text', `x'${Buffer.from(`${TEXT}\0`).toString('hex')}'`, `${TEXT}\0`],
    ['varchar(5) CHARACTER SET latin1', "'é€'", 'é€'],
    ['bigint unsigned', '18446744073709551615', 2n ** 64n - 1n],
    ['int unsigned', '4294967295', 2 ** 32 - 1],
    ['mediumint', '-8388608', -8388608],
    ['boolean', '2', 2],
    ['bit(1)', '1', true],
    ['bit(1)', '0', false],
    ['bit(12)', "b'100000000001'", bytes(8, 1)],
    ['year', '2024', 2024],
    ['datetime(6)', "'2024-03-10 02:30:00.123456'", new Timestamp(+at('2024-03-10T02:30:00.123'), 456_000)],
    ['timestamp(3) NULL', 'from_unixtime(1700000000.5)', new Date(1_700_000_000_500)],
    ['datetime', "'0000-00-00 00:00:00'", '0000-00-00 00:00:00'],
    ['date', "'2024-00-00'", '2024-00-00'],
    ['time(1)', "'-838:00:00.5'", '-838:00:00.5'],
    ['blob', "x'005c0aff'", bytes(0, 0x5c, 10, 255)],
    ['mediumblob', "repeat('a', 70000)", new Uint8Array(70_000).fill(97)],
    ["enum('z','it''s')", "'it''s'", "it's"],
    ["set('a','b')", "'b,a'", 'a,b'],
  ],
};
/** Neither the server's zone nor the host's is UTC. */
const SETTINGS = {
  postgres: {
    TimeZone: 'Asia/Kathmandu',
    DateStyle: 'SQL, DMY',
    bytea_output: 'escape',
    extra_float_digits: -3,
    array_nulls: 'off',
    synchronous_commit: 'off',
  },
  mysql: { 'default-time-zone': '+05:45', 'sql-mode': 'ANSI,NO_BACKSLASH_ESCAPES', 'completion-type': 'CHAIN' },
};
beforeAll(() => void vi.stubEnv('TZ', 'America/Los_Angeles'));
afterAll(() => void vi.unstubAllEnvs());

describe.each(DATABASES)('$name', (database) => {
  const db = useDatabase(database, () => ({ settings: SETTINGS[database.name] }));
  const scan = async (table: string, more = {}) =>
    (await run((env) => env.fromSource(db.source({ url: db.url, table, ...more })))).output;
  const write = (table: string, rows: object[], more = {}) =>
    run((env) => void env.fromCollection(rows).sinkTo(db.sink({ url: db.url, table, ...more })));
  const WAYS = [{}, { guarantee: 'at-least-once' }, { mode: 'upsert' }, { mode: 'upsert', guarantee: 'at-least-once' }];

  describe('every type', () => {
    const cases = CASES[database.name];
    const columns = `id int PRIMARY KEY, ${cases.map(([type], i) => `c${i} ${type}`).join(', ')}`;
    const rows = [
      { id: 1, ...Object.fromEntries(cases.map(([, , value], i) => [`c${i}`, value])) },
      { id: 2, ...Object.fromEntries(cases.map((_, i) => [`c${i}`, null])) },
    ];
    beforeAll(async () => {
      if (db.isPostgres) await db.sql("CREATE TYPE mood AS ENUM ('fine')", 'CREATE DOMAIN price AS numeric(5,2)');
      const literals = cases.map(([, literal]) => literal).join(', ');
      await db.sql(
        `CREATE TABLE typed (${columns})`,
        `INSERT INTO typed VALUES (1, ${literals})`,
        'INSERT INTO typed (id) VALUES (2)',
      );
    });

    test('is scanned and looked up as it is', async () => {
      expect(new Date(0).getTimezoneOffset()).not.toBe(0);
      expect(await scan('typed')).toStrictEqual(rows);
      const lookup = db.lookup({ url: db.url, table: 'typed', key: (id: number) => id, join: (_, [row]) => row });
      expect((await run((env) => env.fromCollection([1, 2]).mapAsync(lookup))).output).toStrictEqual(rows);
    });

    test.each(WAYS)('is written as it is, with %o', async (way) => {
      await db.sql('DROP TABLE IF EXISTS copied', `CREATE TABLE copied (${columns})`);
      if ('mode' in way) await db.sql('INSERT INTO copied (id) VALUES (1)');
      await write('copied', rows, way);
      expect(await scan('copied')).toStrictEqual(rows);
    });

    test.runIf(db.isPostgres)('is the same when read from its text', () =>
      withSession(toServer(db.dialect, { url: db.url }, [], ''), undefined, async (session) => {
        const [table, [texts]] = [
          await session.describe('typed'),
          await session.query('SELECT * FROM typed WHERE id = 1'),
        ];
        expect(table.columns.map(({ type }, i) => textParser(type)(texts[i]!))).toStrictEqual(Object.values(rows[0]));
      }),
    );
  });

  test.each(WAYS)('random values come back, with %o', async (way) => {
    const moment = fc.date({ min: at('1000-01-01T00:00'), max: at('9999-01-01T00:00'), noInvalidDate: true });
    const row = fc.record({
      b: fc.option(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)),
      d: fc.option(
        fc.oneof(fc.bigInt(-(10n ** 29n), 10n ** 29n), fc.bigInt(-99999n, 99999n)).map((n) => new Decimal(n, 4)),
      ),
      f: fc.option(fc.double({ noNaN: true, noDefaultInfinity: true }).map((n) => n + 0)),
      s: fc.option(
        fc.string({
          unit: fc.oneof(fc.constantFrom(...'\\\t\n\r"\',.N'), fc.string({ unit: 'grapheme', maxLength: 9 })),
          size: 'medium',
        }),
      ),
      y: fc.option(fc.uint8Array({ maxLength: 300, size: 'max' })),
      t: fc.option(
        fc
          .tuple(moment, fc.nat(999))
          .map(([date, micros]) => (micros % 2 ? new Timestamp(+date, 1000 * micros) : date)),
      ),
    });
    const rows = fc.sample(row, 1500).map((values, id) => ({ id, ...values }));
    const [blob, time] = db.isPostgres ? ['bytea', 'timestamptz'] : ['blob', 'datetime(6)'];
    await db.sql(
      'DROP TABLE IF EXISTS random',
      `CREATE TABLE random (id int PRIMARY KEY, b bigint, d decimal(34,4), f double precision, s text, y ${blob}, t ${time})`,
      ...('mode' in way ? ['INSERT INTO random (id) VALUES (0)'] : []),
    );
    await write('random', rows, way);
    expect(await scan('random')).toEqual(rows);
  });

  test.runIf(db.isPostgres)('numbers and times of any size are read as their text says', async () => {
    await db.sql(
      'SELECT setseed(0.5)',
      `CREATE TABLE sizes AS SELECT id,
         round((floor(random() * 10 ^ (id % 20))::numeric * (id % 3 - 1) || 'e' || id % 41 - 25)::numeric, id % 23) AS d,
         (random() - 0.5)::numeric * 2::numeric ^ (id % 64) AS e, ((random() - 0.5) * 2 ^ (id % 64))::bigint AS b,
         timestamp '2000-01-01' + (random() - 0.3) * 2 ^ (id % 59) * interval '1 microsecond' AS t
       FROM generate_series(1, 5000) id`,
    );
    const parsers = (['integer', 'decimal', 'decimal', 'bigint', 'timestamp'] as const).map((kind) =>
      textParser({ kind }),
    );
    const texts = await db.sql('SELECT * FROM sizes');
    expect((await scan('sizes')).map(Object.values)).toStrictEqual(
      texts.map((row) => row.map((text, at) => parsers[at](text!))),
    );
  });

  test.runIf(db.isPostgres)('a column is still read after its type was changed', async () => {
    await db.sql('CREATE TABLE altered AS SELECT 7 AS n');
    await withSession(toServer(db.dialect, { url: db.url }, [], 'The test'), undefined, async (session) => {
      const { columns } = await session.describe('altered');
      await db.sql('ALTER TABLE altered ALTER n TYPE numeric');
      expect(await session.rows('SELECT n FROM altered', [], columns)).toEqual([{ n: 7 }]);
    });
  });

  test.runIf(db.isPostgres)('a commit waits for the disk, though the server is set not to', async () => {
    expect(await db.sql('SHOW synchronous_commit')).toEqual([['local']]);
  });

  test.each(WAYS)('names and values stay text, with %o', async (way) => {
    const [table, column] = ['a"`; DROP.?', 'b`" $1 ?'];
    const [schema] = (await db.sql(db.isPostgres ? 'SELECT current_schema' : 'SELECT database()'))[0];
    const { quote } = db.dialect;
    await db.sql(
      `DROP TABLE IF EXISTS ${quote(table)}`,
      `CREATE TABLE ${quote(table)} (${quote(column)} varchar(40) PRIMARY KEY, ${quote('select')} int)`,
    );
    const rows = ["'); DROP TABLE x; --", "\\' OR 1=1"].map((key) => ({ [column]: key, select: 1 }));
    await write([schema, table] as never, rows, way);
    expect(await scan([schema, table] as never, { fetchSize: 1 })).toEqual(expect.arrayContaining(rows));
  });

  test('an object is written as JSON, and ISO text as a time', async () => {
    await db.sql(`CREATE TABLE documents (body json, t ${db.isPostgres ? 'timestamptz' : 'datetime(3)'})`);
    await write('documents', [{ body: { n: 2n ** 60n }, t: '2024-01-01T10:00:00.250Z' }]);
    const [{ body, t }] = await scan('documents');
    expect([(body as string).replace(' ', ''), t]).toEqual([
      '{"n":1152921504606846976}',
      at('2024-01-01T10:00:00.250'),
    ]);
  });

  describe('SQL', () => {
    const table = (name: string, columns: string, options = {}) => {
      const url = new URL(db.url);
      const jdbc = `jdbc:${db.isPostgres ? 'postgresql' : 'mysql'}://${url.host}${url.pathname}?useSSL=false&rewriteBatchedStatements=true`;
      const common = {
        connector: 'jdbc',
        url: jdbc,
        'table-name': name,
        username: url.username,
        password: url.password,
        driver: 'any',
      };
      return `CREATE TABLE ${name} (${columns}) ${withOptions({ ...common, ...options })};`;
    };

    test('copies a table with its values unchanged, in any time zone', async () => {
      const [own, literals] = db.isPostgres
        ? [
            'w timestamp, i timestamptz, y bytea, j jsonb, a numeric[]',
            "'2024-11-03 06:30:00.5+00', '\\x00ff', '[1]', '{1.50,NULL}'",
          ]
        : [
            'w datetime(6), i timestamp(6) NULL, y blob, j json, a text',
            "'2024-11-03 06:30:00.5', x'00ff', '[1]', 'a'",
          ];
      const stored = `(id bigint PRIMARY KEY, d decimal(38,2), ok boolean, day date, t time(3), ${own})`;
      await db.sql(
        ...['source', 'target'].map((name) => `CREATE TABLE ${name} ${stored}`),
        `INSERT INTO source VALUES (9007199254740993, 123456789012345678901234.50, true, '2024-02-29', '08:00:00.5', '2024-03-10 02:30:00.123456', ${literals})`,
        'INSERT INTO source (id) VALUES (1)',
      );
      const columns = `ID BIGINT, d DECIMAL(38, 2), ok BOOLEAN, \`day\` DATE, t TIME(3), w TIMESTAMP(6), i TIMESTAMP_LTZ(6), y BYTES, j STRING, a ${db.isPostgres ? 'ARRAY<DECIMAL(5, 2)>' : 'STRING'}`;
      const settings = { timeZone: 'America/New_York' };
      await runScript(
        `${table('source', columns)} ${table('target', columns)} INSERT INTO target SELECT * FROM source`,
        { settings },
      );
      expect(await scan('target')).toStrictEqual(await scan('source'));
      const { rows } = await runScript(
        `${table('source', 'id BIGINT, ok BOOLEAN, i TIMESTAMP(1)')} SELECT CAST(id AS STRING), ok, CAST(i AS STRING) FROM source WHERE id > 1`,
        { settings },
      );
      expect(rows).toEqual([['9007199254740993', true, '2024-11-03 01:30:00.5']]);
    });

    test('keeps a table equal to an updating query', async () => {
      await db.sql(
        'CREATE TABLE sales (id int PRIMARY KEY, shop varchar(9), amount decimal(9,2))',
        `INSERT INTO sales SELECT n, concat('s', n % 700), n / 100.0 FROM ${db.series(5000)}`,
        'CREATE TABLE totals (shop varchar(9) PRIMARY KEY, total decimal(12,2))',
      );
      // A shop that gets an eighth sale is deleted again.
      const query = 'SELECT shop, SUM(amount) FROM sales GROUP BY shop HAVING COUNT(*) < 8';
      const totals = table('totals', 'shop STRING, total DECIMAL(38, 2), PRIMARY KEY (shop) NOT ENFORCED', {
        'sink.buffer-flush.max-rows': 300,
      });
      await runScript(`${table('sales', 'shop STRING, amount DECIMAL(9, 2)')} ${totals} INSERT INTO totals ${query}`, {
        parallelism: 3,
      });
      const expected = await db.sql(`${query} ORDER BY 1`);
      expect(expected).toHaveLength(600);
      expect(await db.sql('SELECT * FROM totals ORDER BY 1')).toEqual(expected);
    });

    test('has the server filter, and applies the bounds of partitions', async () => {
      await db.sql(
        'CREATE TABLE codes (id int PRIMARY KEY, code varchar(9))',
        "INSERT INTO codes VALUES (1, 'bad'), (2, '2'), (3, '3'), (4, 'BAD')",
      );
      const select = async (query: string, options = {}, type = 'INT') =>
        (await runScript(`${table('codes', `id BIGINT, code ${type}`, options)} ${query}`)).rows;
      const query = 'SELECT code FROM codes WHERE 1 < id AND id <= 3 AND id < 9999999999';
      expect(await select(query)).toEqual([[2], [3]]);
      await expect(select(query, { 'filter.handling.policy': 'never' })).rejects.toThrow(
        "the column code is INT, and cannot be 'bad'",
      );
      expect(await select("SELECT id FROM codes WHERE code = 'bad'", {}, 'STRING')).toEqual([[1]]);
      const bounds = {
        'scan.partition.column': 'id',
        'scan.partition.num': 2,
        'scan.partition.lower-bound': 2,
        'scan.partition.upper-bound': 3,
      };
      expect(await select('SELECT COUNT(*) FROM codes', bounds)).toEqual([[2]]);
    });

    test('looks rows up by any columns', async () => {
      await db.sql(
        'CREATE TABLE rates (currency varchar(3), day date, rate decimal(6,3))',
        "INSERT INTO rates VALUES ('EUR', '2024-03-01', 1.1), ('EUR', '2024-03-01', 1.2), ('GBP', '2024-03-02', 1.3)",
      );
      const asked = fileTable(
        'asked',
        'c STRING, d DATE, p AS PROCTIME()',
        folderWith({ a: 'EUR,2024-03-01\nGBP,2024-03-01' }),
        'csv',
      );
      const cache = {
        'lookup.cache': 'PARTIAL',
        'lookup.partial-cache.expire-after-write': '1 min',
        'lookup.max-retries': 3,
      };
      const { rows } =
        await runScript(`${asked} ${table('rates', 'currency STRING, `day` DATE, rate DECIMAL(6, 3)', cache)}
        SELECT c, rate FROM asked LEFT JOIN rates FOR SYSTEM_TIME AS OF p ON c = currency AND d = \`day\``);
      expect(rows).toEqual([
        ['EUR', 1.1],
        ['EUR', 1.2],
        ['GBP', null],
      ]);
    });

    test.each([
      [{ url: 'jdbc:oracle:thin:@db' }, 'must be one that starts with jdbc:postgresql://'],
      [{ 'scan.fetchsize': 1 }, "Did you mean 'scan.fetch-size'"],
      [{ 'scan.partition.column': 'id' }, "needs the option 'scan.partition.num'"],
      [
        { 'sink.delivery-guarantee': 'at-least-once', 'sink.refused-rows': 'fail' },
        'is only for a table that is written exactly once',
      ],
    ])('refuses %o', (options, message) =>
      expect(compileScript(`${table('t', 'id INT', options)} SELECT * FROM t`)).rejects.toThrow(message),
    );
  });
});
