// On MariaDB, or on the MySQL server whose path is in MYSQLD.

import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, tempFolder } from '../test-support/cli.ts';
import { run } from '../test-support/jobs.ts';
import { checkpointed, next, nextChanges, useCapturedDatabase } from './test-support/change-capture.ts';
import { DATABASES } from './test-support/databases.ts';

const isMariaDb = !process.env.MYSQLD;
const db = useCapturedDatabase(DATABASES[1]);
const numbers = (table: string) => db.create(table, 'id INT PRIMARY KEY, n INT', `INSERT INTO ${table} VALUES (1, 1)`);
const stored = () => ({ checkpoints: { dir: tempFolder(), interval: 20 } });
const quoted = (...texts: string[]) => texts.map((text) => `'${text}'`);
const drawn = (texts: fc.Arbitrary<string>) => fc.sample(texts, 30);
const digits = (most: number) => fc.stringMatching(new RegExp(`^\\d{1,${most}}$`));
const decimals = (whole: number, scale: number) =>
  drawn(fc.tuple(fc.constantFrom('', '-'), digits(whole), digits(scale)).map(([sign, a, b]) => `${sign}${a}.${b}`));
const doubles = drawn(fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value.toExponential()));
const allBytes = (from: number, skipped: number[] = []) =>
  `x'${Buffer.from(Array.from({ length: 256 - from }, (_, at) => from + at).filter((byte) => !skipped.includes(byte))).toString('hex')}'`;
const times = quoted('-838:59:58.999999', '-00:00:00.01', '-00:00:01', '-01:59:59.5', '00:00:00', '838:59:58.123456');

const VALUES: Record<string, string[]> = {
  GEOMETRY: ['POINT(1, 2)'],
  YEAR: ['0', '1901', '2155'],
  TINYINT: ['-128', '127'],
  'TINYINT UNSIGNED': ['255'],
  'SMALLINT UNSIGNED': ['65535'],
  MEDIUMINT: ['-8388608'],
  'INT UNSIGNED': ['4294967295'],
  BIGINT: ['-9223372036854775808', '9007199254740993'],
  'BIGINT UNSIGNED': ['18446744073709551615'],
  FLOAT: ['0.1234567', '-3e38'],
  DOUBLE: doubles,
  'DECIMAL(65, 30)': decimals(35, 30),
  'DECIMAL(18, 9)': decimals(9, 9),
  'DECIMAL(4, 4)': ['-0.0001', '0'],
  'DECIMAL(10, 0)': ['-9999999999', '0'],
  'BIT(1)': ['0', '1'],
  'BIT(12)': ['4095', '1'],
  DATE: quoted('0000-00-00', '0001-01-01', '9999-12-31'),
  DATETIME: quoted('0000-00-00', '9999-12-31 23:59:59'),
  'DATETIME(3)': quoted('2025-10-26 02:30:00.12'),
  'DATETIME(6)': quoted('1000-01-01 00:00:00.000001'),
  'TIMESTAMP(5) NULL': quoted('0000-00-00', '2038-01-19 03:14:07.99999'),
  ...Object.fromEntries([0, 1, 4, 6].map((precision) => [`TIME(${precision})`, times])),
  'CHAR(100)': quoted('é😀  ', ''),
  'VARCHAR(300)': quoted('\ufeff a ', '😀'.repeat(300)),
  'VARCHAR(255) CHARACTER SET latin1': [allBytes(1)],
  'TEXT CHARACTER SET latin2': [allBytes(0xa0)],
  'TEXT CHARACTER SET cp1250': [allBytes(0x80, [0x81, 0x83, 0x88, 0x90, 0x98])],
  'TEXT CHARACTER SET cp1251': [allBytes(0x80, [0x98])],
  'TEXT CHARACTER SET koi8r': [allBytes(0x80)],
  'TINYTEXT CHARACTER SET utf16': quoted('a😀'),
  'TINYTEXT CHARACTER SET gbk': quoted('中文'),
  LONGTEXT: ["repeat('é', 70000)"],
  'BINARY(4)': ["x'0100'"],
  'VARBINARY(9)': ["x'00ff00'", "''"],
  MEDIUMBLOB: [allBytes(0)],
  "ENUM('é', 'b,c') CHARACTER SET latin1": quoted('é', 'b,c'),
  [`SET(${quoted(...Array.from({ length: 64 }, (_, at) => `s${at}`)).join()})`]: quoted('', 's0,s31,s32,s63'),
  JSON: [
    ...quoted(
      'null',
      '{"b": 1.0, "10": [true, false, null, -1, 70000, 18446744073709551615], "": {"é": "\\\\u0001\\\\n\\\\"😀"}}',
    ),
    ...quoted(
      `[${doubles.join()}]`,
      '[1e14, 1e15, 1e16, 123456789012345678.0, 1234567890123456.5, 1e-14, 1e-15, 1e-16, -0.0, 0.5]',
    ),
    "JSON_ARRAY(repeat('x', 70000), 70000, -70000, 1, JSON_OBJECT('a', 4294967295))",
    "JSON_ARRAY(1.50, DATE '2025-01-02', TIME '-01:02:03.5', TIMESTAMP '2025-01-02 03:04:05', CAST(repeat('a', 100) AS BINARY))",
  ],
  ...(isMariaDb && {
    UUID: quoted('123e4567-e89b-12d3-a456-426655440000'),
    INET4: quoted('192.0.2.0'),
    INET6: quoted(
      '::',
      '::1',
      '2001:db8::',
      '2001:db8:0:1:2:3:4:5',
      '1:0:0:2:0:0:0:3',
      '::ffff:192.0.2.1',
      '::192.0.2.1',
    ),
  }),
};

