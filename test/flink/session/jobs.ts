import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasEnded } from '../../../packages/flink-runner/src/index.ts';
import { jobText, runCli, tempFolder } from '../../test-support/cli.ts';
import { jsonLines, totalsBy } from '../../test-support/job-output.ts';
import { droppedRecordsNamedIn, type TestCluster, until } from '../test-support/cluster.ts';

export function testJobs(flink: TestCluster) {
  test('every partitioning, and a record larger than all buffers, cross the network', async () => {
    const { code, stderr, printed } = await flink.attach(
      [
        `const numbers = env.fromSequence(1, 30_000).setParallelism(2);`,
        `const ways = { rebalance: numbers.rebalance(), rescale: numbers.rescale(), shuffle: numbers.shuffle(), global: numbers.global(),`,
        `  broadcast: numbers.broadcast(), custom: numbers.partitionBy((n, count) => n % count) };`,
        `const tagged = Object.entries(ways).map(([way, stream]) => stream.map((count) => ({ way, count })));`,
        `const large = env.fromCollection([3_000_000]).map((length) => 'é'.repeat(length)).shuffle();`,
        `large.map((text) => ({ way: 'large', count: text.length })).union(...tagged).keyBy('way').reduce((a, b) => ({ ...a, count: a.count + b.count }))`,
        `  .filter(({ way, count }) => count >= (way === 'large' ? 0 : way === 'broadcast' ? 3 * 450_015_000 : 450_015_000)).print();`,
        `await env.execute();`,
      ],
      ...['-p', '3'],
    );
    expect(code, stderr).toBe(0);
    const once = 450_015_000;
    expect(totalsBy('way', jsonLines(printed))).toEqual({
      ...{ rebalance: once, rescale: once, shuffle: once, global: once, custom: once },
      ...{ broadcast: 3 * once, large: 3_000_000 },
    });
  });

  test('a jar from `build` runs on its own, with its cached files, its arguments, and set-up that is done once', async () => {
    const cwd = tempFolder({
      'greeting.txt': 'hello',
      'job.ts': jobText(
        `import { cachedFile } from 'millrace';`,
        `import { readFileSync } from 'node:fs';`,
        `const drawn = await env.once(() => Math.random());`,
        `const total = env.accumulator('total');`,
        `env.fromSequence(1, 2).map({ open: ({ accumulator }) => accumulator(total), onRecord(n, sum) { sum.add(n);`,
        `  return { text: readFileSync(cachedFile('greeting.txt'), 'utf8') + ' ' + env.parameters.positional[0], drawn }; } }).print();`,
        `console.log('total', total.totalIn(await env.execute()));`,
      ),
    });
    expect((await runCli(['build', 'job.ts', '--target', 'flink'], { cwd })).stdout).toBe('job.jar\n');
    const form = new FormData();
    form.set('jarfile', new Blob([readFileSync(join(cwd, 'job.jar'))]), 'job.jar');
    const { filename } = await flink.rest.call<any>('POST', '/jars/upload', form);
    const printed = flink.watchOutput();
    const run = { programArgsList: ['world'], parallelism: 2 };
    const { jobid } = await flink.rest.call<any>('POST', `/jars/${filename.split('/').at(-1)}/run`, run);

    expect((await flink.rest.waitFor(jobid, hasEnded)).state).toBe('FINISHED');
    const [first, second] = jsonLines(printed());
    expect(first.text).toBe('hello world');
    expect(second).toEqual(first);
    expect(readFileSync(join(flink.local.jobManager.folder, 'out'), 'utf8')).toContain('total 3\n');
  });

  test("metrics and logs appear in Flink's, and late records are accounted for", async () => {
    const cwd = tempFolder({
      'job.ts': jobText(
        `import { existsSync } from 'node:fs';`,
        `import { discard, tumbling } from 'millrace';`,
        `import { setTimeout } from 'node:timers/promises';`,
        `env.fromSource({ name: 'times', bounded: true, splits: () => [0], async *read() {`,
        `  yield [1000, 9000, 2000]; while (!existsSync('end')) await setTimeout(20); } })`,
        `  .map({ open: ({ metrics }) => metrics.counter('seen'), onRecord: (at, seen) => (seen.inc(), console.error('saw ' + at), { at }) })`,
        `  .name('watch').assignTimestamps(({ at }) => at, { outOfOrderness: 0 })`,
        `  .keyBy(() => 0).window(tumbling('1s')).sum('at').sinkTo(discard());`,
        `await env.execute();`,
      ),
    });
    const running = flink.cli(['submit', 'job.ts', '--attach', '--name', 'Watched'], { cwd });
    await until(async () => {
      const { jid } = (await flink.get('/jobs/overview')).jobs.find(({ name }: any) => name === 'Watched');
      const [, source, window] = (await flink.get(`/jobs/${jid}`)).vertices;
      async function gauge(vertex: string, ending: string) {
        const path = `/jobs/${jid}/vertices/${vertex}/subtasks/0/metrics`;
        const { id } = (await flink.get(path)).find(({ id }: any) => id.endsWith(ending));
        return (await flink.get(`${path}?get=${encodeURIComponent(id)}`))[0].value;
      }
      expect(await gauge(source.id, 'millrace.user.watch.seen.count')).toBe('3');
      expect(await gauge(window.id, 'millrace.lateRecords')).toBe('1');
      expect([source.metrics['write-records'], window.metrics['read-records']]).toEqual([3, 3]);
    });
    const logs = flink.local.taskManagers.map(({ folder }) => readFileSync(join(folder, 'log'), 'utf8'));
    expect(logs.join('')).toContain('WARN millrace - [slot 0] saw 9000');

    writeFileSync(join(cwd, 'end'), '');
    const { code, stderr } = await running;
    expect(stderr).toContain("Dropped 1 record as late. { outOfOrderness: '7s' } would have kept them all.");
    expect(droppedRecordsNamedIn(stderr)).toMatchObject([{ reason: 'late', record: { at: 2000 } }]);
    expect(code).toBe(3);
  });

  test('an error has its TypeScript stack and its record, and ends the job once it has come three times', async () => {
    const { code, stderr, jobId } = await flink.attach([
      `function check(n: number): number {`,
      `  if (n === 7) throw new RangeError('Too lucky');`,
      `  return n; }`,
      `env.fromSequence(1, 10).map((n) => check(n)).name('checking').filter(() => false).print();`,
      `await env.execute();`,
    ]);
    expect(stderr).toContain(
      'Operator "checking" failed: RangeError: Too lucky\n  record: 7\n  from: number 7\n  It failed this way 3 times',
    );
    expect(stderr).toMatch(/at check \(.*job\.ts:4\)\n {4}at .*job\.ts:6\)\n$/);
    expect(code).toBe(1);
    const { entries } = (await flink.get(`/jobs/${jobId}/exceptions`)).exceptionHistory;
    expect(entries.map(({ stacktrace }: any) => /\tat job\.check\(.*job\.ts:4\)/.test(stacktrace))).toEqual([
      true,
      true,
      true,
    ]);
  });
}
