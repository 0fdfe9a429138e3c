import { expect, test } from 'vitest';
import { launchPostgres } from '../../scripts/services/postgres.ts';
import { eventually, tempFolder } from '../test-support/cli.ts';
import { run } from '../test-support/jobs.ts';
import { checkpointed, next, nextChanges, useCapturedDatabase } from './test-support/change-capture.ts';
import { DATABASES } from './test-support/databases.ts';
import { startLasting, warningsOf } from './test-support/store-jobs.ts';

const db = useCapturedDatabase(DATABASES[0]);
const numbers = (table: string) => db.create(table, 'id INT PRIMARY KEY', `INSERT INTO ${table} VALUES (1)`);
const ofSlot = async (slot: string, what: string) =>
  (await db.sql(`SELECT ${what} FROM pg_replication_slots WHERE slot_name = '${slot}'`))[0]?.[0];
const slots = async () => (await db.sql('SELECT slot_name FROM pg_replication_slots')).flat();
const endOfLog = async () => (await db.sql('SELECT pg_current_wal_lsn()'))[0][0];
const stored = (interval: number = 20) => ({ checkpoints: { dir: tempFolder(), interval } });

test('a captured row equals a scanned one, whatever the database is set to', async () => {
  const values = {
    BIGINT: '-9007199254740993',
    'NUMERIC(30, 2)': '1234567890123456789012.70',
    NUMERIC: "'NaN'",
    REAL: '0.1234567',
    FLOAT8: '1e-310',
    BOOLEAN: 'true',
    TEXT: "E'é 😀 \\\\ \\n'",
    'CHAR(4)': "'a'",
    BYTEA: "'\\x00ff'",
    JSONB: `'{"b": 1.0, "a": [null]}'`,
    DATE: "'0044-03-15 BC'",
    TIME: "'01:02:03.5'",
    TIMESTAMP: "'2025-10-26 02:30:00.000001'",
    TIMESTAMPTZ: "'2025-10-26 02:30+02'",
    INTERVAL: "'1 day 2 hours'",
    UUID: 'gen_random_uuid()',
    'INT[]': "'{{1,NULL},{3,4}}'",
    'TEXT[]': `'{"a,b",NULL,"NULL"}'`,
    mood: "'glad'",
    positive: '5',
  };
  const columns = Object.keys(values).map((type, at) => `c${at} ${type}`);
  const insert = (id: number) => `INSERT INTO typed VALUES (${id}, ${Object.values(values).join()})`;
  await db.sql(
    ...["CREATE TYPE mood AS ENUM ('glad')", 'CREATE DOMAIN positive AS BIGINT'],
    ...["TimeZone = 'Asia/Kathmandu'", 'DateStyle = German', 'bytea_output = escape', 'extra_float_digits = -3'].map(
      (setting) => `ALTER DATABASE postgres SET ${setting}`,
    ),
  );
  await db.create('typed', `id INT PRIMARY KEY, ${columns.join()}`, insert(1));
  const job = db.capture('typed');
  const copied = await next(job, 1);
  await db.sql(insert(2), 'INSERT INTO typed (id) VALUES (3)');
  const captured = [...copied, ...(await next(job, 2))].map(({ after }) => after);
  const { output } = await run((env) => env.fromSource(db.source({ url: db.url, table: 'typed' })));
  expect(captured).toStrictEqual(output);
  expect(captured[1]).toMatchObject({ c0: -9007199254740993n, c13: new Date('2025-10-26T00:30Z'), c19: 5n });
});

test('a TOAST value that an update leaves alone is still in the new row', async () => {
  const body = "SELECT string_agg(md5(n::text), '') FROM generate_series(1, 3125) n";
  await db.create('articles', 'id INT PRIMARY KEY, n INT, body TEXT', `INSERT INTO articles VALUES (1, 5, (${body}))`);
  const job = db.capture('articles');
  await next(job, 1);
  await db.sql('UPDATE articles SET n = 6');
  const [[text]] = await db.sql(body);
  expect(text).toHaveLength(100_000);
  expect(await nextChanges(job, 1)).toEqual([['update', { id: 1, n: 5, body: text }, { id: 1, n: 6, body: text }]]);
});

