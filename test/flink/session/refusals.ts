import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { jobText, runCli, tempFolder } from '../../test-support/cli.ts';
import type { TestCluster } from '../test-support/cluster.ts';

export function testRefusals(flink: TestCluster) {
  test.each([
    ['executeAndCollect() cannot run on Flink', `for await (const n of env.fromSequence(1, 2).executeAndCollect());`],
    [
      'httpSource("clicks") cannot run on Flink',
      `import { json } from 'millrace'; import { httpSource } from 'millrace/http'; env.fromSource(httpSource({ name: 'clicks', format: json() })).print(); await env.execute();`,
    ],
    [
      'The watermark alignment of "paced" cannot run on Flink',
      `env.fromSequence(1, 2).assignTimestamps((n) => n, { outOfOrderness: 0, alignment: { maxDrift: '1s' } }).name('paced').print(); await env.execute();`,
    ],
    [
      'A job in batch mode cannot run on Flink',
      `env.fromSequence(1, 2).sort({ by: (n) => n }).print(); await env.execute();`,
    ],
    [
      'The iteration at "iterate" cannot run on Flink',
      `env.fromSequence(1, 2).iterate((input) => ({ feedback: input.filter(() => false), output: input })).print(); await env.execute();`,
    ],
    ['Reading process.stdin cannot run on Flink', `env.fromIterable(process.stdin).print(); await env.execute();`],
    ['No such table\n    at <anonymous> (', `throw new Error('No such table');`],
  ])('the submission is refused with: %s', async (message, line) => {
    const { code, stdout, stderr } = await flink.attach([line], '-p', '2');
    expect(stderr).toContain(message);
    expect([code, stdout]).toEqual([1, '']);
  });

  test('SQL in batch mode is refused', async () => {
    const cwd = tempFolder({
      'batch.sql': `SET 'execution.runtime-mode' = 'batch'; SELECT COUNT(*) FROM (VALUES (1), (2));`,
    });
    const { code, stderr } = await flink.cli(['sql', '-f', 'batch.sql'], { cwd });
    expect(stderr).toContain('A job in batch mode cannot run on Flink');
    expect(code).toBe(1);
  });

  test('a savepoint that is not there is refused, and so is a second execution', async () => {
    const twice = [`for (const n of [1, 2]) { env.fromCollection([n]).print(); await env.execute(); }`];
    expect((await flink.attach(twice, '--from-savepoint', 'nowhere')).stderr).toMatch(
      /^The cluster finds no savepoint at file:.*nowhere\./,
    );
    const { code, stderr, printed } = await flink.attach(twice);
    expect(stderr).toContain('A second env.execute() or a later env.once() cannot run on Flink');
    expect([code, printed]).toEqual([1, '1\n']);
  });

  test('the disk backend is refused in a jar that was built on another platform', async () => {
    const cwd = tempFolder({ 'job.ts': jobText(`env.fromSequence(1, 2).print();`, `await env.execute();`) });
    await runCli(['build', 'job.ts', '--target', 'flink', '--state-backend', 'disk'], { cwd });
    const jar = unzipSync(readFileSync(join(cwd, 'job.jar')));
    const payload = unzipSync(jar['millrace/payload.zip'], { filter: ({ name }) => !name.includes('@lmdb/') });
    const foreign = zipSync({ ...jar, 'millrace/payload.zip': zipSync(payload, { level: 0 }) }, { level: 0 });
    await expect(flink.rest.submit(foreign)).rejects.toThrow(
      'The disk backend cannot run on Flink: this jar has no LMDB',
    );
  });
}
