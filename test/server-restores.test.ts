import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  beginChange,
  change,
  changeResult,
  commitsWith,
  committed,
  exactlyOnce,
  folderForTest,
} from './test-support/server-changes.ts';
import { serverForTest, totalsJob, versionsOf } from './test-support/server-changes.ts';
import { jobSource, summed, summingJob } from './test-support/server-jobs.ts';
import { waitFor, type TestServer } from './test-support/server.ts';

const numbers = async (server: TestServer, jobId: string) => summed(await server.stdout(jobId));
/** Where the sum went back to an earlier number. */
const stepsBack = (all: number[]) => all.filter((n, at) => n <= all[at - 1]);
const changesOf = (server: TestServer, jobId: string) => server.call('GET /jobs/:jobId/changes', { params: { jobId } });

async function printsMore(server: TestServer, jobId: string) {
  const before = (await numbers(server, jobId)).length;
  return waitFor(
    () => numbers(server, jobId),
    ({ length }) => length > before + 5,
  );
}

async function savedJob() {
  const server = await serverForTest();
  const jobId = await server.submit({ source: summingJob, name: 'Sum', checkpointInterval: 300 });
  const atLeast = (await printsMore(server, jobId)).at(-1)!;
  const savepointPath = await server.savepoint(jobId);
  await printsMore(server, jobId);
  return { server, jobId, savepointPath, atLeast };
}

test('a running job goes back to a savepoint, and a rollback undoes that', async () => {
  const { server, jobId, savepointPath, atLeast } = await savedJob();
  const { message, location } = await change(server, jobId, 'restart', { savepointPath });
  expect(message).toBe(`Version 2 runs from ${savepointPath}, so output since then repeats`);
  const resumedAt = stepsBack(await printsMore(server, jobId));
  expect(resumedAt).toHaveLength(1);
  expect(resumedAt[0]).toBeGreaterThan(atLeast);

  await change(server, jobId, 'rollback', { fromSavepoint: true });
  expect(await server.json(`/jobs/${jobId}/code`)).toMatchObject({ startedFrom: [location] });
  await change(server, jobId, 'restart', { savepointPath });
  await printsMore(server, jobId);
  await change(server, jobId, 'restart', { savepointPath });
  const before = stepsBack(await printsMore(server, jobId));
  expect(before.slice(-2)).toEqual([resumedAt[0], resumedAt[0]]);
  await change(server, jobId, 'restart');
  expect(stepsBack(await printsMore(server, jobId))).toEqual(before);
  expect((await versionsOf(server, jobId)).slice(1, 4)).toEqual([
    'restore replaced',
    'rollback replaced',
    'restore replaced',
  ]);
});

test('a drained job goes on only from an earlier savepoint, and is then like any other', async () => {
  const { server, jobId, savepointPath } = await savedJob();
  expect((await changesOf(server, jobId)).possible).toEqual(['upgrade', 'rescale', 'restart', 'restore']);
  const drained = await server.stopJob(jobId, { drain: true });
  await server.waitForEnd(jobId);
  expect(await changesOf(server, jobId)).toEqual({ ongoing: null, possible: ['restore'], previousVersion: null });
  const refusal = { status: 409, message: expect.stringContaining('--drain') };
  await expect(change(server, jobId, 'restart', { savepointPath: drained })).rejects.toMatchObject(refusal);
  await expect(server.dryRun({ source: summingJob, name: 'Sum', upgrade: true })).rejects.toMatchObject(refusal);

  await change(server, jobId, 'restart', { savepointPath });
  expect(stepsBack(await printsMore(server, jobId))).toHaveLength(1);
  expect((await changesOf(server, jobId)).possible).toEqual(['upgrade', 'rescale', 'restart', 'restore', 'rollback']);
});