test('the slot moves only after a checkpoint, and then also past the changes of other tables', async () => {
  await Promise.all([numbers('quiet'), numbers('busy')]);
  const job = db.capture('quiet', { slot: 'quiet' }, stored(3_600_000));
  await next(job, 1);
  await eventually(() =>
    expect(job.events).toContainEqual(
      expect.objectContaining({ checkpoint: expect.objectContaining({ status: 'COMPLETED' }) }),
    ),
  );
  const before = await endOfLog();
  await db.sql('INSERT INTO quiet VALUES (2)');
  await next(job, 1);
  // The reader has reported to the server since it got the row.
  const [[now]] = await db.sql('SELECT now()');
  await eventually(async () =>
    expect(await db.sql(`SELECT FROM pg_stat_replication WHERE reply_time > '${now}'`)).toHaveLength(1),
  );
  expect(await ofSlot('quiet', `confirmed_flush_lsn <= '${before}'`)).toBe('t');

  await db.sql('INSERT INTO busy SELECT generate_series(2, 1000)');
  const end = await endOfLog();
  await eventually(async () => {
    await job.request({ type: 'checkpoint' });
    expect(await ofSlot('quiet', `confirmed_flush_lsn >= '${end}'`)).toBe('t');
  });
  expect(job.output).toEqual([]);
});

test('a slot lasts as long as the checkpoints that need it', async () => {
  await numbers('slotted');
  const before = await slots();
  const [none, inMemory, inFolder] = [{ checkpoints: false as const }, {}, stored()].map((settings) =>
    db.capture('slotted', {}, settings),
  );
  for (const job of [none, inMemory, inFolder]) await next(job, 1);
  expect(await slots()).toHaveLength(before.length + 3);
  await checkpointed(inFolder);
  for (const job of [none, inMemory, inFolder]) await job.cancel();
  const [, statement, slot] = /(SELECT pg_drop_replication_slot\('(\w+)'\));/.exec(warningsOf(inFolder).join())!;
  await eventually(async () => expect(new Set(await slots())).toEqual(new Set([...before, slot])));
  await db.sql(statement);
});

test('a job that fails before its first checkpoint leaves no slot', async () => {
  await numbers('abandoned');
  const before = await slots();
  const job = startLasting(
    (env) => env.fromSource(db.changes('abandoned')).union(env.fromSource(db.changes('misspelt'))),
    stored(),
  );
  await expect(job.done).rejects.toThrow('has no table "misspelt"');
  expect(await db.sql("SELECT FROM pg_publication_tables WHERE tablename = 'abandoned'")).toHaveLength(1);
  expect(before).toEqual(expect.arrayContaining(await slots()));
});

test.each([
  ['gone', "SELECT pg_drop_replication_slot('gone')", /slot gone .* is gone, so the changes since/],
  ['moved', "SELECT pg_replication_slot_advance('moved', pg_current_wal_lsn())", /has moved on to/],
])('a job whose slot has %s stops', async (slot, statement, cause) => {
  await numbers(slot);
  const settings = stored();
  const job = db.capture(slot, { slot }, settings);
  await checkpointed(job);
  await job.cancel();
  await eventually(() => db.sql(`INSERT INTO ${slot} SELECT max(id) + 1 FROM ${slot}`, statement));
  await expect(db.capture(slot, { slot }, settings).done).rejects.toThrow(cause);
  // Started anew, it takes the slot as it finds it.
  const anew = db.capture(slot, { slot }, stored());
  await next(anew, 2);
  await db.sql(`INSERT INTO ${slot} VALUES (0)`);
  await eventually(() => expect(anew.output.at(-1)?.after).toEqual({ id: 0 }));
});

