import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { beginChange, change, changeResult, commitsWith, committed } from './test-support/server-changes.ts';
import { exactlyOnce, folderForTest, serverForTest, totalsJob, versionsOf } from './test-support/server-changes.ts';
import { endlessJob, jobSource } from './test-support/server-jobs.ts';
import { startTestServer, waitFor, type TestServer } from './test-support/server.ts';

let server: TestServer;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.stop());

async function end(jobId: string) {
  await server.cancel(jobId).catch(() => {});
  await server.waitForEnd(jobId);
}

async function running(options?: Parameters<typeof totalsJob>[2]) {
  const out = folderForTest();
  const jobId = await server.submit({ source: totalsJob(out, 'a', options) });
  onTestFinished(() => end(jobId));
  await commitsWith(out, 'a');
  return { out, jobId };
}

test('a job that calls env.once is checked for an upgrade while it holds its checkpoints', async () => {
  const { out, jobId } = await running();
  const source = totalsJob(out, 'b').replace('env.fromSequence', 'await env.once(() => 1); $&');
  await change(server, jobId, 'upgrade', { source });
  await commitsWith(out, 'b');
  expect(exactlyOnce(out)).toEqual(['a', 'b']);
});

test('a job is upgraded, rescaled, restarted and rolled back with each record once', async () => {
  const { out, jobId } = await running();
  const upgraded = await change(server, jobId, 'upgrade', { source: totalsJob(out, 'b') });
  expect(upgraded).toMatchObject({ version: 2, message: expect.stringContaining('runs from its latest state') });
  expect(readdirSync(upgraded.location!)).toContain('savepoint.json');
  await commitsWith(out, 'b');
  await change(server, jobId, 'rescale', { parallelism: 2 });
  expect((await server.job(jobId)).vertices.map(({ parallelism }) => parallelism)).toEqual([1, 2]);
  expect((await change(server, jobId, 'rescale', { parallelism: 2 })).message).toContain('Nothing was changed');
  expect(await change(server, jobId, 'restart')).toMatchObject({ version: 3 });
  expect((await change(server, jobId, 'rollback')).message).toContain('which is version 2 again');
  expect((await change(server, jobId, 'rollback')).message).toContain('which is version 1 again');
  await commitsWith(out, 'a');
  await expect(change(server, jobId, 'rollback')).rejects.toMatchObject({ status: 409 });
  await end(jobId);
  expect(exactlyOnce(out)).toEqual(['a', 'b', 'a']);
  expect((await versionsOf(server, jobId)).slice(2)).toEqual([
    'rescale replaced',
    'rollback replaced',
    'rollback current',
  ]);
});

test('code that does not fit the state is refused while the old runs on', async () => {
  const { out, jobId } = await running();
  const source = totalsJob(out, 'b', { uid: 'other' });
  const dryRun = await server.call('POST /jobs/:jobId/upgrade', { params: { jobId }, body: { source, dryRun: true } });
  expect(dryRun).toMatchObject({ refusal: expect.stringContaining('no place for') });
  await expect(change(server, jobId, 'upgrade', { source })).rejects.toThrow(/^Nothing was changed.*no place for/s);
  const unsaved = jobSource('env.fromSequence(1, 2).print();', '{ checkpoints: false }');
  await expect(change(server, jobId, 'upgrade', { source: unsaved })).rejects.toThrow('checkpoints turned off');
  await expect(change(server, jobId, 'upgrade', { source: 'const a = ;' })).rejects.toMatchObject({
    status: 400,
    location: { line: 1 },
  });
  expect((await server.checkpoints(jobId)).counts.restored).toBe(0);
  expect(await versionsOf(server, jobId)).toEqual(['submit current']);
});

test('a version that fails before its first checkpoint gives way to the old one', async () => {
  const { out, jobId } = await running();
  const source = totalsJob(out, 'b', { body: "if (n % 40 === 0) throw new Error('a new bug')", interval: '1h' });
  const triggerId = await beginChange(server, jobId, 'upgrade', { source });
  await expect(beginChange(server, jobId, 'restart')).rejects.toMatchObject({ status: 409 });
  await expect(changeResult(server, jobId, triggerId)).rejects.toThrow(/back at version 1.*a new bug/s);
  await commitsWith(out, 'a');
  await end(jobId);
  expect(exactlyOnce(out)).toEqual(['a']);
  expect(await versionsOf(server, jobId)).toEqual(['submit current', 'upgrade failed']);
});