test('a captured row equals a scanned one', async () => {
  const columns = Object.keys(VALUES).map((type, at) => `c${at} ${type}`);
  const rows = (first: number) =>
    Array.from(
      { length: 31 },
      (_, at) =>
        `(${first + at}, ${Object.values(VALUES)
          .map((values) => values[at] ?? 'NULL')
          .join()})`,
    );
  await db.create('typed', `id INT PRIMARY KEY, ${columns.join()}`, `INSERT INTO typed VALUES ${rows(0).join()}`);
  const job = db.capture('typed');
  const copied = await next(job, 31);
  await db.sql(`INSERT INTO typed VALUES ${rows(100).join()}`);
  const captured = [...copied, ...(await next(job, 31))].map(({ after }) => after);
  const { output } = await run((env) => env.fromSource(db.source({ url: db.url, table: 'typed' })));
  for (const [at, row] of output.entries()) expect(captured[at]).toStrictEqual(row);
  expect(output).toHaveLength(62);
  expect(captured[31]).toMatchObject({ c1: 0, c7: -(2n ** 63n), c8: 2n ** 64n - 1n });
});

test('a row of more than one packet arrives whole', async () => {
  await db.create('large', 'id INT PRIMARY KEY, body LONGBLOB', "INSERT INTO large VALUES (1, repeat('a', 9000000))");
  const job = db.capture('large');
  await next(job, 1);
  await db.sql("UPDATE large SET body = concat(body, 'b')");
  const [{ before, after }] = await next(job, 1);
  expect([before.body.length, after.body.length, after.body.at(-1)]).toEqual([9_000_000, 9_000_001, 98]);
});

test('the position moves on a quiet table, and a binlog that is purged past it stops the job', async () => {
  await Promise.all([numbers('quiet'), numbers('busy')]);
  async function purge() {
    await eventually(async () => {
      const [file] = (await db.sql('SHOW BINARY LOGS')).at(-1)!;
      expect(await db.sql(`PURGE BINARY LOGS TO '${file}'`, 'SHOW BINARY LOGS')).toHaveLength(1);
    });
  }
  const settings = stored();
  const source = db.changes('quiet');
  let file = 0n;
  const watched: typeof source = {
    ...source,
    checkpointed: ([{ cursor }]: any) => void (file = (cursor?.position.offset ?? 0n) >> 32n),
  };
  const first = db.capture(watched, {}, settings);
  await next(first, 1);
  const [name] = (await db.sql('UPDATE busy SET n = 2', 'FLUSH BINARY LOGS', 'SHOW BINARY LOGS')).at(-1)!;
  await eventually(() => expect(file).toBe(BigInt(name!.split('.')[1])));
  await first.cancel();
  await purge();

  const second = db.capture('quiet', {}, settings);
  await db.sql('UPDATE quiet SET n = 2');
  expect(await nextChanges(second, 1)).toEqual([['update', { id: 1, n: 1 }, { id: 1, n: 2 }]]);
  await checkpointed(second);
  await second.cancel();
  await db.sql('UPDATE quiet SET n = 3', 'FLUSH BINARY LOGS');
  await purge();
  await expect(db.capture('quiet', {}, settings).done).rejects.toThrow(`has purged ${name}`);
});

