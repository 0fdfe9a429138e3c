import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchYarn } from '../../scripts/services/yarn.ts';
import { runCli, tempFolder } from '../test-support/cli.ts';
import { until } from './test-support/cluster.ts';
import { committedRows, SUMS_JOB, sumsUpTo } from './test-support/sums.ts';

test('a built jar runs as a YARN application, on a Node that goes along with it', async () => {
  const cwd = tempFolder({ 'sums.ts': SUMS_JOB });
  expect(await runCli(['build', 'sums.ts', '--target', 'flink'], { cwd })).toMatchObject({ code: 0 });
  const yarn = await launchYarn();
  onTestFinished(() => yarn.close());

  await yarn.runApplication(
    join(cwd, 'sums.jar'),
    {
      'yarn.ship-files': process.execPath,
      'millrace.node': `./${basename(process.execPath)}`,
      // The sizes of docs/deployment.md. YARN ends a container that exceeds its own.
      'jobmanager.memory.process.size': '2048m',
      'jobmanager.memory.off-heap.size': '1024m',
      'taskmanager.memory.process.size': '4096m',
      'taskmanager.memory.task.off-heap.size': '2560m',
      'taskmanager.memory.managed.size': '0m',
      'parallelism.default': 2,
      'taskmanager.numberOfTaskSlots': 2,
      'execution.checkpointing.dir': `file://${cwd}/checkpoints`,
    },
    [cwd, '5000'],
  );

  await until(() => expect(yarn.output()).toContain('finalStatus='));
  expect(yarn.output()).toContain('finalStatus=SUCCEEDED');
  expect(committedRows(cwd)).toEqual(sumsUpTo(5000));
  expect(readFileSync(join(cwd, 'node'), 'utf8')).toContain(yarn.folder);
});
