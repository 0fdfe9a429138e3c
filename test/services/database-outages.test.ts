// PostgreSQL and MySQL when they are down, slow or strict, and jobs that are killed.

import { chownSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { serverFolder, SERVER_ACCOUNT } from '../../scripts/services/database.ts';
import { runProgram } from '../../scripts/services/install.ts';
import { eventually, jobText, tempFolder } from '../test-support/cli.ts';
import { run, start } from '../test-support/jobs.ts';
import { heldSource } from '../test-support/recovery.ts';
import { DATABASES, useDatabase } from './test-support/databases.ts';
import {
  grows,
  insertThroughKill,
  restartsWith,
  startKillable,
  startLasting,
  upTo,
} from './test-support/store-jobs.ts';

describe.each(DATABASES)('$name', (database) => {
  let folder: string;
  const db = useDatabase(database, async () => {
    folder = await serverFolder('tls');
    const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
    const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
    await runProgram('openssl', [
      'req',
      '-x509',
      '-newkey',
      'rsa:2048',
      '-nodes',
      '-keyout',
      key,
      '-out',
      cert,
      ...subject,
    ]);
    if (SERVER_ACCOUNT) chownSync(key, SERVER_ACCOUNT.uid, SERVER_ACCOUNT.gid);
    return {
      settings:
        database.name === 'postgres'
          ? { ssl: 'on', ssl_cert_file: cert, ssl_key_file: key }
          : { 'ssl-cert': cert, 'ssl-key': key },
    };
  });
  afterAll(() => rmSync(folder, { recursive: true }));
  const fresh = (columns: string) => db.sql('DROP TABLE IF EXISTS target', `CREATE TABLE target (${columns})`);
  const stored = () => db.numbers('SELECT n FROM target ORDER BY n');
  const write = (more: object) =>
    run((env) => void env.fromCollection([{ n: 1 }]).sinkTo(db.sink({ url: db.url, table: 'target', ...more })));

  test('checks the certificate and the name as the URL says', async () => {
    await fresh('n int');
    const path = join(folder, 'cert.pem');
    const misnamed = db.url.replace('127.0.0.1', 'localhost');
    await write({ tls: { ca: readFileSync(path) } });
    await write({ url: `${db.url}?sslmode=require` });
    await write({ url: `${misnamed}?sslMode=VERIFY_CA&sslrootcert=${path}` });
    await expect(write({ tls: true })).rejects.toThrow('self-signed certificate');
    await expect(write({ url: `${misnamed}?sslrootcert=${path}` })).rejects.toThrow(
      "does not match certificate's altnames",
    );
    expect(await stored()).toEqual([1, 1, 1]);
    const status = db.isPostgres
      ? 'SELECT 1, version FROM pg_stat_ssl WHERE pid = pg_backend_pid()'
      : "SHOW STATUS LIKE 'Ssl_version'";
    expect((await db.sql(status))[0][1]).toMatch(/^TLS/);
  });

  test.runIf(db.isPostgres)(
    'gives the password itself only where the URL has chosen how to trust the server',
    async () => {
      await fresh('n int');
      const [[rules]] = await db.sql('SHOW hba_file');
      writeFileSync(rules!, `host all plain 127.0.0.1/32 password\n${readFileSync(rules!, 'utf8')}`);
      await db.sql("CREATE USER plain SUPERUSER PASSWORD 'as it is'", 'SELECT pg_reload_conf()');
      const account = { username: 'plain', password: 'as it is', guarantee: 'at-least-once' };
      await eventually(() => expect(write(account)).rejects.toThrow('asks for the password itself'));
      await db.sql('DELETE FROM target');
      await write({ ...account, url: `${db.url}?sslrootcert=${join(folder, 'cert.pem')}` });
      await write({ ...account, url: `${db.url}?sslmode=require` });
      expect(await stored()).toEqual([1, 1]);
    },
  );

  test('names a refused login and a missing grant, and needs only the grants of the manual', async () => {
    await fresh('n int');
    await write({});
    const account = { username: 'writer', password: 'its own' };
    await expect(write(account)).rejects.toThrow('refused the login');
    await db.sql(
      `CREATE USER writer ${db.isPostgres ? 'PASSWORD' : 'IDENTIFIED BY'} 'its own'`,
      'GRANT INSERT ON target TO writer',
    );
    await expect(write(account)).rejects.toThrow(/denied.*millrace_sinks/);
    await db.sql(
      ...['sinks', 'staged'].map((name) => `GRANT SELECT, INSERT, UPDATE, DELETE ON millrace_${name} TO writer`),
    );
    await write(account);
    expect(await stored()).toEqual([1, 1]);
  });

  test('gives up on a statement that is not answered', async () => {
    await fresh('n int');
    await db.sql('INSERT INTO target VALUES (1)');
    const where = db.isPostgres ? 'pg_sleep(600) IS NULL' : 'sleep(600)';
    await db.sql('DROP TABLE IF EXISTS slow', 'CREATE TABLE slow AS SELECT * FROM target');
    const slow = run((env) => env.fromSource(db.source({ url: db.url, table: 'slow', where, timeout: '1s' })));
    await expect(slow).rejects.toThrow(/did not answer within 1 ?s/);
  });

  test('reconnects with no restart after the server has closed an idle connection', async () => {
    await fresh('n int PRIMARY KEY');
    await db.sql(
      `CREATE USER idler ${db.isPostgres ? 'PASSWORD' : 'IDENTIFIED BY'} 'idle'`,
      'GRANT ALL ON target TO idler',
    );
    const input = heldSource([{ n: 1 }, { n: 2 }]);
    const sink = db.sink({
      url: db.url,
      username: 'idler',
      password: 'idle',
      table: 'target',
      mode: 'upsert',
      guarantee: 'at-least-once',
    });
    const job = start((env) => void env.fromSource(input.source).sinkTo(sink), { restart: { strategy: 'none' } });
    await input.release(1);
    await eventually(async () => expect(await stored()).toEqual([1]));
    const idlers = db.isPostgres
      ? "SELECT pid FROM pg_stat_activity WHERE usename = 'idler'"
      : "SELECT id FROM information_schema.processlist WHERE user = 'idler'";
    await eventually(async () =>
      expect(await db.numbers(`${idlers} AND ${db.isPostgres ? "state = 'idle'" : "command = 'Sleep'"}`)).toHaveLength(
        1,
      ),
    );
    const [id] = await db.numbers(idlers);
    await db.sql(db.isPostgres ? `SELECT pg_terminate_backend(${id})` : `KILL ${id}`);
    await eventually(async () => expect(await db.numbers(idlers)).toEqual([]));
    // By the end of another exchange with the server, the news has reached the sink.
    expect(await stored()).toEqual([1]);
    input.end();
    await job.done;
    expect(await stored()).toEqual([1, 2]);
  });

  test('appends each row once though the server crashes', async () => {
    await fresh('n int');
    const input = heldSource(upTo(300).map((n) => ({ n })));
    const job = startLasting(
      (env) => void env.fromSource(input.source).sinkTo(db.sink({ url: db.url, table: 'target' })),
    );
    await input.release(100);
    await eventually(async () => expect(await stored()).toHaveLength(100));
    await db.server.kill();
    input.end();
    await restartsWith(job, `at 127.0.0.1:${db.server.port}`);
    await db.server.start();
    await job.done;
    expect(await stored()).toEqual(upTo(300));
  });

  test('appends each row once though the job is killed and rescaled', async () => {
    await fresh('n int');
    const cwd = tempFolder({
      'job.ts': jobText(
        `import { ${db.name}Sink as sink } from 'millrace/${db.name}';`,
        `env.fromSequence(1, 20_000, { perSecond: Number(process.env.RATE) }).map((n) => ({ n }))`,
        `  .sinkTo(sink({ url: '${db.url}', table: 'target' }));`,
        `await env.execute();`,
      ),
    });
    const count = async () => (await db.numbers('SELECT count(*) FROM target'))[0];
    for (const parallelism of [2, 1, 3]) {
      const job = startKillable(parallelism, { cwd, env: { RATE: '100' } });
      for (let commits = 0; commits < 2; commits++) await grows(count);
      await job.kill();
    }
    const { code, stderr } = await startKillable(2, { cwd, env: { RATE: '1000000' } }).result;
    expect(code, stderr).toBe(0);
    expect(await stored()).toEqual(upTo(20_000));
  });

  test('appends each row once though a script is killed', async () => {
    await fresh('n int');
    const table = `CREATE TABLE target (n INT) WITH ('connector' = 'jdbc', 'url' = 'jdbc:${db.url}', 'table-name' = 'target');`;
    await insertThroughKill(table, tempFolder({}), async () => (await stored()).length);
    expect(await stored()).toEqual(upTo(5000));
  });
});
