import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, startCliServer, tempFolder } from '../../test-support/cli.ts';
import { droppedRecordsNamedIn, type TestCluster, until } from '../test-support/cluster.ts';
import { LAST, SKIPPED_EVERY } from '../test-support/ledger-shape.ts';
import { ledgerJob, newLedger } from '../test-support/ledger.ts';

export function testState(flink: TestCluster) {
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
    for (const isCoordinator of [false, true]) {
      await ledger.advance(isCoordinator ? 6000 : 3000);
      await flink.nextCheckpoint(first);
      await flink.outlast(({ pid }) => process.kill(pid, 'SIGKILL'), isCoordinator);
      await flink.nextCheckpoint(first);
    }
    expect(await flink.rest.failureOf(first)).toMatch(
      /^The Node process of the coordinator ended with exit code 137$/m,
    );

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
    const skipped = droppedRecordsNamedIn(readFileSync(join(flink.local.jobManager.folder, 'log'), 'utf8'));
    expect(skipped.map(({ record }) => record.n).sort((a, b) => a - b)).toEqual(
      Array.from({ length: LAST / SKIPPED_EVERY + 1 }, (_, at) => at * SKIPPED_EVERY),
    );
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
}
