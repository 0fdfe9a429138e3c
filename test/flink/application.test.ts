import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchFlink } from '../../scripts/services/flink.ts';
import { runCli, startCliServer, tempFolder } from '../test-support/cli.ts';
import { until } from './test-support/cluster.ts';
import { committedRows, SUMS_JOB, sumsUpTo } from './test-support/sums.ts';

test('a built jar runs in application mode, and goes on from a savepoint with another parallelism', async () => {
  const cwd = tempFolder({ 'sums.ts': SUMS_JOB });
  expect(await runCli(['build', 'sums.ts', '--target', 'flink'], { cwd })).toMatchObject({ code: 0 });

  /** Until it has committed more, and then stops it with a savepoint. */
  async function runAWhile(parallelism: number, options: string[]) {
    const before = committedRows(cwd).length;
    const cluster = await launchFlink({
      taskManagers: 1,
      settings: { 'parallelism.default': parallelism, 'execution.checkpointing.interval': '500 ms' },
      application: {
        jar: join(cwd, 'sums.jar'),
        args: ['--job-classname', 'millrace.flink.Main', ...options, cwd, 'Infinity'],
      },
    });
    onTestFinished(() => cluster.close());
    const { url } = await startCliServer(['--flink', cluster.url]);
    await until(() => expect(committedRows(cwd).length).toBeGreaterThan(before));
    const { vertices } = JSON.parse((await runCli(['info', 'Sums', '--json', '--server', url])).stdout);
    expect(vertices.at(-1).parallelism).toBe(parallelism);
    const stopped = await runCli(['stop', 'Sums', '--savepoint-dir', cwd, '--server', url]);
    expect(stopped.code, stopped.stderr).toBe(0);
    return stopped.stdout.trim();
  }

  const savepoint = await runAWhile(1, []);
  await runAWhile(2, ['--fromSavepoint', savepoint]);
  const rows = committedRows(cwd);
  // A count that began again would repeat a row, and one that skipped would leave a gap.
  for (let digit = 0; digit < 10; digit++) {
    const own = rows.filter((row) => row % 10 === digit);
    expect(own).toEqual(sumsUpTo(10 * own.length).filter((row) => row % 10 === digit));
  }
});