test('a savepoint that is missing or does not fit changes nothing', async () => {
  const out = folderForTest();
  const { server, savepointPath } = await savedJob();
  const jobId = await server.submit({ source: totalsJob(out, 'a', { uid: 'other' }) });
  await commitsWith(out, 'a');
  await expect(change(server, jobId, 'restart', { savepointPath: `${savepointPath}-gone` })).rejects.toMatchObject({
    status: 400,
    message: expect.stringContaining('finds no savepoint'),
  });
  await expect(change(server, jobId, 'restart', { allowNonRestoredState: true })).rejects.toMatchObject({
    status: 400,
  });
  await expect(change(server, jobId, 'restart', { savepointPath })).rejects.toThrow(
    /^Nothing was changed.*no place for/s,
  );
  await commitsWith(out, 'a');
  expect(exactlyOnce(out)).toEqual(['a']);
  expect(await versionsOf(server, jobId)).toEqual(['submit current']);
});

test('files that were committed after the savepoint stay, and their records are written again', async () => {
  const out = folderForTest();
  const server = await serverForTest();
  const jobId = await server.submit({ source: totalsJob(out, 'a') });
  await commitsWith(out, 'a');
  const savepointPath = await server.savepoint(jobId);
  await commitsWith(out, 'a');
  await server.stopJob(jobId);
  await server.waitForEnd(jobId);
  const last = committed(out).at(-1)!.n;
  await change(server, jobId, 'restart', { savepointPath });
  const rows = await waitFor(
    () => committed(out),
    (all) => all.at(-1)!.n > last,
  );
  expect([1, last].map((wanted) => rows.filter(({ n }) => n === wanted).length)).toEqual([1, 2]);
  expect(rows.filter(({ n, total }) => total !== (n * (n + 1)) / 2)).toEqual([]);
});

test('a job that has finished its input can run again from a savepoint', async () => {
  const server = await serverForTest();
  const flag = `${folderForTest()}/end`;
  const source = jobSource(`const { existsSync } = await import('node:fs');
    env.fromSource({ name: 'Until', bounded: true, replayable: false, splits: () => [0], async *read() {
      while (!existsSync(${JSON.stringify(flag)})) { yield []; await new Promise((wake) => setTimeout(wake, 20)); }
      yield ['end'];
    } }).print();`);
  const jobId = await server.submit({ source });
  await server.waitForState(jobId, 'RUNNING');
  const savepointPath = await server.savepoint(jobId);
  writeFileSync(flag, '');
  await server.waitForEnd(jobId);
  expect((await changesOf(server, jobId)).possible).toEqual(['restore']);
  await change(server, jobId, 'restart', { savepointPath });
  expect(await server.waitForEnd(jobId)).toBe('FINISHED');
  expect(await server.stdout(jobId)).toBe('end\nend\n');
});

test('a job that had ended keeps its checkpoints to roll back to, until two later versions have left state', async () => {
  const { server, jobId, savepointPath } = await savedJob();
  await server.checkpoint(jobId);
  await server.cancel(jobId);
  await server.waitForEnd(jobId);
  await change(server, jobId, 'restart', { savepointPath });
  await change(server, jobId, 'rollback', { fromSavepoint: true });
  const latest = (await server.checkpoints(jobId)).latest.restored!.external_path;
  expect(latest).toContain(`${jobId}/checkpoints/chk-`);

  await change(server, jobId, 'restart', { savepointPath: latest });
  expect(existsSync(latest)).toBe(false);
  const before = stepsBack(await printsMore(server, jobId));
  await change(server, jobId, 'restart');
  expect(stepsBack(await printsMore(server, jobId))).toEqual(before);
});

/** While the file `trap` is there, a process that starts is held at its sink, before it can complete a checkpoint. */
async function trappedJob() {
  const [out, trap] = [folderForTest(), `${folderForTest()}/trap`];
  const server = await serverForTest();
  const source = `${totalsJob(out, 'a').replace(/await env.execute.*/, '')}
    const isTrapped = existsSync(${JSON.stringify(trap)});
    env.fromSequence(1, Infinity, { perSecond: 1 }).uid('ticks').sinkTo({ name: 'Trap', async open() {
      if (isTrapped) console.log('held');
      while (isTrapped && existsSync(${JSON.stringify(trap)})) await new Promise((wake) => setTimeout(wake, 20));
      if (isTrapped) throw new Error('Trapped');
      return { write() {} };
    } });
    await env.execute();`;
  const jobId = await server.submit({ source });
  await commitsWith(out, 'a');
  const savepointPath = await server.savepoint(jobId);
  await commitsWith(out, 'a');
  async function beginRestore() {
    writeFileSync(trap, '');
    const triggerId = await beginChange(server, jobId, 'restart', { savepointPath });
    await waitFor(
      () => server.stdout(jobId),
      (printed) => printed.includes('held'),
    );
    return triggerId;
  }
  return { server, jobId, out, savepointPath, beginRestore, release: () => rmSync(trap) };
}

