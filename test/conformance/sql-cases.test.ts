import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../test-support/cli.ts';
import { dataFile, describeWithData } from './shared-data.ts';

function expectAllToPass(parallelism: number, ...options: string[]) {
  const command = [dataFile('../check-sql'), '--parallelism', String(parallelism), ...options];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, {
    cwd: join(import.meta.dirname, '../..'),
    encoding: 'utf8',
  });
  expect(stdout, stderr).toMatch(/^[1-9]\d* passed, 0 failed\n$/);
  expect(status).toBe(0);
}

describeWithData('SQL', () => {
  test.each([1, 2, 3])("every case gives Flink's rows at parallelism %i", (n) => expectAllToPass(n), 600_000);

  test.each([
    [2, '1 GB'],
    [3, '128 KB'],
  ])(
    'and in batch mode, at parallelism %i with %s',
    (parallelism, memory) => {
      const cases = dataFile('../sql-cases');
      const files = Object.fromEntries(
        readdirSync(cases).map((name) => [name, readFileSync(join(cases, name), 'utf8')]),
      );
      files['_tables.sql'] +=
        `SET 'execution.runtime-mode' = 'batch'; SET 'taskmanager.memory.managed.size' = '${memory}';`;
      expectAllToPass(parallelism, '--cases', tempFolder(files));
    },
    600_000,
  );
});
