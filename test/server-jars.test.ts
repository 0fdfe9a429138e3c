import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { runCli, tempFolder } from './test-support/cli.ts';
import { endlessJob, jobSource } from './test-support/server-jobs.ts';
import { startTestServer, type TestServer } from './test-support/server.ts';

let server: TestServer;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.stop());

const echoJob = jobSource('env.fromCollection<string>(process.argv.slice(2)).print();');

function formOf(...files: [name: string, content: string | Uint8Array<ArrayBuffer>][]) {
  const form = new FormData();
  for (const [name, content] of files) form.append('jarfile', new Blob([content]), name);
  return form;
}

async function upload(name: string, content: string | Uint8Array<ArrayBuffer>, to = server) {
  const { filename } = await to.call('POST /jars/upload', { body: formOf([name, content]) });
  expect(dirname(filename)).toBe(join(to.dataDir, 'jars'));
  return { jarId: basename(filename) };
}

async function printedBy(params: { jarId: string }, parts = {}, on = server) {
  const { jobid } = await on.call('POST /jars/:jarId/run', { params, ...parts });
  expect(await on.waitForEnd(jobid)).toBe('FINISHED');
  return on.stdout(jobid);
}

const refusal = (status: number, text: string) => ({ status, message: expect.stringContaining(text) });
const stored = () => readdirSync(join(server.dataDir, 'jars'));

test('an upload runs with arguments from the body or the query, outlives its server, and can be deleted', async () => {
  const dataDir = tempFolder();
  const first = await startTestServer({ dataDir });
  onTestFinished(first.stop);
  const params = await upload('echo.ts', echoJob, first);
  expect(await printedBy(params, { body: { programArgsList: ['a b', 'c'] } }, first)).toBe('a b\nc\n');
  await first.kill();

  const second = await startTestServer({ dataDir });
  onTestFinished(second.stop);
  expect(await second.call('GET /jars')).toMatchObject({
    address: second.url,
    files: [{ id: params.jarId, name: 'echo.ts' }],
  });
  expect(await printedBy(params, { query: { programArg: 'x,y' } }, second)).toBe('x\ny\n');
  await second.call('DELETE /jars/:jarId', { params });
  expect((await second.call('GET /jars')).files).toEqual([]);
  await expect(second.call('POST /jars/:jarId/run', { params })).rejects.toMatchObject(refusal(404, 'not found'));
});

test('a bundle runs with its cached files, under any name', async () => {
  const source = `import { readFileSync } from 'node:fs';
    import { cachedFile } from 'millrace';
    ${jobSource("env.fromCollection([readFileSync(cachedFile('./word.txt'), 'utf8')]).print();")}`;
  const cwd = tempFolder({ 'job.ts': source, 'word.txt': 'carried' });
  expect((await runCli(['build', 'job.ts'], { cwd })).code).toBe(0);
  const bundle = readFileSync(join(cwd, 'job.bundle.mjs'), 'utf8');
  rmSync(join(cwd, 'word.txt'));
  expect(await printedBy(await upload('job.jar', bundle))).toBe('carried\n');
  await expect(upload('job.jar', bundle.slice(0, -5))).rejects.toMatchObject(refusal(400, 'incomplete'));
});

test('the plan is that of the job, and starts none', async () => {
  const params = await upload(
    'keyed.ts',
    jobSource('env.fromSequence(1, 9).keyBy((n) => n).reduce((a) => a).print();'),
  );
  const before = await server.call('GET /jobs');
  const { plan } = await server.call('POST /jars/:jarId/plan', { params, query: { parallelism: 3 } });
  expect(await server.call('GET /jobs')).toEqual(before);
  expect(plan.nodes.map(({ parallelism }) => parallelism)).toEqual([3, 3]);

  const { jobid } = await server.call('POST /jars/:jarId/run', { params, body: { parallelism: 3 } });
  expect((await server.job(jobid)).plan).toEqual({ ...plan, jid: jobid });
});

test("Flink's options and a job id of the caller's own take effect, and a repeat is refused", async () => {
  const params = await upload('endless.js', endlessJob);
  const jobId = 'ab'.repeat(16);
  const flinkConfiguration = {
    'pipeline.name': 'Configured',
    'execution.checkpointing.interval': '2 s',
    'state.backend.type': 'rocksdb',
  };
  const run = () => server.call('POST /jars/:jarId/run', { params, body: { jobId, flinkConfiguration } });
  expect(await run()).toEqual({ jobid: jobId, applicationId: jobId });
  expect((await server.job(jobId)).name).toBe('Configured');
  expect(await server.checkpointConfig(jobId)).toMatchObject({ interval: 2000, state_backend: 'disk' });
  await expect(run()).rejects.toMatchObject({ status: 409 });
  expect(await server.waitForState(jobId, 'RUNNING')).toBe('RUNNING');
  await server.cancel(jobId);
});

test.each(['run', 'plan'] as const)('%s says why an upload cannot start', async (action) => {
  const start = async (name: string, text: string) =>
    server.call(`POST /jars/:jarId/${action}`, { params: await upload(name, text) });
  await expect(start('query.sql', 'SELECT x')).rejects.toMatchObject(refusal(400, 'script.sql:1:8'));
  await expect(start('broken.ts', '\nconst b = ;')).rejects.toMatchObject({
    status: 400,
    location: { file: 'broken.ts', line: 2 },
  });
  await expect(start('throws.ts', jobSource("throw new Error('No such table');"))).rejects.toMatchObject(
    refusal(400, 'No such table'),
  );
});

test.each([
  ['a Java archive', formOf(['job.jar', 'PK\x03\x04...']), 400, 'Java or zip archive'],
  ['a file of another kind', formOf(['job.py', 'print(1)']), 400, 'is not a job'],
  ['bytes that are no text', formOf(['job.ts', Uint8Array.of(0xff, 0xfe)]), 400, 'not UTF-8'],
  ['an empty file', formOf(['job.ts', '']), 400, 'is empty'],
  ['no file', formOf(), 400, 'one file'],
  ['two files', formOf(['a.ts', echoJob], ['b.ts', echoJob]), 400, 'one file'],
  ['JSON', { source: echoJob } as never, 400, 'multipart/form-data'],
  ['too large a file', formOf(['job.ts', new Uint8Array(100 * 2 ** 20 + 1).fill(32)]), 413, '100 MiB'],
])('an upload of %s is refused, and leaves nothing', async (_, body, status, text) => {
  const before = stored();
  await expect(server.call('POST /jars/upload', { body })).rejects.toMatchObject(refusal(status, text));
  expect(stored()).toEqual(before);
});

test.each([
  ['../../up.ts', 'up.ts'],
  ['..\\..\\up.ts', 'up.ts'],
  ['a b?#%.ts', 'a_b___.ts'],
  [`${'注文'.repeat(200)}.ts`, `${'文注'.repeat(28)}文.ts`],
])('the name %s stays inside the folder, and its id works', async (given, name) => {
  const params = await upload(given, echoJob);
  expect((await server.call('GET /jars')).files).toContainEqual(expect.objectContaining({ id: params.jarId, name }));
  await server.call('DELETE /jars/:jarId', { params });
  expect(stored()).not.toContain(params.jarId);
});

test('an id that is a path finds nothing', async () => {
  const { jarId } = await upload('echo.ts', echoJob);
  for (const path of ['../jobs', `../jars/${jarId}`, `${jarId}/../${jarId}`]) {
    await expect(server.call('DELETE /jars/:jarId', { params: { jarId: path } })).rejects.toMatchObject({
      status: 404,
    });
  }
  expect(stored()).toContain(jarId);
});
