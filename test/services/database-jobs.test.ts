// Scans, lookups and sinks on PostgreSQL and MySQL, through restores and refusals.

import { cpSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Session, toServer } from '../../packages/connectors/src/database/index.ts';
import { Decimal, type EnvironmentOptions, type Sink, type Source } from '../../src/index.ts';
import { run, start } from '../test-support/jobs.ts';
import { heldSource, ledger, scratchFolder, until } from '../test-support/recovery.ts';
import { DATABASES, useDatabase } from './test-support/databases.ts';
import { upTo, warningsOf } from './test-support/store-jobs.ts';

const byHand = (dir: string): EnvironmentOptions => ({
  checkpoints: { dir, interval: '1h' },
  restart: { strategy: 'none' },
});
const ascending = (numbers: unknown[]) => numbers.map(Number).sort((a, b) => a - b);

describe.each(DATABASES)('$name', (database) => {
  const db = useDatabase(database);
  const fresh = (table: string, columns: string, ...more: string[]) =>
    db.sql(`DROP TABLE IF EXISTS ${table}`, `CREATE TABLE ${table} (${columns})`, ...more);

  describe('a scan', () => {
    const sourceOf = (more = {}) => db.source<{ n: number }>({ url: db.url, table: 'items', columns: ['n'], ...more });
    const scan = async (more = {}, parallelism = 3) =>
      (await run((env) => env.fromSource(sourceOf(more)), { parallelism })).output;
    const fill = (columns: string, values: string, count = 6000) =>
      fresh('items', `n int, ${columns}`, `INSERT INTO items SELECT n, ${values} FROM ${db.series(count)}`);

    /** Takes a checkpoint in the middle of a batch, and crashes. */
    async function interruptedScan(meanwhile: (had: number[]) => Promise<unknown>) {
      const [dir, output] = [scratchFolder(), ledger<number>()];
      let seen = 0;
      let checkpoint: Promise<unknown> | undefined;
      let isHeld = true;
      const launch = (parallelism: number) =>
        start(
          (env) =>
            void env.fromSource(sourceOf({ fetchSize: 700 })).sinkTo({
              ...output.sink,
              async open(context) {
                const writer = await output.sink.open(context);
                return {
                  ...writer,
                  write({ n }: { n: number }) {
                    if (++seen === 1000)
                      checkpoint = first.request({ type: 'checkpoint' }).then(() => (isHeld = false));
                    writer.write(n, NaN);
                    return checkpoint && isHeld ? new Promise((resolve) => setTimeout(resolve, 5)) : undefined;
                  },
                  prepare: (isLast: boolean) =>
                    isLast && context.parallelism === 1
                      ? new Promise((_, no) => no(new Error('Crash')))
                      : writer.prepare!(isLast),
                };
              },
            } as never),
          { ...byHand(dir), parallelism },
        );
      const first = launch(1);
      await expect(first.done).rejects.toThrow('Crash');
      const had = output.committed();
      expect(had.length).toBeGreaterThanOrEqual(1000);
      expect(had.length).toBeLessThan(6000);
      await meanwhile(had);
      const second = launch(2);
      await second.done;
      expect(warningsOf(second)).toEqual([]);
      return ascending(output.committed());
    }

    test.each([
      [
        'whole numbers far apart',
        'k bigint PRIMARY KEY',
        'CASE WHEN n % 2 = 0 THEN 9223372036854775807 - n ELSE -9007199254740993 - n END',
      ],
      ['text', 'k varchar(40) PRIMARY KEY', "concat(n % 7, 'é', n)"],
      ['exact numbers', 'k decimal(30,2) PRIMARY KEY', '1234567890123456789012 + n / 100.0'],
      ['two columns', 'a varchar(9), b int, PRIMARY KEY (a, b)', "concat('é', n % 3), -n"],
      ['a unique index', 'k int NOT NULL UNIQUE', 'n'],
      ['nothing', 'k int', '1'],
      db.isPostgres
        ? ['times', 'k timestamptz PRIMARY KEY', "now() + n * interval '1 microsecond'"]
        : ['times', 'k datetime(6) PRIMARY KEY', 'now() + INTERVAL n MICROSECOND'],
      db.isPostgres
        ? ['bytes', 'k bytea PRIMARY KEY', "decode(md5(n::text), 'hex')"]
        : ['bytes', 'k binary(32) PRIMARY KEY', 'unhex(sha2(n, 256))'],
      ...(db.isPostgres ? [] : [['labels', "a enum('z','a','m'), b int, PRIMARY KEY (a, b)", '1 + n % 3, n']]),
    ])('by a key of %s gives each row once', async (name, columns, values) => {
      await fill(columns, values);
      const rows = await scan({ fetchSize: 450 });
      expect(Object.keys(rows[0])).toEqual(['n']);
      expect(ascending(rows.map(({ n }) => n))).toEqual(upTo(6000));
      const splits = await sourceOf().splits!(3, { signal: new AbortController().signal } as never);
      expect(splits.length >= 3).toBe(name !== 'nothing');
    });

    test('takes a condition, a view with a key, and an empty table', async () => {
      await fill('k int PRIMARY KEY', 'n', 100);
      await db.sql('CREATE VIEW few AS SELECT n, n % 2 AS parity FROM items WHERE n < 4');
      const where = db.isPostgres ? 'n = ANY($1) OR n > $2 -- the last' : 'n IN (1, ?) OR n > ? -- the last';
      expect(await scan({ where, parameters: [db.isPostgres ? [1, 2] : 2, 99n], fetchSize: 1 })).toEqual([
        { n: 1 },
        { n: 2 },
        { n: 100 },
      ]);
      expect(await scan({ table: 'few', key: 'n' })).toEqual([{ n: 1 }, { n: 2 }, { n: 3 }]);
      await expect(scan({ table: 'few', key: 'parity' })).rejects.toThrow('must be unique and never NULL: see ["1"]');
      await expect(scan({ columns: ['m'] })).rejects.toThrow('has no column "m". It has n, k');
      await expect(scan({ table: 'none' })).rejects.toThrow('has no table "none"');
      await db.sql('DROP VIEW few', 'DELETE FROM items');
      expect(await scan()).toEqual([]);
    });

    test.runIf(db.isPostgres)('gives the rows of an inheriting table, whose keys may repeat', async () => {
      await fill('k int PRIMARY KEY', 'n', 3);
      await db.sql('CREATE TABLE heir () INHERITS (items)', 'INSERT INTO heir SELECT * FROM items');
      onTestFinished(async () => void (await db.sql('DROP TABLE heir')));
      expect(ascending((await scan({ fetchSize: 1 })).map(({ n }) => n))).toEqual([1, 1, 2, 2, 3, 3]);
      await expect(scan({ key: 'k' })).rejects.toThrow('must be unique');
    });

    test('resumes at another parallelism, though rows that it has read are gone', async () => {
      await fill('k int PRIMARY KEY', 'n');
      expect(await interruptedScan((had) => db.sql(`DELETE FROM items WHERE n <= ${had.length}`))).toEqual(upTo(6000));
    });

    test('with no key resumes only if the rows that it has read are the same', async () => {
      await fill('k int', 'n');
      expect(await interruptedScan(async () => {})).toEqual(upTo(6000));
      await expect(interruptedScan(([n]) => db.sql(`DELETE FROM items WHERE n = ${n}`))).rejects.toThrow(
        'cannot resume: it has no key',
      );
    });

    test('holds few wide rows at a time', async () => {
      await fill('k int PRIMARY KEY', 'n', 200);
      await db.sql("CREATE VIEW wide AS SELECT n, repeat('x', 200000) AS body FROM items");
      onTestFinished(async () => void (await db.sql('DROP VIEW wide')));
      const [source, closing] = [db.source({ url: db.url, table: 'wide' }) as Source<unknown>, new AbortController()];
      const context = { signal: closing.signal } as never;
      const sizes: number[] = [];
      for await (const batch of source.read((await source.splits!(1, context))[0], context)) {
        sizes.push((batch as { records: unknown[] }).records.length);
        await db.sql('SELECT 1');
      }
      closing.abort();
      expect(sizes.reduce((a, b) => a + b)).toBe(200);
      expect(Math.max(...sizes)).toBeLessThan(15);
    });
  });

  describe('a lookup', () => {
    test("gives each record the rows that the server's own equality finds", async () => {
      await fresh(
        'people',
        'id int PRIMARY KEY, name varchar(9), team int',
        `INSERT INTO people SELECT n - 1, concat('p', n - 1), n % 2 FROM ${db.series(100)}`,
      );
      const lookUp = (keys: unknown[], more = {}) => {
        const lookup = db.lookup({
          url: db.url,
          table: 'people',
          key: ([key]: unknown[]) => key,
          join: (_, rows) => rows.map(({ id }) => id),
          ...more,
        });
        return run((env) =>
          env
            .fromCollection(keys.map((key) => [key]))
            .mapAsync(lookup)
            .skipFailingRecords(),
        );
      };
      const { output, dropped } = await lookUp([...upTo(120), null, 2 ** 40, 'x', '7']);
      expect(output).toEqual([...upTo(120).map((id) => (id < 100 ? [id] : [])), [], [], [7]]);
      expect(dropped).toMatchObject([{ record: ['x'] }]);
      expect((await lookUp([1], { by: 'team' })).output[0]).toHaveLength(50);
      const pairs = [
        ['p1', 0],
        ['P1', 0],
        ['p1', 1],
        ['p1', null],
      ];
      expect((await lookUp(pairs, { by: ['name', 'team'] })).output).toEqual([[1], db.isPostgres ? [] : [1], [], []]);
    });

    test.each([
      [undefined, 'new'],
      [{ ttl: '1h' }, 'old'],
    ] as const)('with the cache %o then sees the %s row', async (cache, expected) => {
      await fresh('people', 'id int PRIMARY KEY, name text', "INSERT INTO people VALUES (1, 'old')");
      const input = heldSource([1, 1]);
      const lookup = db.lookup({
        url: db.url,
        table: 'people',
        cache,
        key: (id: number) => id,
        join: (_, [row]) => row.name,
      });
      const job = start((env) => env.fromSource(input.source).mapAsync(lookup));
      await input.release(1);
      await until(() => expect(job.output).toHaveLength(1));
      await db.sql("UPDATE people SET name = 'new'");
      input.end();
      expect((await job.done).output).toEqual(['old', expected]);
    });
  });

  const write = (rows: readonly unknown[], more = {}, options?: EnvironmentOptions) =>
    run(
      (env) =>
        void env
          .fromCollection(rows)
          .sinkTo(db.sink({ url: db.url, table: 'target', ...more }))
          .skipFailingRecords(),
      options,
    );

  const UPSERT = {
    mode: 'upsert',
    isDelete: ({ gone }: any) => gone,
    row: (change: any) => ({ ...change, gone: undefined }),
  };

  describe('upserts and deletes', () => {
    const AT_ONCE = { mode: 'upsert', guarantee: 'at-least-once' };

    test.each([{ ...AT_ONCE, batchSize: 1 }, { ...AT_ONCE, batchSize: 7 }, AT_ONCE, {}])(
      'leave the table as they would one by one, with %o',
      async (way) => {
        const field = fc.option(fc.option(fc.nat(99)), { nil: undefined });
        const change = fc.record({
          a: fc.nat(5),
          b: fc.constantFrom('x', 'y'),
          v: field,
          w: field,
          gone: fc.nat(4).map((n) => n === 0),
        });
        const changes = fc.sample(change, 200);
        const expected = new Map<string, unknown[]>();
        for (const { a, b, v, w, gone } of changes) {
          const [, , oldV = null, oldW = 5] = expected.get(a + b) ?? [];
          if (gone) expected.delete(a + b);
          else expected.set(a + b, [a, b, v === undefined ? oldV : v, w === undefined ? oldW : w]);
        }
        await fresh('target', 'a int, b varchar(1), v int, w int DEFAULT 5, PRIMARY KEY (a, b)');
        expect((await write(changes, { ...UPSERT, ...way })).dropped).toEqual([]);
        const rows = [...expected.keys()]
          .sort()
          .map((key) => expected.get(key)!.map((value) => value?.toString() ?? null));
        expect(await db.sql('SELECT * FROM target ORDER BY a, b')).toEqual(rows);
      },
    );

    test('drop just the records that the table refuses, and change no row of another key', async () => {
      await fresh('target', 'id int PRIMARY KEY, mail varchar(3) UNIQUE, n int CHECK (n > 0)');
      const bad = [
        { id: 1, mail: 'a', n: -1 },
        { id: 2, mail: 'a', n: 2 },
        { id: 3, mail: 'long', n: 3 },
        { id: null, n: 4 },
        { id: 5, m: 1 },
        { id: 1.5 },
      ];
      const { dropped } = await write([{ id: 1, mail: 'a', n: 1 }, ...bad, { id: 6, mail: 'b', n: 6 }], AT_ONCE);
      expect(dropped.map(({ record }) => record)).toEqual(expect.arrayContaining(bad));
      expect(dropped).toHaveLength(bad.length);
      expect(await db.sql('SELECT * FROM target ORDER BY id')).toEqual([
        ['1', 'a', '1'],
        ['6', 'b', '6'],
      ]);
      await write([{ mail: 'b', id: 7 }], { mode: 'upsert', key: 'mail' });
      expect(await db.numbers('SELECT id FROM target ORDER BY id')).toEqual([1, 7]);
      await expect(write([], { mode: 'upsert', key: 'n' })).rejects.toThrow(
        'needs a primary key or a unique index on exactly (n)',
      );
      const strict = run(
        (env) => void env.fromCollection([bad[0]]).sinkTo(db.sink({ url: db.url, table: 'target', ...AT_ONCE })),
      );
      await expect(strict).rejects.toThrow('refused a value');
    });

    test.runIf(!db.isPostgres)('keep apart keys that an index or a SET would take for others', async () => {
      await fresh('target', "k varchar(9), s set('a','b'), PRIMARY KEY (k(2))");
      const rows = [
        { k: 'abc', s: 'a' },
        { k: 'abd', s: 'b' },
      ];
      expect((await write(rows, AT_ONCE)).dropped).toMatchObject([{ record: rows[1] }]);
      const lookup = db.lookup({
        url: db.url,
        table: 'target',
        by: 's',
        key: (s: string) => s,
        join: (_, found) => found,
      });
      expect((await run((env) => env.fromCollection(['a', 'a,z']).mapAsync(lookup))).output).toEqual([[rows[0]], []]);
    });

    test('are repeated after a deadlock', async () => {
      await fresh('target', 'id int PRIMARY KEY, n int', `INSERT INTO target SELECT n, 0 FROM ${db.series(2)}`);
      const sessions = [1, 2].map(() => new Session(toServer(db.dialect, { url: db.url }, [], '')));
      let [tries, holding] = [0, 0];
      const swap = (session: Session, at: number) =>
        session.transaction(async () => {
          tries++;
          await session.query(`UPDATE target SET n = n + 1 WHERE id = ${1 + at}`);
          holding++;
          await until(() => expect(holding).toBeGreaterThan(1));
          await session.query(`UPDATE target SET n = n + 1 WHERE id = ${2 - at}`);
        });
      await Promise.all(sessions.map(swap)).finally(() => sessions.forEach(({ close }) => close()));
      expect(tries).toBeGreaterThan(2);
      expect(await db.numbers('SELECT n FROM target')).toEqual([2, 2]);
    });
  });

  describe('writing exactly once', () => {
    const stored = () => db.numbers('SELECT n FROM target ORDER BY n');
    const staged = async () => (await db.numbers('SELECT count(*) FROM millrace_staged'))[0];
    const reset = (more = '') =>
      fresh('target', `n int ${more}, pad text`, 'DROP TABLE IF EXISTS millrace_staged, millrace_refused');

    /** Every 30 of its rows fill a chunk. */
    function launch(dir: string, parallelism = 1, more = {}, wrap = (sink: Sink<number>) => sink) {
      const input = heldSource(upTo(300));
      const sink = db.sink({
        url: db.url,
        table: 'target',
        row: (n: number) => ({ n, pad: 'x'.repeat(35_000) }),
        ...more,
      });
      const job = start(
        (env) => void env.fromSource(input.source).sinkTo(wrap(sink)).setParallelism(parallelism),
        byHand(dir),
      );
      job.done.catch(() => {});
      onTestFinished(async () => void (await job.cancel()));
      const release = (count: number) => Promise.race([input.release(count), job.done]);
      const checkpointAt = async (count: number) => (await release(count), job.request({ type: 'checkpoint' }));
      return { ...job, release, checkpointAt, finish: () => (input.end(), job.done) };
    }

    test('shows rows only with their checkpoint, across restores and rescaling', async () => {
      await reset();
      const dir = scratchFolder();
      for (const [parallelism, count] of [
        [1, 50],
        [3, 100],
        [2, 150],
      ]) {
        const job = launch(dir, parallelism);
        await job.checkpointAt(count);
        await until(async () => expect(await stored()).toEqual(upTo(count)));
        await job.release(count + 120);
        await until(async () => expect(await staged()).toBeGreaterThan(0));
        expect(await stored()).toEqual(upTo(count));
        await job.cancel();
      }
      await launch(dir).finish();
      expect([await stored(), await staged()]).toEqual([upTo(300), 0]);
    });

    test('leaves no upsert from after the last checkpoint', async () => {
      await reset('PRIMARY KEY');
      const job = launch(scratchFolder(), 1, { mode: 'upsert' });
      await job.checkpointAt(50);
      await until(async () => expect(await stored()).toEqual(upTo(50)));
      await job.release(150);
      await until(async () => expect(await staged()).toBe(3));
      await job.cancel();
      expect([await stored(), await staged()]).toEqual([upTo(50), 0]);
    });

    test.each([
      ['the table has', 2],
      ['an earlier chunk has', 11],
    ])('upserts, late in a long commit, a key that %s', async (_, known) => {
      await reset('PRIMARY KEY');
      if (!db.isPostgres) await db.sql('ALTER TABLE target MODIFY pad longtext');
      await db.sql("INSERT INTO target VALUES (1, 'old'), (2, 'old')");
      // A deletion and a new row for each of 20 full batches, so that a savepoint spans two chunks.
      const changes = upTo(20).flatMap((n) => [
        { n: n === 19 ? 1 : -n, gone: true },
        ...(n === 19 ? [{ n: known, pad: 'again' }] : []),
        { n: 10 + n, pad: 'x'.repeat(2 ** 20) },
      ]);
      await write(changes, UPSERT);
      expect([await stored(), await staged()]).toEqual([[2, ...upTo(20).map((n) => 10 + n)], 0]);
      expect(await db.numbers("SELECT n FROM target WHERE pad = 'again'")).toEqual([known]);
    });

    test('takes every spelling of a number for one key, and keeps apart those that a double would not', async () => {
      await fresh('target', 'n bigint PRIMARY KEY, pad text');
      const big = 2n ** 53n;
      const keys = [7, '7', 7n, '007', Decimal.parse('7.0'), big, big + 1n, String(big)];
      const isDelete = ({ pad }: any) => pad === 'gone';
      const rows = [...keys.map((n, at) => ({ n, pad: `${at}` })), { n: 8n, pad: 'x' }, { n: '8', pad: 'gone' }];
      await write(rows, { mode: 'upsert', isDelete });
      expect(await db.sql('SELECT * FROM target ORDER BY n')).toEqual([
        ['7', '4'],
        [`${big}`, '7'],
        [`${big + 1n}`, '6'],
      ]);
    });

    test.each(['before', 'after'])('upserts once though the job crashes just %s a commit', async (when) => {
      await reset('PRIMARY KEY');
      await db.sql('INSERT INTO target (n) VALUES (100)');
      const dir = scratchFolder();
      const crashing = (sink: Sink<number>): Sink<number> => ({
        ...sink,
        async commit(...call) {
          if (when === 'after') await sink.commit!(...call);
          throw new Error('Crash');
        },
      });
      await expect(launch(dir, 1, { mode: 'upsert' }, crashing).finish()).rejects.toThrow('Crash');
      expect(await stored()).toEqual(when === 'after' ? upTo(300) : [100]);
      // Rows that were applied a second time would bring it back.
      await db.sql('DELETE FROM target WHERE n = 1');
      await launch(dir, 1, { mode: 'upsert' }).finish();
      expect([await stored(), await staged()]).toEqual([upTo(300).slice(when === 'after' ? 1 : 0), 0]);
    });

    test.runIf(db.isPostgres)('copies new keys in, and upserts from the first that exists', async () => {
      await reset('PRIMARY KEY');
      await db.sql(
        'INSERT INTO target (n) VALUES (100)',
        'CREATE FUNCTION tell() RETURNS trigger LANGUAGE plpgsql AS ' +
          '$$BEGIN NEW.pad = left(current_query(), 4); RETURN NEW; END$$',
        'CREATE TRIGGER tell BEFORE INSERT ON target FOR EACH ROW EXECUTE FUNCTION tell()',
      );
      await launch(scratchFolder(), 1, { mode: 'upsert' }).finish();
      expect(await db.sql('SELECT pad, min(n), max(n) FROM target GROUP BY pad ORDER BY pad')).toEqual([
        ['COPY', '1', '90'],
        ['INSE', '91', '300'],
      ]);
      await reset('PRIMARY KEY DEFERRABLE');
      await expect(write([], { mode: 'upsert' })).rejects.toThrow('by a key that is DEFERRABLE');
    });

    describe('with large commits from two subtasks', () => {
      const connections = async () => (await db.numbers('SELECT count(DISTINCT who) FROM target'))[0];
      /** `around` stands in for the step in which they are committed side by side. */
      const finish = (dir: string, more = {}, around = (step: () => unknown) => step()) =>
        launch(dir, 2, more, (sink) => ({
          ...sink,
          commitTogether: async (due) => void (await around(() => sink.commitTogether!(due))),
        })).finish();
      const resetWithWho = async (more = '') => {
        await reset(`PRIMARY KEY ${more}, who int ${db.isPostgres ? 'DEFAULT pg_backend_pid()' : ''}`);
        if (!db.isPostgres)
          await db.sql('CREATE TRIGGER who BEFORE INSERT ON target FOR EACH ROW SET NEW.who = connection_id()');
      };

      test.each(['append', 'upsert'])('%ss on a connection for each, and not again after a crash', async (mode) => {
        await resetWithWho();
        const dir = scratchFolder();
        const crash = async (step: () => unknown) => (await step(), Promise.reject(new Error('Crash')));
        await expect(finish(dir, { mode }, crash)).rejects.toThrow('Crash');
        expect([await stored(), await staged(), await connections()]).toEqual([upTo(300), 0, 2]);
        await db.sql('DELETE FROM target');
        await finish(dir, { mode });
        expect(await stored()).toEqual([]);
      });

      test('leaves a subtask with a refused row to the usual commit', async () => {
        await resetWithWho('CHECK (n <> 250)');
        await finish(scratchFolder(), { refusedRows: 'set-aside' });
        expect([await stored(), await staged()]).toEqual([upTo(300).filter((n) => n !== 250), 0]);
      });

      test('commits nothing if another copy takes over meanwhile', async () => {
        await resetWithWho();
        const blocker = new Session(toServer(db.dialect, { url: db.url }, [], ''));
        onTestFinished(blocker.close);
        const waits = db.isPostgres
          ? 'SELECT 1, count(*) FROM pg_locks WHERE NOT granted'
          : "SHOW GLOBAL STATUS LIKE 'Innodb_row_lock_current_waits'";
        async function takeOverDuring(step: () => unknown) {
          await blocker.query('BEGIN');
          await blocker.query(`INSERT INTO target (n) SELECT n FROM ${db.series(300)}`);
          let hasEnded = false;
          const moving = Promise.resolve(step()).finally(() => (hasEnded = true));
          await until(async () => expect(hasEnded || (await db.sql(waits))[0][1] === '2').toBe(true));
          await db.sql('UPDATE millrace_sinks SET attempt = attempt + 1');
          await blocker.query('ROLLBACK');
          await moving;
        }
        await expect(finish(scratchFolder(), {}, takeOverDuring)).rejects.toThrow('Another copy of this job');
        expect(await stored()).toEqual([]);
      });

      test('leaves them to the usual commit if they wait for a lock', async () => {
        await resetWithWho();
        const blocker = new Session(toServer(db.dialect, { url: db.url }, [], ''));
        onTestFinished(blocker.close);
        await finish(scratchFolder(), {}, async (step) => {
          await blocker.query('BEGIN');
          await blocker.query('INSERT INTO target (n) VALUES (250)');
          await step();
          expect(await stored()).not.toContain(250);
          await blocker.query('ROLLBACK');
        });
        expect([await stored(), await staged()]).toEqual([upTo(300), 0]);
      });
    });

    test('does not disturb another job on the same table', async () => {
      await reset();
      const [first, second] = [launch(scratchFolder()), launch(scratchFolder())];
      await Promise.all([first.release(100), second.release(100)]);
      await Promise.all([first.finish(), second.finish()]);
      expect(await stored()).toEqual(upTo(300).flatMap((n) => [n, n]));
    });

    test('shuts out the older of two copies that have the same checkpoints, and refuses a stale one', async () => {
      await reset();
      const [dir, copy, stale] = upTo(3).map(() => join(scratchFolder(), 'checkpoints'));
      const first = launch(dir);
      await first.checkpointAt(50);
      await first.cancel();
      for (const to of [copy, stale]) cpSync(dir, to, { recursive: true });
      const older = launch(dir);
      await older.release(120);
      await until(async () => expect(await staged()).toBeGreaterThan(0));
      const newer = launch(copy);
      await newer.release(150);
      await expect(older.finish()).rejects.toThrow('Another copy of this job');
      await newer.finish();
      await expect(launch(stale).finish()).rejects.toThrow('they would be written twice');
      expect(await stored()).toEqual(upTo(300));
    });

    test('keeps the rows of a commit that is refused, until the cause is gone or they are set aside', async () => {
      await reset('UNIQUE');
      await db.sql('INSERT INTO target (n) VALUES (40), (70)');
      const dir = scratchFolder();
      await expect(launch(dir).finish()).rejects.toThrow(/Cannot commit the row \{"n":"40"/);
      await db.sql('DELETE FROM target WHERE n = 40');
      await expect(launch(dir).finish()).rejects.toThrow(/Cannot commit the row \{"n":"70"/);
      expect(await stored()).toEqual([70]);
      const job = launch(dir, 1, { refusedRows: 'set-aside' });
      await job.finish();
      expect(warningsOf(job)).toEqual([expect.stringContaining('refused 1 row')]);
      expect(await stored()).toEqual(upTo(300));
      expect((await db.sql('SELECT refused_row FROM millrace_refused')).map(([row]) => JSON.parse(row!).n)).toEqual([
        '70',
      ]);
    });

    test('says so when staged rows have gone', async () => {
      await reset();
      const job = launch(scratchFolder());
      await job.release(100);
      await until(async () => expect(await staged()).toBeGreaterThan(0));
      await db.sql('DELETE FROM millrace_staged');
      await expect(job.finish()).rejects.toThrow('Output is lost');
      expect(await stored()).toEqual([]);
    });

    test('drops what the catalog rules out before staging it, and leaves the rest to defaults', async () => {
      await fresh(
        'target',
        'id serial, n smallint NOT NULL, s varchar(2), d decimal(3,1), twice int GENERATED ALWAYS AS (2 * n) STORED',
      );
      const bad = [
        { n: null },
        { s: 'a' },
        { n: 40_000 },
        { n: 'x' },
        { n: 1, s: 'abc' },
        { n: 1, d: 99.96 },
        { n: 1, s: '\ud800' },
        { n: 1, e: 1 },
        7,
      ];
      const { dropped } = await write([{ n: 1, s: '😀😀', twice: 0 }, ...bad, { n: '2', d: 99.94 }]);
      expect(dropped.map(({ record }) => record)).toEqual(bad);
      expect(await db.sql('SELECT * FROM target ORDER BY id')).toEqual([
        ['1', '1', '😀😀', null, '2'],
        ['2', '2', null, '99.9', '4'],
      ]);
    });

    test.runIf(!db.isPostgres)('refuses a table with no transactions, and a row that no packet holds', async () => {
      await fresh('target', 'body longtext');
      const [limit] = await db.numbers('SELECT @@max_allowed_packet');
      const sink = db.sink({ url: db.url, table: 'target', row: (size: number) => ({ body: 'x'.repeat(size) }) });
      const sizes = [limit, limit - 2 ** 21];
      const { dropped } = await run((env) => void env.fromCollection(sizes).sinkTo(sink).skipFailingRecords());
      expect([dropped[0].record, ...(await db.numbers('SELECT length(body) FROM target'))]).toEqual(sizes);
      await db.sql('DELETE FROM target', 'ALTER TABLE target ENGINE MyISAM');
      await expect(write([])).rejects.toThrow('only to a table with transactions');
    });
  });
});