test.each(['fails', 'loses its server'])(
  'a running job whose restart %s goes on, with each record once',
  async (how) => {
    const { server, jobId, out, beginRestore, release } = await trappedJob();
    const triggerId = await beginRestore();
    if (how === 'loses its server') await server.kill();
    release();
    if (how === 'fails') await expect(changeResult(server, jobId, triggerId)).rejects.toThrow(/version 1\. .*Trapped/s);
    const next = how === 'fails' ? server : await serverForTest({ dataDir: server.dataDir });
    await commitsWith(out, 'a');
    expect(await versionsOf(next, jobId)).toEqual(['submit current', 'restore failed']);
    await next.stopJob(jobId);
    expect(exactlyOnce(out)).toEqual(['a']);
  },
);

test('a job that is cancelled during its restart still has its latest state, and says where', async () => {
  const { server, jobId, out, beginRestore, release } = await trappedJob();
  const triggerId = await beginRestore();
  await server.cancel(jobId);
  await expect(changeResult(server, jobId, triggerId)).rejects.toThrow('cancelled');
  await server.waitForEnd(jobId);
  expect(await server.job(jobId)).toMatchObject({ 'restore-path': expect.stringMatching(/checkpoints$/) });
  release();
  await change(server, jobId, 'restart');
  await commitsWith(out, 'a');
  await server.stopJob(jobId);
  expect(exactlyOnce(out)).toEqual(['a']);
});

test('a drained job whose restart fails still ends at its own savepoint, and can try the earlier one again', async () => {
  const { server, jobId, savepointPath, beginRestore, release } = await trappedJob();
  const drained = await server.stopJob(jobId, { drain: true });
  await server.waitForEnd(jobId);
  const triggerId = await beginRestore();
  release();
  await expect(changeResult(server, jobId, triggerId)).rejects.toThrow('does not run');
  expect(await server.waitForEnd(jobId)).toBe('FAILED');
  expect(await server.job(jobId)).toMatchObject({ 'restore-path': drained });
  await expect(change(server, jobId, 'restart', { savepointPath: drained })).rejects.toMatchObject({ status: 409 });
  expect(await change(server, jobId, 'restart', { savepointPath })).toMatchObject({ version: 3 });
});

test('a running job and an ended one roll back after the data folder has moved', async () => {
  const folder = folderForTest();
  const [here, there] = [join(folder, 'here'), join(folder, 'there')];
  const first = await serverForTest({ dataDir: here });
  const cancel = (jobId: string) => first.cancel(jobId).then(() => first.waitForEnd(jobId));
  async function restarted(name: string) {
    const jobId = await first.submit({ source: summingJob, name, checkpointInterval: 300 });
    await printsMore(first, jobId);
    const savepointPath = await first.savepoint(jobId);
    await first.checkpoint(jobId);
    await cancel(jobId);
    await change(first, jobId, 'restart', { savepointPath });
    return jobId;
  }
  const [running, ended] = await Promise.all(['Running', 'Ended'].map(restarted));
  await cancel(ended);
  await first.kill('SIGTERM');
  renameSync(here, there);

  const second = await serverForTest({ dataDir: there });
  await second.waitForState(running, 'RUNNING');
  for (const jobId of [running, ended]) {
    await change(second, jobId, 'rollback', { fromSavepoint: true });
    const { restored } = (await second.checkpoints(jobId)).latest;
    expect(restored!.external_path).toContain(join(there, 'jobs', jobId, 'checkpoints/chk-'));
  }
});
