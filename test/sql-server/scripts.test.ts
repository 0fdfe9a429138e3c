import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../test-support/cli.ts';
import { matching, readEveryRoute } from '../test-support/every-route.ts';
import { startTestServer, waitFor, type TestServer } from '../test-support/server.ts';
import { endless, numbers, openSession } from './test-support/gateway.ts';

let server: TestServer;
beforeAll(async () => void (server = await startTestServer({ args: ['--slots', '4'] })));
afterAll(() => server.stop());

const tablesOf = async (on: TestServer) => (await (await openSession(on)).run('SHOW TABLES')).rows.flat();
const change = (row: object) => JSON.stringify({ op: '+I', row });

test("a script's changes are its output, and it may declare again what the catalog has", async () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'in.csv'), '7\n');
  const first = await server.run({ sql: `${numbers('t', 2)}; SELECT n FROM t; SHOW CURRENT DATABASE` });
  expect(first.lines).toEqual([{ n: 1 }, { n: 2 }, { 'current database name': 'default_database' }].map(change));
  const file = "CREATE TABLE t (n INT) WITH ('connector' = 'filesystem', 'path' = 'in.csv', 'format' = 'csv')";
  expect((await server.run({ sql: `${file}; SELECT n FROM t`, cwd })).lines).toEqual([change({ n: 7 })]);
  expect((await server.run({ sql: 'SELECT n FROM t WHERE n > 1' })).lines).toEqual([change({ n: 2 })]);
  await expect(server.submit({ sql: file })).rejects.toThrow('There is a table t already');
  expect((await server.run({ sql: 'DROP TABLE t' })).lines).toEqual([]);
  expect(await tablesOf(server)).not.toContain('t');
});

test('a script that is refused or only tried leaves the catalog as it was', async () => {
  const create = numbers('refused', 1);
  await expect(server.submit({ sql: `${create};\nSELECT m FROM refused` })).rejects.toMatchObject({
    status: 400,
    location: { line: 3, column: 8, lineText: 'SELECT m FROM refused' },
  });
  await expect(server.submit({ sql: "CREATE TABEL t WITH ('password' = 'hunter22')" })).rejects.toMatchObject({
    location: { lineText: "CREATE TABEL t WITH ('password' = '********')" },
  });
  await expect(server.submit({ sql: `CREATE TABLE t WITH ('password' = "hunter22")` })).rejects.toMatchObject({
    location: { lineText: `CREATE TABLE t WITH ('password' = "********")` },
  });
  const sql = `${create}; SELECT n FROM refused`;
  await expect(server.submit({ sql, parallelism: 5 })).rejects.toThrow('slots');
  await expect(server.submit({ sql, source: '' })).rejects.toThrow('not both');
  await expect(server.submit({ sql: `${endless('refused')}; TABLE refused; SELECT 1` })).rejects.toThrow('never be');
  expect((await server.call('POST /code/plan', { body: { sql } })).plan.nodes).toHaveLength(1);
  expect(await tablesOf(server)).not.toContain('refused');
});

test("late rows are reported in SQL's terms", async () => {
  const cwd = tempFolder({ 't.csv': '2020-01-01 00:05:00\n2020-01-01 00:00:00\n' });
  const sql = `CREATE TEMPORARY TABLE t (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
      WITH ('connector' = 'filesystem', 'path' = 't.csv', 'format' = 'csv');
    SELECT COUNT(*) FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' SECOND) GROUP BY window_start, window_end`;
  const jobId = await server.submit({ sql, cwd });
  expect(await server.waitForEnd(jobId)).toBe('FINISHED');
  expect(await server.text(`/jobs/${jobId}`)).toContain('Dropped 1 row as late. A WATERMARK that is INTERVAL');
});

test("a password among a URL's parameters is hidden", async () => {
  const session = await openSession(server);
  await session.run(`CREATE TEMPORARY TABLE kept (k STRING, v STRING, PRIMARY KEY (k) NOT ENFORCED)
    WITH ('connector' = 'redis', 'url' = 'redis://localhost/0?password=hunter22&username=app')`);
  expect((await session.run('SHOW CREATE TABLE kept')).rows).toEqual([
    [expect.stringContaining('/0?password=******&username=app')],
  ]);
});

