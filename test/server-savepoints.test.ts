import { existsSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { endlessJob, jobSource, summed, summingJob } from './test-support/server-jobs.ts';
import { startTestServer, waitFor, type TestServer } from './test-support/server.ts';

let server: TestServer;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.stop());

async function post(path: string, body?: object) {
  const response = await fetch(server.url + path, { method: 'POST', body: body && JSON.stringify(body) });
  return { status: response.status, body: await response.json() };
}

const completed = (path: string) =>
  waitFor(
    () => server.json(path),
    ({ status }) => status.id === 'COMPLETED',
  );

/** Submits a job, and waits until it has printed something. */
async function start(submission = {}) {
  const jobId = await server.submit({ source: summingJob, checkpointInterval: '1h', ...submission });
  await waitFor(() => server.stdout(jobId), Boolean);
  await server.waitForState(jobId, 'RUNNING');
  return jobId;
}

test("checkpoints come unasked, and are told in Flink's shapes", async () => {
  const jobId = await start({ checkpointInterval: 50, parallelism: 2 });
  await waitFor(
    () => server.checkpoints(jobId),
    ({ counts }) => counts.completed >= 5,
  );
  await server.cancel(jobId);
  await server.waitForEnd(jobId);

  const { counts, history, latest, summary } = await server.checkpoints(jobId);
  expect(counts).toMatchObject({ total: counts.completed + counts.failed, in_progress: 0, restored: 0 });
  const { id, external_path, state_size } = latest.completed!;
  expect(dirname(external_path!)).toBe(join(server.dataDir, 'jobs', jobId, 'checkpoints'));
  expect(summary.state_size.max).toBeGreaterThanOrEqual(state_size);
  for (const { discarded, external_path } of history) if (discarded) expect(existsSync(external_path!)).toBe(false);
  expect(existsSync(external_path!)).toBe(true);
  const { vertices, 'restore-path': restorePath } = await server.job(jobId);
  expect(restorePath).toBe(external_path);

  const { tasks } = await server.checkpointDetails(jobId, id);
  expect(Object.keys(tasks)).toEqual(vertices.map((vertex) => vertex.id));
  const sum = await server.checkpointSubtasks(jobId, id, vertices[1].id);
  expect(sum).toMatchObject({ ...tasks[vertices[1].id], num_acknowledged_subtasks: 2 });
  expect(sum.subtasks).toMatchObject([0, 1].map((index) => ({ index, status: 'completed' })));
  expect(sum.state_size).toBeGreaterThan(0);
  expect(await server.checkpointConfig(jobId)).toMatchObject({
    mode: 'exactly_once',
    interval: 50,
    state_backend: 'heap',
  });
  await expect(server.checkpointDetails(jobId, 1e6)).rejects.toMatchObject({ status: 404 });
  await expect(server.checkpointSubtasks(jobId, id, jobId)).rejects.toMatchObject({ status: 404 });
});

test('a checkpoint and a savepoint can be asked for, once for each trigger id', async () => {
  const jobId = await start();
  const job = `/v1/jobs/${jobId}`;
  const checkpoint = await post(`${job}/checkpoints`);
  expect(checkpoint.status).toBe(202);
  expect((await completed(`${job}/checkpoints/${checkpoint.body['request-id']}`)).operation).toEqual({
    checkpointId: 1,
  });

  const folder = join(server.dataDir, 'my savepoints');
  const triggerId = 'a'.repeat(32);
  const body = {
    'target-directory': pathToFileURL(folder).href,
    'cancel-job': null,
    formatType: 'CANONICAL',
    triggerId,
  };
  for (let sent = 0; sent < 2; sent++) {
    expect(await post(`${job}/savepoints`, body)).toEqual({ status: 202, body: { 'request-id': triggerId } });
    const { operation } = await completed(`${job}/savepoints/${triggerId}`);
    expect(readdirSync(folder).map((name) => join(folder, name))).toEqual([operation.location]);
  }
  expect((await server.checkpoints(jobId)).latest.savepoint).toMatchObject({ id: 2, checkpoint_type: 'SAVEPOINT' });
  expect((await fetch(`${server.url}${job}/savepoints/${'b'.repeat(32)}`)).status).toBe(404);
  expect(await server.status(jobId)).toBe('RUNNING');
  await server.cancel(jobId);
});