test.each([
  ['as_statement', ["SET binlog_format = 'STATEMENT'", 'UPDATE as_statement SET n = 2'], 'binlog_format'],
  ['minimal', ["SET binlog_row_image = 'MINIMAL'", 'UPDATE minimal SET n = 2'], 'binlog_row_image'],
  [
    'prepared',
    ["XA START 'x'", 'UPDATE prepared SET n = 2', "XA END 'x'", "XA PREPARE 'x'", "XA ROLLBACK 'x'"],
    'XA transaction',
  ],
  [
    'swapped',
    ['CREATE TABLE fresh LIKE swapped', 'RENAME TABLE swapped TO stale, fresh TO swapped'],
    'replaced by another',
  ],
])('a change whose rows the binlog cannot vouch for stops the job: %s', async (table, statements, cause) => {
  await numbers(table);
  const job = db.capture(table);
  await next(job, 1);
  await db.sql(...statements);
  await expect(job.done).rejects.toThrow(cause);
  expect(job.output).toEqual([]);
});

test('each thing that is missing is named with the statement that gives it', async () => {
  await db.create(
    'guarded',
    'id INT PRIMARY KEY',
    'ALTER TABLE guarded ENGINE = MyISAM',
    'INSERT INTO guarded VALUES (1)',
  );
  await db.sql("CREATE USER reader IDENTIFIED BY 'reader-secret'", 'GRANT SELECT ON guarded TO reader');
  await db.sql("SET GLOBAL binlog_format = 'MIXED'", "SET GLOBAL binlog_row_metadata = 'MINIMAL'");
  onTestFinished(
    async () => void (await db.sql("SET GLOBAL binlog_format = 'ROW', GLOBAL binlog_row_metadata = 'FULL'")),
  );
  const open = () => db.capture('guarded', { username: 'reader', password: 'reader-secret' });
  const starts = [
    "SET \\w+ binlog_format = 'ROW'; SET \\w+ binlog_row_metadata = 'FULL'",
    ...[
      'ALTER TABLE .* InnoDB',
      'GRANT REPLICATION CLIENT',
      ...(isMariaDb ? [] : ['GRANT LOCK TABLES']),
      'GRANT REPLICATION SLAVE',
    ],
  ];
  for (const start of starts) {
    const { message } = await open().done.catch((error) => error);
    const [, statements] = /\b[Rr]un ([A-Z].*);/.exec(message) ?? [message, message];
    expect(statements).toMatch(new RegExp(`^${start}`));
    await db.sql(...statements.split(';'));
  }
  const job = open();
  await next(job, 1);
  await db.sql('INSERT INTO guarded VALUES (2)');
  expect(await nextChanges(job, 1)).toEqual([['insert', null, { id: 2 }]]);
});

test('a foreign key that cascades is refused, unless it is to be ignored', async () => {
  await numbers('parents');
  await db.create(
    'children',
    'id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES parents (id) ON DELETE CASCADE',
    'INSERT INTO children VALUES (1)',
  );
  await expect(db.capture('children').done).rejects.toThrow(/ON DELETE CASCADE.*ignoreCascades/);
  expect(await next(db.capture('children', { ignoreCascades: true }), 1)).toHaveLength(1);
});

test('a job whose binlog was reset stops', async () => {
  await numbers('forgotten');
  const settings = stored();
  const job = db.capture('forgotten', {}, settings);
  await checkpointed(job);
  await job.cancel();
  await eventually(() => db.sql(isMariaDb ? 'RESET MASTER' : 'RESET BINARY LOGS AND GTIDS'));
  await expect(db.capture('forgotten', {}, settings).done).rejects.toThrow(/binlog.*Start the job anew/);
});
