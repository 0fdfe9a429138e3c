import { existsSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, startCliServer, tempFolder } from '../test-support/cli.ts';
import { until, useFlink } from './test-support/cluster.ts';
import { ledgerJob, newLedger } from './test-support/ledger.ts';

const flink = useFlink();

test('a job moves from one machine to Flink and back, with all its kinds of state', async () => {
  const ledger = newLedger();
  const { cwd } = ledger;
  const server = await startCliServer([], { cwd });
  async function here(...args: string[]) {
    const { code, stdout, stderr } = await runCli([...args.slice(0, 2), '--server', server.url, ...args.slice(2)], {
      cwd,
    });
    expect(code, stderr).toBe(0);
    return stdout.trim();
  }

  const first = await here('submit', ledgerJob);
  await ledger.advance(3000);
  const fromHere = await here('stop', first);

  const onHeap = await flink.submit([ledgerJob, '-p', '2', '--from-savepoint', fromHere], { cwd });
  await ledger.advance(6000);
  const moved = join(tempFolder(), 'moved');
  renameSync(await flink.stop(onHeap), moved);

  const onDisk = await flink.submit([ledgerJob, '-p', '3', '--state-backend', 'disk', '--from-savepoint', moved], {
    cwd,
  });
  await ledger.advance(9000);
  const fromFlink = await flink.stop(onDisk);

  const last = await here('submit', ledgerJob, '-p', '2', '--from-savepoint', fromFlink);
  await ledger.complete();
  await here('stop', last, '--drain');
  ledger.expectExact(2);
});

test.each(['heap', 'disk'])('state on the %s outlasts its Node processes, and a cancelled job', async (backend) => {
  const ledger = newLedger();
  const { cwd } = ledger;
  const job = [ledgerJob, '-p', '2', '--state-backend', backend];
  const first = await flink.submit(job, { cwd });
  for (const [count, isVictim] of [
    [3000, (part: unknown) => part !== flink.local.jobManager],
    [6000, (part: unknown) => part === flink.local.jobManager],
  ] as const) {
    await ledger.advance(count);
    await flink.nextCheckpoint(first);
    const before = flink.nodeProcesses();
    process.kill(before.find(({ part }) => isVictim(part))!.pid, 'SIGKILL');
    await until(() =>
      expect(flink.nodeProcesses().filter(({ pid }) => before.some((old) => old.pid === pid))).toEqual([]),
    );
    await flink.nextCheckpoint(first);
  }
  expect(await flink.rest.failureOf(first)).toBe('The Node process of the coordinator ended with exit code 137');

  await ledger.advance(9000);
  await flink.savepoint(first);
  await flink.cancel(first);
  const { latest } = await flink.get(`/jobs/${first}/checkpoints`);
  const second = await flink.submit([...job, '--from-savepoint', latest.completed.external_path], { cwd });
  await ledger.complete();
  await flink.stop(second, true);
  ledger.expectExact(2);
  for (const sink of ['counts', 'timers'])
    expect(readdirSync(join(cwd, sink)).filter((name) => name[0] === '.')).toEqual([]);
});

test('checkpoints are incremental, Flink deletes their files, and a damaged savepoint is refused', async () => {
  const cwd = tempFolder({
    'job.ts': `import { createEnvironment, discard } from 'millrace';
      const env = createEnvironment({ checkpoints: { interval: '50ms', retain: 1 } });
      env.fromSequence(0, 99_999).union(env.fromSequence(0, Infinity, { perSecond: 100 }).map((n) => n % 10))
        .map((key) => ({ key, count: 1 })).keyBy('key').sum('count').sinkTo(discard());
      await env.execute();`,
  });
  const jobId = await flink.submit(['job.ts', '--wait'], { cwd });
  await until(async () => {
    const { completed } = (await flink.get(`/jobs/${jobId}/checkpoints`)).latest;
    expect(completed.state_size).toBeGreaterThan(1_000_000);
    expect(completed.checkpointed_size).toBeLessThan(20_000);
  });
  const shared = join(flink.local.folder, 'checkpoints', jobId, 'shared');
  const [oldFile] = readdirSync(shared);
  await until(() => expect(existsSync(join(shared, oldFile))).toBe(false));

  const savepoint = await flink.stop(jobId);
  const file = readdirSync(savepoint).find((name) => name.startsWith('state-'))!;
  writeFileSync(join(savepoint, file), '');
  const { code, stderr } = await flink.cli(['submit', 'job.ts', '--attach', '--from-savepoint', savepoint], { cwd });
  expect(stderr).toContain(`Nothing was restored, because ${file} is damaged`);
  expect(code).toBe(1);
});
