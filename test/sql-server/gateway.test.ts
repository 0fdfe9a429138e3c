import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { tempFolder } from '../test-support/cli.ts';
import { startTestServer, waitFor, type TestServer } from '../test-support/server.ts';
import { endless, numbers, openSession } from './test-support/gateway.ts';

let server: TestServer;
let session: Awaited<ReturnType<typeof openSession>>;
beforeAll(async () => {
  server = await startTestServer();
  session = await openSession(server, { 'table.local-time-zone': 'Europe/Berlin' });
  for (const table of [numbers('few', 3), numbers('many', 200_000), endless('flood')]) await session.run(table);
});
afterAll(() => server.stop());

test("values and types have Flink's shapes, in both formats", async () => {
  const operation = await session.start(`SELECT 9007199254740993 AS big, CAST(1.5 AS DECIMAL(5, 2)) AS d, TRUE AS b,
    CAST(NULL AS STRING) AS nothing, TIMESTAMP '2025-01-02 03:04:05.678' AS t, TO_TIMESTAMP_LTZ(0, 3) AS ltz,
    MAP[U&'a\\0009', ARRAY[1]] AS m, CAST(ROW(1) AS ROW<x INT>) AS r`);
  let token = 0;
  while ((await operation.next()).results!.data.length === 0) token++;
  const { sessionHandle, operationHandle } = operation.params;
  const path = `/sessions/${sessionHandle}/operations/${operationHandle}/result`;

  expect(await server.text(`${path}/${token}`)).toContain(
    '{"kind":"INSERT","fields":[9007199254740993,1.50,true,null,"2025-01-02T03:04:05.678","1970-01-01T00:00:00Z",{"a\\t":[1]},{"x":1}]}',
  );
  const page = await server.json(`/v2${path}/${token}?rowFormat=PLAIN_TEXT`);
  expect(page).toMatchObject({ resultType: 'PAYLOAD', isQueryResult: true, resultKind: 'SUCCESS_WITH_CONTENT' });
  expect(page.nextResultUri).toBe(`/v2${path}/${token + 1}?rowFormat=PLAIN_TEXT`);
  expect(page.results.data[0].fields).toEqual([
    ...['9007199254740993', '1.50', 'TRUE', null, '2025-01-02 03:04:05.678', '1970-01-01 01:00:00.000'],
    ...['{a\t=[1]}', '(1)'],
  ]);
  expect(page.results.columns.map(({ logicalType }: any) => logicalType)).toMatchObject([
    { type: 'BIGINT', nullable: false },
    { type: 'DECIMAL', precision: 5, scale: 2 },
    { type: 'BOOLEAN' },
    { type: 'VARCHAR', nullable: true, length: 2147483647 },
    { type: 'TIMESTAMP_WITHOUT_TIME_ZONE', precision: 3 },
    { type: 'TIMESTAMP_WITH_LOCAL_TIME_ZONE', precision: 3 },
    { type: 'MAP', keyType: { type: 'CHAR' }, valueType: { type: 'ARRAY', elementType: { type: 'INTEGER' } } },
    { type: 'ROW', fields: [{ name: 'x', fieldType: { type: 'INTEGER' } }] },
  ]);
  expect((await server.json(`/v1${path}/${token}`)).nextResultUri).toBe(`/v1${path}/${token + 1}`);
  await expect(operation.page(token + 2)).rejects.toThrow(`The token must be ${token + 1} or ${token}`);
  expect((await operation.rest()).changes).toEqual([]);
});

test('every change arrives once and in order, over many pages', async () => {
  const { rows, jobID } = await session.run('SELECT n FROM many');
  expect(rows.length).toBe(200_000);
  expect(rows.findIndex(([n], i) => n !== i + 1)).toBe(-1);
  expect(await server.status(jobID!)).toBe('FINISHED');
  expect(await server.stdout(jobID!)).toBe('');
});

