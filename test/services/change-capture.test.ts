import { describe, expect, test } from 'vitest';
import type { Source } from '../../src/index.ts';
import { createTableEnvironment } from '../../src/sql.ts';
import { eventually, tempFolder } from '../test-support/cli.ts';
import { start } from '../test-support/jobs.ts';
import {
  checkpointed,
  completedCheckpoints,
  next,
  nextChanges,
  useCapturedDatabase,
} from './test-support/change-capture.ts';
import { DATABASES } from './test-support/databases.ts';
import { restartsOf, startLasting, upTo, warningsOf } from './test-support/store-jobs.ts';

/** Gives so many batches, and then no more. */
const stalling = <T>(source: Source<T>, batches: number): Source<T> => ({
  ...source,
  async *read(split, context) {
    let count = 0;
    for await (const batch of source.read(split, context)) {
      yield batch;
      if (++count === batches) await new Promise((end) => context.signal.addEventListener('abort', end));
    }
  },
});

describe.each(DATABASES)('$name', (database) => {
  const db = useCapturedDatabase(database);
  const row = (id: number, qty: number) => ({ id, qty });
  const stock = (table: string) =>
    db.create(table, 'id INT PRIMARY KEY, qty INT', `INSERT INTO ${table} VALUES (1, 5)`);

  describe('streams', () => {
    test('the rows come first, then what is committed, and a changed key is a delete and an insert', async () => {
      await Promise.all([stock('plain'), stock('other')]);
      const job = db.capture('plain');
      expect(await next(job, 1)).toEqual([{ op: 'insert', before: null, after: row(1, 5), committedAt: null }]);
      const begun = Date.now();
      await db.sql(
        ...['BEGIN', 'INSERT INTO plain VALUES (9, 9)', 'ROLLBACK', 'UPDATE other SET qty = 0', 'TRUNCATE other'],
        ...['UPDATE plain SET id = 2', 'UPDATE plain SET qty = NULL', 'INSERT INTO plain VALUES (3, 7)'],
        ...['DELETE FROM plain WHERE id = 2', 'TRUNCATE plain'],
      );
      const changes = await next(job, 6);
      expect(changes.map(({ op, before, after }) => [op, before, after])).toEqual([
        ['delete', row(1, 5), null],
        ['insert', null, row(2, 5)],
        ['update', row(2, 5), { id: 2, qty: null }],
        ['insert', null, row(3, 7)],
        ['delete', { id: 2, qty: null }, null],
        ['truncate', null, null],
      ]);
      // MariaDB has whole seconds.
      for (const { committedAt } of changes) expect(+committedAt!).toBeGreaterThan(begun - 2000);
      for (const { committedAt } of changes) expect(+committedAt!).toBeLessThanOrEqual(Date.now());
    });

    test('a changed key leaves only the new row in a table that is upserted', async () => {
      await Promise.all([stock('moved'), db.sql('CREATE TABLE moved_copy (id INT PRIMARY KEY, qty INT)')]);
      const sink = db.sink<any>({
        ...{ url: db.url, table: 'moved_copy', mode: 'upsert', guarantee: 'at-least-once' },
        row: ({ before, after }) => after ?? before,
        isDelete: ({ op }) => op === 'delete',
      });
      startLasting((env) => void env.fromSource(db.changes('moved')).sinkTo(sink));
      await eventually(async () => expect(await db.sql('SELECT * FROM moved_copy')).toEqual([['1', '5']]));
      await db.sql('UPDATE moved SET id = 2');
      await eventually(async () => expect(await db.sql('SELECT * FROM moved_copy')).toEqual([['2', '5']]));
    });

    test('a snapshot goes on from its checkpoint, and keys are told apart in the order of the server', async () => {
      const text = db.isPostgres ? 'TEXT COLLATE "und-x-icu"' : 'VARCHAR(9) COLLATE utf8mb4_general_ci';
      const names = ['a', 'B', 'c', 'D', 'e', 'F'];
      const values = names.map((name) => `('${name}', '2025-01-01', 0)`).join();
      await db.create(
        'named',
        `name ${text}, day DATE, n INT, PRIMARY KEY (day, name)`,
        `INSERT INTO named VALUES ${values}`,
      );
      const checkpoints = { dir: tempFolder(), interval: 20 };
      const brief = ({ op, before, after }: any) => `${op} ${(after ?? before).name}${(after ?? before).n}`;
      const open = (batches: number) =>
        startLasting((env) => env.fromSource(stalling(db.changes('named', { chunkSize: 3 }), batches)).map(brief), {
          checkpoints,
        });

      const first = open(1);
      expect(await next(first, 3)).toEqual(['insert a0', 'insert B0', 'insert c0']);
      await checkpointed(first);
      await first.cancel();
      await db.sql(
        ...['a', 'D'].map((name) => `UPDATE named SET n = 1 WHERE name = '${name}'`),
        "UPDATE named SET name = 'G' WHERE name = 'B'",
        "UPDATE named SET name = 'b' WHERE name = 'e'",
      );
      const second = open(Infinity);
      expect(await next(second, 8)).toEqual([
        ...['insert D1', 'insert F0', 'insert G0', 'update a1', 'delete B0', 'insert b0'],
        // A run that crashed might have given it.
        ...['insert e0', 'delete e0'],
      ]);
      expect(warningsOf(second)).toEqual([]);
    });

    test.each([
      ['decimal', 'DECIMAL(30, 2)', ['-1.5', '9', '10000000000000000000.01', '10000000000000000000.02']],
      ['time', 'TIMESTAMP(6)', ['.000001', '.000002', '.1', '.2'].map((part) => `'2025-01-01 00:00:00${part}'`)],
      ['enum', db.isPostgres ? 'size' : "ENUM('s', 'm', 'l', 'xl')", ["'s'", "'m'", "'l'", "'xl'"]],
      [
        'bytes',
        db.isPostgres ? 'BYTEA' : 'VARBINARY(2)',
        ['41', '61', '80', 'ff'].map((hex) => (db.isPostgres ? `'\\x${hex}'` : `x'${hex}'`)),
      ],
    ])('a snapshot that is resumed has no gap or overlap with a key of %s', async (kind, type, keys) => {
      const table = `by_${kind}`;
      if (type === 'size') await db.sql("CREATE TYPE size AS ENUM ('s', 'm', 'l', 'xl')");
      const rows = keys.map((key, at) => `(${key}, ${at})`);
      await db.create(table, `id ${type} PRIMARY KEY, n INT`, `INSERT INTO ${table} VALUES ${rows.join()}`);
      const checkpoints = { dir: tempFolder(), interval: 20 };
      const open = (batches: number) =>
        startLasting(
          (env) =>
            env
              .fromSource(stalling(db.changes(table, { chunkSize: 2 }), batches))
              .map(({ op, after }) => `${op} ${after.n}`),
          { checkpoints },
        );
      const first = open(1);
      expect(await next(first, 2)).toEqual(['insert 0', 'insert 1']);
      await checkpointed(first);
      await first.cancel();
      await db.sql(...[0, 2, 3, 1].map((n) => `UPDATE ${table} SET n = n + 10 WHERE n = ${n}`));
      expect(await next(open(Infinity), 4)).toEqual(['insert 12', 'insert 13', 'update 10', 'update 11']);
    });

    test('a truncation between two parts of a snapshot makes it start over', async () => {
      await db.create('emptied', 'id INT PRIMARY KEY', 'INSERT INTO emptied VALUES (1), (2), (3)');
      const checkpoints = { dir: tempFolder(), interval: 20 };
      const open = (batches: number) =>
        startLasting(
          (env) =>
            env
              .fromSource(stalling(db.changes('emptied', { chunkSize: 2 }), batches))
              .map(({ op, after }) => after?.id ?? op),
          { checkpoints },
        );
      const first = open(1);
      expect(await next(first, 2)).toEqual([1, 2]);
      await checkpointed(first);
      await first.cancel();
      await db.sql('TRUNCATE emptied', 'INSERT INTO emptied VALUES (0), (7)');
      expect(await next(open(Infinity), 4)).toEqual([7, 'truncate', 0, 7]);
    });

    test('a checkpoint inside a large transaction is resumed there', async () => {
      await db.create('bulk', 'id INT PRIMARY KEY, padding TEXT', "INSERT INTO bulk VALUES (0, '')");
      const checkpoints = { dir: tempFolder(), interval: 20 };
      const source = db.changes('bulk');
      const stallsInside: typeof source = {
        ...source,
        async *read(split, context) {
          for await (const batch of source.read(split, context) as AsyncIterable<any>) {
            yield batch;
            if (batch.records.at(-1)?.after.id > 0)
              await new Promise((end) => context.signal.addEventListener('abort', end));
          }
        },
      };
      const open = (given: typeof source) =>
        startLasting((env) => env.fromSource(given).map(({ after }) => after.id), { checkpoints });
      const first = open(stallsInside);
      await next(first, 1);
      await db.sql(`INSERT INTO bulk SELECT n, repeat('x', 1000) FROM ${db.series(12_000)} ORDER BY n`);
      await eventually(() => expect(first.output).toContain(1));
      await checkpointed(first);
      await first.cancel();
      expect(first.output.length).toBeLessThan(12_000);
      const rest = await next(open(source), 12_000 - first.output.length);
      expect([...first.output, ...rest]).toEqual(upTo(12_000));
    });

    test('an added column appears unless columns are chosen, and only one that is read may not go', async () => {
      await stock('widened');
      const [all, chosen] = [db.capture('widened'), db.capture('widened', { columns: [] })];
      await Promise.all([next(all, 1), next(chosen, 1)]);
      await db.sql("ALTER TABLE widened ADD note VARCHAR(9) DEFAULT 'none'", "UPDATE widened SET note = 'new'");
      const [before, after] = ['none', 'new'].map((note) => ({ ...row(1, 5), note }));
      expect(await nextChanges(all, 1)).toEqual([['update', before, after]]);
      await db.sql('ALTER TABLE widened DROP COLUMN qty', 'INSERT INTO widened VALUES (2, NULL)');
      await expect(all.done).rejects.toThrow(/widened. has lost its column qty.*Start the job anew/);
      expect((await nextChanges(chosen, 2))[1]).toEqual(['insert', null, { id: 2 }]);
    });

    test.each([
      [
        'retyped',
        `ALTER TABLE retyped ${database.name === 'postgres' ? 'ALTER qty TYPE' : 'MODIFY qty'} DECIMAL(9, 2)`,
        /column qty changed from int.* to .*\(9,2\)/,
      ],
      [
        'rekeyed',
        `ALTER TABLE rekeyed DROP ${db.isPostgres ? 'CONSTRAINT rekeyed_pkey' : 'PRIMARY KEY'}, ADD PRIMARY KEY (qty)`,
        /had its primary key changed/,
      ],
      ['dropped', 'DROP TABLE dropped', /was dropped/],
      ['renamed', 'ALTER TABLE renamed RENAME TO elsewhere', /renamed/],
    ])('a table that is %s stops the job', async (table, statement, cause) => {
      await stock(table);
      const job = db.capture(table);
      await next(job, 1);
      await db.sql(statement, ...(['retyped', 'rekeyed'].includes(table) ? [`UPDATE ${table} SET qty = 1`] : []));
      await expect(job.done).rejects.toThrow(cause);
      expect(job.output).toEqual([]);
    });

    test("'latest' gives only changes, and a job without checkpoints works", async () => {
      await stock('recent');
      const job = start((env) => env.fromSource(db.changes('recent', { startFrom: 'latest' })), { checkpoints: false });
      await eventually(async () => {
        await db.sql('UPDATE recent SET qty = qty + 1');
        expect(job.output).not.toEqual([]);
      });
      await job.cancel();
      expect(new Set(job.output.map(({ op }) => op))).toEqual(new Set(['update']));
    });

    test('names stay names', async () => {
      const [table, column] = [`we"i\`rd'; --`, '__proto__'];
      await db.create(
        db.dialect.quote(table),
        `${db.dialect.quote(column)} INT PRIMARY KEY`,
        `INSERT INTO ${db.dialect.quote(table)} VALUES (1)`,
      );
      const job = db.capture(table, { chunkSize: 1 });
      const [copied] = await next(job, 1);
      await db.sql(`INSERT INTO ${db.dialect.quote(table)} VALUES (2)`);
      const [logged] = await next(job, 1);
      expect([copied, logged].map(({ after }) => Object.entries(after))).toEqual([[[column, 1]], [[column, 2]]]);
    });

    test('what cannot be captured is refused at the start', async () => {
      await db.create('keyless', 'id INT');
      await expect(db.capture('keyless').done).rejects.toThrow('needs a primary key');
      await expect(db.capture('absent').done).rejects.toThrow('has no table "absent"');
      await expect(db.capture('plain', { columns: ['price'] }).done).rejects.toThrow('has no column "price"');
      expect(() => db.changes('plain', { chunksize: 1 })).toThrow(/takes the options.*not 'chunksize'/);
      expect(() => db.changes('plain', { startFrom: 'now' })).toThrow("must be one of 'snapshot', 'latest'");
    });
  });

  describe('SQL', () => {
    /** The changelog of a query on the table `t`, as text. */
    async function query(columns: string, options: string, select: string, settings = {}) {
      let declared!: () => void;
      const job = startLasting<string>((env) => {
        const execute = env.execute.bind(env);
        env.execute = async () => {
          const tables = createTableEnvironment(env);
          await tables.executeSql(`CREATE TABLE t (${columns}) ${options}`);
          const changes = await tables.sqlQuery<object>(select).toChangelogStream();
          const write = ({ op, row }: any) => void job.output.push(`${op} ${Object.values(row).join()}`);
          changes.sinkTo({ name: 'collect', open: () => ({ write }) });
          declared();
          return execute();
        };
      }, settings);
      await Promise.race([new Promise<void>((done) => (declared = done)), job.done]);
      return job;
    }
    const STOCK = 'id INT, qty INT, PRIMARY KEY (id) NOT ENFORCED';

    test('a changed key is counted once, and a truncation takes every row back', async () => {
      await stock('summed');
      const [rows, sum] = await Promise.all(
        ['SELECT * FROM t', 'SELECT SUM(qty), MAX(id) FROM t'].map((select) =>
          query(STOCK, db.cdcOptions('summed'), select),
        ),
      );
      expect(await next(rows, 1)).toEqual(['+I 1,5']);
      await eventually(() => expect(sum.output.at(-1)).toMatch(/^\+. 5,1$/));
      await db.sql('UPDATE summed SET id = 2');
      expect(await next(rows, 2)).toEqual(['-D 1,5', '+I 2,5']);
      await eventually(() => expect(sum.output.at(-1)).toMatch(/^\+. 5,2$/));
      await db.sql('UPDATE summed SET qty = 6', `INSERT INTO summed SELECT n + 2, 1 FROM ${db.series(5000)}`);
      expect((await next(rows, 5002)).slice(0, 2)).toEqual(['-U 2,5', '+U 2,6']);
      await db.sql('TRUNCATE summed', 'INSERT INTO summed VALUES (1, 3)');
      const after = await next(rows, 5002);
      expect(after.pop()).toBe('+I 1,3');
      expect(new Set(after)).toEqual(new Set(['-D 2,6', ...upTo(5000).map((n) => `-D ${n + 2},1`)]));
      await eventually(() => expect(sum.output.at(-1)).toMatch(/^\+. 3,1$/));
    });

    test('a row that only a lost run copied is taken back, also behind a filter', async () => {
      await stock('filtered');
      const checkpoints = { dir: tempFolder(), interval: '1h' };
      const open = () => query(STOCK, db.cdcOptions('filtered'), 'SELECT * FROM t WHERE qty < 6', { checkpoints });
      const first = await open();
      expect(await next(first, 1)).toEqual(['+I 1,5']);
      await eventually(() => expect(completedCheckpoints(first)).toBe(1));
      await first.cancel();
      await db.sql('UPDATE filtered SET qty = 6');
      const second = await open();
      await eventually(() => expect(second.output.at(-1)).toMatch(/^-. 1,5$/));
    });

    test('a job that keeps no rows has the same changes, and stops at a truncation', async () => {
      await stock('unkept');
      const job = await query(STOCK, db.cdcOptions('unkept', { 'scan.truncate.mode': 'fail' }), 'SELECT * FROM t');
      await next(job, 1);
      await db.sql('UPDATE unkept SET qty = 6', 'UPDATE unkept SET id = 2', 'DELETE FROM unkept');
      expect(await next(job, 5)).toEqual(['-U 1,5', '+U 1,6', '-D 1,6', '+I 2,6', '-D 2,6']);
      await db.sql('TRUNCATE unkept');
      await expect(job.done).rejects.toThrow('was truncated');
    });

    test('metadata is taken back as it was added, and a key may become a BIGINT', async () => {
      await stock('stamped');
      const columns = `id BIGINT, qty INT, tab STRING METADATA FROM 'table_name' VIRTUAL,
        at TIMESTAMP_LTZ(3) METADATA FROM 'op_ts' VIRTUAL, PRIMARY KEY (id) NOT ENFORCED`.replace(' at ', ' `at` ');
      const job = await query(
        columns,
        db.cdcOptions('stamped'),
        'SELECT id, qty, tab, YEAR(`at`) > 1970 AS logged FROM t',
      );
      expect(await next(job, 1)).toEqual(['+I 1,5,stamped,false']);
      const widen = `ALTER TABLE stamped ${db.isPostgres ? 'ALTER id TYPE' : 'MODIFY id'} BIGINT`;
      await db.sql(widen, 'ALTER TABLE stamped ADD unused INT', 'UPDATE stamped SET qty = 6');
      expect(await next(job, 2)).toEqual(['-U 1,5,stamped,false', '+U 1,6,stamped,true']);
    });

    test('a declaration that does not fit is refused, with the cause', async () => {
      await db.create('unfit', 'id INT PRIMARY KEY, qty INT', 'INSERT INTO unfit VALUES (7, 300)');
      const failure = async (columns: string, more = {}) =>
        (await query(columns, db.cdcOptions('unfit', more), 'SELECT * FROM t')).done;
      await expect(failure('qty INT, PRIMARY KEY (qty) NOT ENFORCED')).rejects.toThrow('is not unique in');
      await expect(failure('qty TINYINT')).rejects.toThrow(/with the key 7 does not fit.*qty/);
      await expect(failure(STOCK, { 'scan.startup.mod': 'initial' })).rejects.toThrow(
        "Did you mean 'scan.startup.mode'",
      );
    });

    test.runIf(database.name === 'postgres')(
      "with 'upsert', the old row and its TOAST value come from the job's state",
      async () => {
        await db.sql(
          'CREATE TABLE articles (id INT PRIMARY KEY, n INT, body TEXT)',
          'ALTER TABLE articles ALTER body SET STORAGE EXTERNAL',
          "INSERT INTO articles VALUES (1, 5, repeat('x', 100000))",
        );
        const options = db.cdcOptions('articles', { 'changelog-mode': 'upsert' });
        const job = await query('id INT, n INT, body STRING', options, 'SELECT id, n, CHAR_LENGTH(body) FROM t');
        await next(job, 1);
        await db.sql('UPDATE articles SET n = 6', 'UPDATE articles SET id = 2', 'DELETE FROM articles');
        const expected = ['-U 1,5', '+U 1,6', '-D 1,6', '+I 2,6', '-D 2,6'];
        expect(await next(job, 5)).toEqual(expected.map((change) => `${change},100000`));
      },
    );
  });

  test('a server shuts down though it is being read, and the job goes on when it is back', async () => {
    await stock('lasting');
    const job = db.capture('lasting');
    await next(job, 1);
    await db.sql('UPDATE lasting SET qty = 6');
    await next(job, 1);
    await checkpointed(job);
    await db.server.stop();
    await eventually(() => expect(restartsOf(job)).toContainEqual(expect.stringContaining('ECONNREFUSED')));
    await db.server.start();
    await db.sql('UPDATE lasting SET qty = 7');
    expect(await nextChanges(job, 1)).toEqual([['update', row(1, 6), row(1, 7)]]);
  });
});
