import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dataFile, describeWithData } from './shared-data.ts';

describeWithData('SQL', () => {
  test.each([1, 2, 3])(
    "every case gives Flink's rows at parallelism %i",
    (parallelism) => {
      const command = [dataFile('../check-sql'), '--parallelism', String(parallelism)];
      const { status, stdout, stderr } = spawnSync(process.execPath, command, {
        cwd: join(import.meta.dirname, '../..'),
        encoding: 'utf8',
      });
      expect(stdout, stderr).toMatch(/^[1-9]\d* passed, 0 failed\n$/);
      expect(status).toBe(0);
    },
    600_000,
  );
});