test('the end of a query says how many rows it skipped', async () => {
  const path = join(tempFolder(), 'in.json');
  writeFileSync(path, '{"n":1}\nbroken\n');
  await session.run(`CREATE TEMPORARY TABLE lax (n INT)
    WITH ('connector' = 'filesystem', 'path' = '${path}', 'format' = 'json', 'json.ignore-parse-errors' = 'true')`);
  expect(await session.run('TABLE lax')).toMatchObject({ rows: [[1]], about: { dropped: { late: 0, skipped: 1 } } });
});

test('an updating query takes back what it gave', async () => {
  await session.run(endless('slow', 50));
  const operation = await session.start('SELECT COUNT(*) FROM slow');
  const changes: unknown[] = [];
  const { about, jobID, results } = await operation.next();
  changes.push(...results!.data);
  while (changes.length < 3) changes.push(...(await operation.next()).results!.data);
  expect(about).toMatchObject({ isUpdating: true, isBounded: false, types: ['BIGINT NOT NULL'] });
  expect(changes.slice(0, 3)).toMatchObject([
    { kind: 'INSERT' },
    { ...(changes[0] as object), kind: 'UPDATE_BEFORE' },
    { kind: 'UPDATE_AFTER' },
  ]);
  expect(await operation.close()).toEqual({ status: 'CLOSED' });
  expect(await server.waitForEnd(jobID!)).toBe('CANCELED');
  await expect(operation.status()).rejects.toMatchObject({ status: 404 });
});

test('a query that nobody fetches is held back, cannot be restarted, and says so if its job is cancelled', async () => {
  const operation = await session.start('SELECT n FROM flood');
  const jobId = (await operation.next()).jobID!;
  await server.waitForState(jobId, 'RUNNING');
  const [{ id }] = (await server.job(jobId)).vertices;
  await waitFor(
    () => server.json(`/jobs/${jobId}/vertices/${id}/backpressure`),
    ({ subtasks }) => subtasks?.[0]?.busyRatio > 0.9,
  );
  const { results } = await operation.next();
  expect(JSON.stringify(results).length).toBeLessThan(2 * 2 ** 20);
  const restart = server.call('POST /jobs/:jobId/restart', { params: { jobId }, body: {} });
  await expect(restart).rejects.toThrow('would get changes twice');

  await server.cancel(jobId);
  expect(await server.waitForEnd(jobId)).toBe('CANCELED');
  await expect(operation.rest()).rejects.toThrow('stopped before its end');
  expect(await operation.status()).toBe('CANCELED');
});

test('a query that fails is not tried again, and what a function prints stays out of the results', async () => {
  const file = join(tempFolder(), 'functions.ts');
  writeFileSync(
    file,
    `import { scalarFunction } from 'millrace/sql';
    export const picky = scalarFunction({ parameters: ['BIGINT'], returns: 'INT', evaluate(n) {
      process.stdout.write('seen ');
      if (Number(n) > 3) throw new Error('Too many');
      return 1;
    } });`,
  );
  await session.run(`CREATE TEMPORARY FUNCTION picky AS '${file}#picky'`);
  const { rows, jobID } = await session.run('SELECT picky(n) FROM few');
  expect(rows).toEqual([[1], [1], [1]]);
  expect(await server.stdout(jobID!)).toBe('seen seen seen ');

  const operation = await session.start('SELECT picky(n) FROM many');
  const jobId = (await operation.next()).jobID!;
  await expect(operation.rest()).rejects.toThrow('Too many');
  expect(await operation.status()).toBe('ERROR');
  expect((await server.exceptions(jobId)).exceptionHistory.entries).toHaveLength(1);
});