test.each([
  ['stuck', "{ console.log('stuck'); for (;;); }"],
  ['failed', "throw new Error('poison')"],
])('a %s job upgrades from its last checkpoint', async (fate, fault) => {
  const flag = join(folderForTest(), 'flag');
  const { out, jobId } = await running({ body: `if (existsSync(${JSON.stringify(flag)})) ${fault}` });
  writeFileSync(flag, '');
  if (fate === 'failed') await server.waitForState(jobId, 'FAILED');
  else await new Promise((stuck) => setTimeout(stuck, 500));
  const { message } = await change(server, jobId, 'upgrade', { source: totalsJob(out, 'b'), timeout: '500ms' });
  expect(message!.includes('No newer state could be saved')).toBe(fate === 'stuck');
  await commitsWith(out, 'b');
  expect(await server.job(jobId)).toMatchObject({ state: 'RUNNING', 'end-time': -1 });
  await end(jobId);
  expect(exactlyOnce(out)).toEqual(['a', 'b']);
});

test('a cancelled job stays ended if its upgrade fails, and can be restarted', async () => {
  const { out, jobId } = await running();
  await end(jobId);
  const source = totalsJob(out, 'b', { body: "throw new Error('a new bug')" });
  await expect(change(server, jobId, 'upgrade', { source })).rejects.toThrow('does not run');
  await server.waitForState(jobId, 'FAILED');
  await change(server, jobId, 'restart');
  await commitsWith(out, 'a');
  await end(jobId);
  expect(exactlyOnce(out)).toEqual(['a']);
});

test('a cancellation ends a change, and undoes it', async () => {
  const { out, jobId } = await running();
  const triggerId = await beginChange(server, jobId, 'upgrade', { source: totalsJob(out, 'b', { interval: '1h' }) });
  await waitFor(
    () => server.json(`/jobs/${jobId}/changes/${triggerId}`),
    ({ step }) => step === 'proving',
  );
  await server.cancel(jobId);
  await expect(changeResult(server, jobId, triggerId)).rejects.toThrow('cancelled');
  expect(await server.waitForEnd(jobId)).toBe('CANCELED');
  expect(await versionsOf(server, jobId)).toEqual(['submit current', 'upgrade failed']);
});

test('a rollback can go back to the state that the old code left', async () => {
  const { out, jobId } = await running();
  const source = totalsJob(folderForTest(), 'b', { uid: 'other' });
  await change(server, jobId, 'upgrade', { source, allowNonRestoredState: true });
  await expect(change(server, jobId, 'rollback')).rejects.toThrow('--from-savepoint');
  expect((await change(server, jobId, 'rollback', { fromSavepoint: true })).message).toContain(
    'savepoint of version 1',
  );
  await commitsWith(out, 'a');
  await end(jobId);
  expect(exactlyOnce(out)).toEqual(['a']);
});

test('a second job of the same name is refused unless asked for', async () => {
  const source = endlessJob.replace('execute()', "execute('Twice')");
  const results = await Promise.allSettled([server.submit({ source }), server.submit({ source })]);
  const [first] = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  expect(results.flatMap((result) => (result.status === 'rejected' ? result.reason.status : []))).toEqual([409]);
  await expect(server.submit({ source: endlessJob, name: 'Twice' })).rejects.toThrow(first);
  expect((await server.jobs()).jobs.filter(({ name }) => name === 'Twice')).toHaveLength(1);
  const second = await server.submit({ source, allowDuplicateName: true });
  await server.waitForState(second, 'RUNNING');
  await Promise.all([first, second].map(end));
  await end(await server.submit({ source }));
});