test.each([
  ['FINISHED', (jobId: string) => server.stopJob(jobId)],
  ['CANCELED', (jobId: string) => server.savepoint(jobId, { cancel: true })],
])('a job that ends as %s with a savepoint goes on in another, from a moved folder', async (state, end) => {
  const first = await start();
  const savepoint = await end(first);
  expect(dirname(savepoint)).toBe(join(server.dataDir, 'savepoints'));
  expect(await server.waitForEnd(first)).toBe(state);
  await expect(server.savepoint(first)).rejects.toMatchObject({ status: 409 });

  const moved = join(server.dataDir, `moved-${first}`);
  renameSync(savepoint, moved);
  const second = await start({ savepointPath: moved, parallelism: 3, stateBackend: 'disk' });
  expect(summed(await server.stdout(second))[0]).toBe(summed(await server.stdout(first)).at(-1)! + 1);
  expect((await server.checkpoints(second)).latest.restored).toMatchObject({
    is_savepoint: true,
    external_path: moved,
  });
  expect((await server.checkpointConfig(second)).state_backend).toBe('disk');

  await expect(server.disposeSavepoint(moved)).rejects.toThrow(`Job ${second} needs`);
  await server.checkpoint(second);
  await server.disposeSavepoint(moved);
  expect(existsSync(moved)).toBe(false);
  await server.cancel(second);
});

test.each([true, false])('a stop with drain %s', async (drain) => {
  const source =
    jobSource(`env.fromSequence(1, Infinity, { perSecond: 100 }).map((n) => (console.log('read'), { at: n, n }))
    .assignTimestamps((r) => r.at, { outOfOrderness: 0 }).window(tumbling('1d')).sum('n').print();`);
  const jobId = await start({ source });
  await server.stopJob(jobId, { drain });
  expect(await server.waitForEnd(jobId)).toBe('FINISHED');
  expect((await server.stdout(jobId)).includes('{')).toBe(drain);
});

test('a stop whose savepoint fails says why, and the job goes on', async () => {
  const jobId = await start();
  const file = join(server.dataDir, 'a-file');
  writeFileSync(file, '');
  const { body } = await post(`/jobs/${jobId}/stop`, { targetDirectory: file });
  const { operation } = await completed(`/jobs/${jobId}/savepoints/${body['request-id']}`);
  expect(operation['failure-cause']['stack-trace']).toContain(file);
  const printed = await server.stdout(jobId);
  summed(
    await waitFor(
      () => server.stdout(jobId),
      (now) => now !== printed,
    ),
  );
  expect(await server.status(jobId)).toBe('RUNNING');

  for (const [request, cause] of [
    [{ 'target-directory': '/elsewhere' }, /Unknown field.*target-directory/],
    [{ targetDirectory: 'ftp://host/folder' }, /ftp:.* is not a path/],
    [{ targetDirectory: join(server.dataDir, 'jobs', jobId) }, /old files are deleted/],
    [{ triggerId: 'short' }, /"triggerId"/],
  ] as const) {
    expect(await post(`/jobs/${jobId}/stop`, request)).toEqual({
      status: 400,
      body: { errors: [expect.stringMatching(cause)] },
    });
  }
  await server.cancel(jobId);
});

test('disposal deletes only a savepoint', async () => {
  const before = readdirSync(server.dataDir);
  const { status, body } = await post('/savepoint-disposal', { 'savepoint-path': server.dataDir });
  expect(status).toBe(200);
  const { operation } = await completed(`/savepoint-disposal/${body['request-id']}`);
  expect(operation['failure-cause'].message).toContain(server.dataDir);
  expect(readdirSync(server.dataDir)).toEqual(before);
});

test('a dry run says what would be restored, and starts no job', async () => {
  const jobId = await start();
  const savepointPath = [await server.stopJob(jobId)];
  const folders = readdirSync(join(server.dataDir, 'jobs'));
  const sum = (outcome: string) => ({
    steps: expect.arrayContaining([expect.objectContaining({ uid: 'sum', outcome })]),
  });

  expect(await server.dryRun({ source: summingJob, savepointPath })).toMatchObject({
    report: sum('restored'),
    refusal: null,
  });
  expect((await server.dryRun({ source: endlessJob, savepointPath })).refusal).toContain('sum');
  expect(await server.dryRun({ source: endlessJob, savepointPath, allowNonRestoredState: true })).toMatchObject({
    report: sum('dropped'),
    refusal: null,
  });
  expect(await server.dryRun({ source: endlessJob })).toEqual({ report: null, refusal: null });
  await expect(server.dryRun({ source: jobSource("throw new Error('early');") })).rejects.toMatchObject({
    status: 400,
    location: { line: 3 },
  });
  expect((await server.jobs()).jobs.at(-1)!.jid).toBe(jobId);
  expect(readdirSync(join(server.dataDir, 'jobs'))).toEqual(folders);
});

test('a job that turns checkpoints off has no savepoints either', async () => {
  const jobId = await start({
    source: jobSource('env.fromSequence(1, Infinity, { perSecond: 50 }).print();', '{ checkpoints: false }'),
  });
  await expect(server.checkpointConfig(jobId)).rejects.toMatchObject({ status: 404 });
  await expect(server.savepoint(jobId)).rejects.toThrow(/checkpoints/i);
  await server.cancel(jobId);
});