test('INSERT gives its job, which outlives the session until STOP JOB', async () => {
  const own = await openSession(server);
  await own.run(endless('trickle', 10));
  await own.run("CREATE TEMPORARY TABLE hole (n BIGINT) WITH ('connector' = 'blackhole')");
  const insert = await own.start('INSERT INTO hole SELECT n FROM trickle', { 'pipeline.name': 'Filling' });
  const { rows, jobID, isQueryResult } = await insert.rest();
  expect([rows, isQueryResult]).toEqual([[[jobID]], false]);
  expect(await server.call('GET /sessions/:sessionHandle', own)).toEqual({ properties: {} });
  const jobId = (await (await own.start('SELECT n FROM trickle')).next()).jobID!;
  await own.close();
  expect(await server.waitForEnd(jobId)).toBe('CANCELED');

  await server.waitForState(jobID!, 'RUNNING');
  expect((await session.run('SHOW JOBS')).rows).toContainEqual([jobID, 'Filling', 'RUNNING', expect.any(String)]);
  const stopped = await session.run(`STOP JOB '${jobID}' WITH SAVEPOINT`);
  expect(stopped.rows).toEqual([[expect.stringContaining('savepoints')]]);
  await expect(session.run('SELECT * FROM hole')).rejects.toThrow('There is no table hole');
});

test('a fault has its line and column, and statements keep their order', async () => {
  const wrong = await session.start('SELECT n,\n  nn FROM few');
  await expect(wrong.next()).rejects.toMatchObject({ status: 400, location: { line: 2, column: 3 } });
  expect(await wrong.status()).toBe('ERROR');
  await expect(session.run('SELECT 1; SELECT 2')).rejects.toThrow('one statement at a time');
  await expect(openSession(server, { 'parallelism.defualt': '2' })).rejects.toThrow("mean 'parallelism.default'");

  const create = await session.start('CREATE TEMPORARY VIEW v AS SELECT n FROM few');
  expect(await session.run('EXPLAIN SELECT * FROM v')).toMatchObject({ about: { isText: true } });
  expect(await create.rest()).toMatchObject({ resultKind: 'SUCCESS', rows: [['OK']] });
  const configure = (statement: string) =>
    server.call('POST /sessions/:sessionHandle/configure-session', { ...session, body: { statement } });
  await configure('DROP TEMPORARY VIEW v');
  await expect(configure('SELECT 1')).rejects.toThrow('has a result');
});

test('an editor can check a script, complete a word and list the catalog', async () => {
  const script = 'CREATE VIEW w AS SELECT n FROM few;\nSELECT m FROM w';
  expect(await server.call('POST /sessions/:sessionHandle/check', { ...session, body: { script } })).toMatchObject({
    statements: [
      { start: 0, end: 34 },
      { start: 36, end: 51 },
    ],
    problem: { location: { line: 2, column: 8 } },
  });
  const sound = await server.call('POST /sessions/:sessionHandle/check', { ...session, body: { script: 'TABLE few' } });
  expect(sound).toMatchObject({ statements: [{ plan: expect.stringContaining('few') }], problem: null });
  const { catalogs } = await server.call('GET /sessions/:sessionHandle/catalogs', session);
  const { tables } = catalogs[0].databases[0];
  expect(tables[0]).toMatchObject({ name: 'few', connector: 'datagen', columns: [{ name: 'n', type: 'BIGINT' }] });
  expect(tables.map(({ name }) => name)).not.toContain('w');
  const { completions } = await server.call('GET /sessions/:sessionHandle/completions', session);
  expect(completions).toContainEqual({ kind: 'function', text: 'UPPER', detail: expect.stringContaining('UPPER(') });

  const body = JSON.stringify({ statement: 'SELECT * FROM floo WHERE', position: 18 });
  const url = `${server.url}/v3/sessions/${session.params.sessionHandle}/complete-statement`;
  const completed = await new Promise((resolve) =>
    request(url, { headers: { 'content-length': body.length } }, (reply) => resolve(json(reply))).end(body),
  );
  expect(completed).toEqual({ candidates: ['flood', 'FLOOR'] });
});

test("only the gateway's routes answer under its later versions", async () => {
  expect(await server.json('/v4/api_versions')).toEqual({ versions: ['V1', 'V2', 'V3', 'V4'] });
  for (const path of ['/v2/jobs', '/v5/info']) expect((await fetch(server.url + path)).status).toBe(404);
});