test('a deployment can be repeated, also at the same time', async () => {
  const out = folderForTest();
  async function deployTwice(tag: string) {
    const body = { source: totalsJob(out, tag, { name: 'Deployed' }), upgrade: true };
    const replies: any[] = await Promise.all([1, 2].map(() => server.call('POST /jobs', { body })));
    for (const reply of replies) if (reply['request-id']) await changeResult(server, reply.jobid, reply['request-id']);
    await commitsWith(out, tag);
    expect(replies[0].jobid).toBe(replies[1].jobid);
    return { jobId: replies[0].jobid, outcomes: replies.map(({ outcome }) => outcome).sort() };
  }
  const { jobId, outcomes } = await deployTwice('a');
  expect(outcomes).toEqual(['submitted', 'unchanged']);
  expect((await deployTwice('b')).jobId).toBe(jobId);
  expect(await deployTwice('b')).toEqual({ jobId, outcomes: ['unchanged', 'unchanged'] });
  await end(jobId);
  expect(exactlyOnce(out)).toEqual(['a', 'b']);
  expect(await versionsOf(server, jobId)).toEqual(['submit replaced', 'upgrade current']);
  await expect(server.submit({ source: endlessJob, upgrade: true })).rejects.toThrow('Give a name');
});

test('a deployment finds a job by the name that its latest code gives it, unless it was given one', async () => {
  const { out, jobId } = await running({ name: 'Before' });
  const deploy = (source: string, name?: string): Promise<any> =>
    server.call('POST /jobs', { body: { source, name, upgrade: true } });
  const other = await server.submit({ source: endlessJob, name: 'Taken' });
  const clashing = { source: totalsJob(out, 'x', { name: 'Taken' }) };
  await expect(change(server, jobId, 'upgrade', clashing)).rejects.toThrow('already running as "Taken"');
  await end(other);

  const source = totalsJob(out, 'b', { name: 'After' });
  await change(server, jobId, 'upgrade', { source });
  expect(await deploy(source)).toEqual({ jobid: jobId, outcome: 'unchanged' });

  const renamed = totalsJob(out, 'c', { name: 'Ignored' });
  await changeResult(server, jobId, (await deploy(renamed, 'After'))['request-id']);
  expect(await deploy(renamed, 'After')).toEqual({ jobid: jobId, outcome: 'unchanged' });
  expect((await server.job(jobId)).name).toBe('After');
});

test('a drained job is refused a change, and a stopped one goes on', async () => {
  const { out, jobId } = await running({ name: 'Drained' });
  await server.stopJob(jobId, {});
  await server.waitForEnd(jobId);
  await change(server, jobId, 'restart');
  await commitsWith(out, 'a');
  await server.stopJob(jobId, { drain: true });
  await server.waitForEnd(jobId);
  const refusal = { status: 409, message: expect.stringContaining('--drain') };
  await expect(change(server, jobId, 'restart')).rejects.toMatchObject(refusal);
  const source = totalsJob(out, 'a', { name: 'Drained' });
  await expect(server.submit({ source, upgrade: true })).rejects.toMatchObject(refusal);
  await expect(beginChange(server, jobId, 'upgrade', { source, dryRun: true })).rejects.toMatchObject(refusal);
  expect(exactlyOnce(out)).toEqual(['a']);
});

test('a server that is killed at any step of an upgrade resumes one version, with each record once', async () => {
  const out = folderForTest();
  let own = await serverForTest();
  const jobId = await own.submit({ source: totalsJob(out, 'v') });
  await commitsWith(out, 'v');
  const steps = ['checking', 'saving', 'starting', 'proving', undefined];
  let tag = 'v';
  for (const [index, step] of steps.entries()) {
    const triggerId = await beginChange(own, jobId, 'upgrade', { source: totalsJob(out, `v${index}`) });
    while (steps.indexOf((await own.json(`/jobs/${jobId}/changes/${triggerId}`)).step) < index);
    await own.kill();
    own = await serverForTest({ dataDir: own.dataDir });
    const versions = await versionsOf(own, jobId);
    expect(versions.filter((version) => /current|trial/.test(version))).toEqual([expect.stringMatching('current')]);
    const count = committed(out).length;
    await waitFor(
      () => committed(out).length,
      (now) => now > count + 100,
    );
    expect(step === undefined ? [`v${index}`] : [tag, `v${index}`]).toContain((tag = committed(out).at(-1)!.tag));
  }
  await own.kill('SIGTERM');
  const tags = exactlyOnce(out);
  expect(tags).toEqual([...new Set(tags)]);
}, 180_000);