test('sessions that change the catalog at once lose nothing', async () => {
  const names = ['at_once_1', 'at_once_2', 'at_once_3'];
  await Promise.all(names.map(async (name) => (await openSession(server)).run(numbers(name, 1))));
  expect(await tablesOf(server)).toEqual(expect.arrayContaining(names));
});

test('INSERT statements that never end run together, are shown without passwords, and can be upgraded', async () => {
  const sql = (factor: number) => `${endless('ticks', 20)};
    CREATE TABLE unused (k STRING, v STRING, PRIMARY KEY (k) NOT ENFORCED)
      WITH ('connector' = 'redis', 'url' = 'redis://app:hunter22@localhost');
    CREATE TABLE shown (s STRING) WITH ('connector' = 'print');
    INSERT INTO shown SELECT 'first' FROM ticks;
    INSERT INTO shown SELECT 'second ${factor}' FROM ticks`;
  const deploy = (factor: number) =>
    server.call('POST /jobs', { body: { sql: sql(factor), name: 'Both', upgrade: true, allowNonRestoredState: true } });
  const { jobid: jobId } = (await deploy(1)) as { jobid: string };
  const printed = (...texts: string[]) =>
    waitFor(
      () => server.stdout(jobId),
      (output) => texts.every((text) => output.includes(text)),
    );
  await printed('first', 'second 1');
  expect(await server.call('GET /jobs/:jobId/code', { params: { jobId } })).toMatchObject({
    sources: [{ file: 'script.sql', text: sql(1).replace('hunter22', '******') }],
    isOneText: false,
    sqlPlan: expect.stringContaining('ticks'),
  });
  expect(await deploy(1)).toMatchObject({ jobid: jobId, outcome: 'unchanged' });
  expect(await deploy(2)).toMatchObject({ jobid: jobId, outcome: 'upgrading' });
  await printed('second 2');
  await server.cancel(jobId);
  await server.waitForEnd(jobId);
  expect(matching(await readEveryRoute(server.url, jobId), /hunter22/)).toEqual([]);
});

test("a script and the catalog outlive their server, and a session's query does not", async () => {
  const [dataDir, out] = [tempFolder(), tempFolder()];
  const first = await startTestServer({ dataDir });
  onTestFinished(() => first.kill());
  const jobId = await first.submit({
    checkpointInterval: 200,
    sql: `${numbers('counted', 100_000_000, 500)};
      CREATE TABLE out (n BIGINT) WITH ('connector' = 'filesystem', 'path' = '${out}', 'format' = 'csv');
      INSERT INTO out SELECT n FROM counted`,
  });
  const queryId = (await (await (await openSession(first)).start('TABLE counted')).next()).jobID!;
  const written = () =>
    readdirSync(out)
      .filter((name) => !/^[._]/.test(name))
      .flatMap((name) => readFileSync(join(out, name), 'utf8').split('\n').slice(0, -1));
  await waitFor(written, ({ length }) => length >= 10);
  await first.kill();

  const second = await startTestServer({ dataDir });
  onTestFinished(second.stop);
  expect(await second.status(queryId)).toBe('CANCELED');
  expect(await tablesOf(second)).toEqual(['counted', 'out']);
  expect(statSync(join(dataDir, 'catalog.json')).mode & 0o777).toBe(0o600);
  await second.waitForState(jobId, 'RUNNING');
  const rescale = { params: { jobId }, body: { parallelism: 2 } };
  await second.operate('POST /jobs/:jobId/rescale', rescale, 'GET /jobs/:jobId/changes/:triggerId');
  const before = written().length;
  await waitFor(written, ({ length }) => length > before);
  expect((await second.job(jobId)).vertices[0].parallelism).toBe(2);
  await second.stopJob(jobId);
  await second.waitForEnd(jobId);
  const all = written()
    .map(Number)
    .sort((a, b) => a - b);
  expect(new Set(all).size).toBe(all.length);
  expect(all.slice(0, 10)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
});