test('each thing that is missing is named with the statement that gives it', async () => {
  await db.sql(
    "CREATE ROLE reader LOGIN PASSWORD 'reader-secret'",
    'CREATE TABLE guarded (id INT PRIMARY KEY)',
    'INSERT INTO guarded VALUES (1)',
  );
  await db.sql("CREATE PUBLICATION picky WITH (publish = 'insert')");
  const open = (more = {}) => db.capture('guarded', { username: 'reader', password: 'reader-secret', ...more });
  async function mend(more: object, ...starts: string[]) {
    for (const start of starts) {
      const { message } = await open(more).done.catch((error) => error);
      const [, statement] = /\b[Rr]un ([A-Z].*);$/m.exec(message) ?? [message, message];
      expect(statement).toMatch(new RegExp(`^${start}`));
      await db.sql(statement);
    }
    const job = open(more);
    expect(await next(job, 1)).toHaveLength(1);
    return job;
  }
  await mend({}, 'ALTER ROLE', 'GRANT SELECT', 'ALTER TABLE .* REPLICA IDENTITY FULL', 'CREATE PUBLICATION');
  const job = await mend({ publication: 'picky' }, 'ALTER PUBLICATION .* ADD TABLE', 'ALTER PUBLICATION .* SET');
  await db.sql("ALTER PUBLICATION picky SET (publish = 'insert')");
  await expect(job.done).rejects.toThrow('leaves some kinds of change out');
});

test('a table whose log would mislead is refused', async () => {
  await db.create('parted', 'id INT PRIMARY KEY) PARTITION BY HASH (id');
  await db.create('deferred', 'id INT PRIMARY KEY DEFERRABLE');
  await db.create(
    'computed',
    'id INT PRIMARY KEY, twice INT GENERATED ALWAYS AS (id * 2) STORED',
    'INSERT INTO computed VALUES (1)',
  );
  await expect(db.capture('parted').done).rejects.toThrow('has partitions');
  await expect(db.capture('deferred').done).rejects.toThrow('deferrable primary key');
  await expect(db.capture('computed', { columns: ['twice'] }).done).rejects.toThrow('is generated');
  const job = db.capture('computed');
  expect(await nextChanges(job, 1)).toEqual([['insert', null, { id: 1 }]]);
  await db.sql('ALTER TABLE computed REPLICA IDENTITY DEFAULT', 'DELETE FROM computed');
  await expect(job.done).rejects.toThrow('REPLICA IDENTITY changed');
});

test('a server is told what to set', async () => {
  const stock = await launchPostgres();
  try {
    const session = db.session(stock.url);
    await session.query('CREATE TABLE orders (id INT PRIMARY KEY)');
    await expect(db.capture('orders', { url: stock.url }).done).rejects.toThrow(
      'run ALTER SYSTEM SET wal_level = logical; and restart',
    );
    await session.query('ALTER SYSTEM SET wal_level = logical');
    await session.query("ALTER SYSTEM SET synchronous_standby_names = '*'");
    await stock.stop();
    await stock.start();
    await expect(db.capture('orders', { url: stock.url }).done).rejects.toThrow('would take this job for a standby');
  } finally {
    await stock.close();
  }
});

test('a job whose log the server has removed stops', async () => {
  await numbers('overrun');
  const settings = stored();
  const job = db.capture('overrun', { slot: 'overrun' }, settings);
  await checkpointed(job);
  await job.cancel();
  await db.sql('ALTER SYSTEM SET max_slot_wal_keep_size = 0', 'SELECT pg_reload_conf()');
  await eventually(async () => {
    await db.sql('UPDATE overrun SET id = id + 1', 'SELECT pg_switch_wal()', 'CHECKPOINT');
    expect(await ofSlot('overrun', 'wal_status')).toBe('lost');
  });
  await expect(db.capture('overrun', { slot: 'overrun' }, settings).done).rejects.toThrow('max_slot_wal_keep_size');
});
