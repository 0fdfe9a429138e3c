import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../test-support/cli.ts';
import { startTestServer, waitFor } from '../test-support/server.ts';

/** Its second stage stands still half way, until the file `go` exists. The first writes to `out`. */
const source = `import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createEnvironment, fileSink, json } from 'millrace';
console.error(process.pid);
const env = createEnvironment().setRuntimeMode('batch');
const numbers = env.fromSequence(1, 40_000);
numbers.sinkTo(fileSink({ path: 'out', format: json() }));
numbers
  .forward()
  .map((n) => n).startNewChain()
  .sinkTo(async (n) => { while (n % 20_000 === 10_000 && !existsSync('go')) await sleep(10); });
numbers.filter((n) => n <= 2).iterateBulk({ maxRounds: 3 }, (current) => current.rebalance().map((n) => n * 10)).print();
await env.execute();`;

async function start(dataDir?: string) {
  const server = await startTestServer({ dataDir });
  onTestFinished(server.stop);
  return server;
}

test('a batch job tells its stage and progress, and starts over after a kill or a shutdown, with exact output', async () => {
  const cwd = tempFolder();
  let server = await start();
  const jobId = await server.submit({ source, parallelism: 2, cwd });
  const halfWay = (restarts: number) =>
    waitFor(
      () => server.job(jobId),
      (job) =>
        job.restarts >= restarts && job.state === 'RUNNING' && job.progress?.stage === 1 && job.progress.read! > 0.4,
    );

  const job = await halfWay(0);
  expect(job).toMatchObject({ 'job-type': 'BATCH', progress: { stages: 4, msLeft: expect.any(Number) } });
  expect(job.progress!.read).toBeLessThan(0.7);
  expect(job.vertices.map(({ status }) => status)).toEqual([
    'FINISHED',
    'RUNNING',
    'SCHEDULED',
    'SCHEDULED',
    'SCHEDULED',
  ]);
  expect(job.plan.nodes.map(({ inputs }) => inputs?.[0].exchange)).toEqual([
    ...[undefined, 'blocking', 'blocking', 'pipelined_bounded', 'blocking'],
  ]);
  expect(job.plan.nodes[2].feedback).toMatchObject([{ id: job.plan.nodes[3].id }]);

  process.kill(parseInt(await server.text(`/jobs/${jobId}/stderr`)), 'SIGKILL');
  await halfWay(1);
  const out = join(cwd, 'out');
  expect(existsSync(out) && readdirSync(out).filter((name) => !name.startsWith('.'))).toEqual([]);
  await server.kill('SIGTERM');
  writeFileSync(join(cwd, 'go'), '');
  server = await start(server.dataDir);
  await server.waitForState(jobId, 'FINISHED');

  const written = readdirSync(out).flatMap((name) => readFileSync(join(out, name), 'utf8').trim().split('\n'));
  expect(written.map(Number).sort((a, b) => a - b)).toEqual(Array.from({ length: 40_000 }, (_, i) => i + 1));
  expect((await server.stdout(jobId)).trim().split('\n').sort()).toEqual(['1000', '2000']);
});
