import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempDir } from '../test-support/temp-dir.ts';
import { createJobFolder, pruneLeftovers } from './job-folder.ts';

test("prunes the oldest folders of servers that are gone, and nobody else's", async () => {
  const jobsDir = tempDir();
  const gone = spawnSync(process.execPath, ['--version']).pid;
  const owners = { live: process.pid, oldest: gone, older: gone, newest: gone };
  Object.entries(owners).forEach(([name, pid], time) => {
    const ownerFile = join(createJobFolder(join(jobsDir, name), { keepsDropped: true }).path, 'server.pid');
    writeFileSync(ownerFile, String(pid));
    utimesSync(ownerFile, time, time);
  });
  mkdirSync(join(jobsDir, 'unrelated'));

  await pruneLeftovers(jobsDir, { jobs: 1, bytes: Infinity });
  expect(readdirSync(jobsDir).sort()).toEqual(['live', 'newest', 'unrelated']);
});
