import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, tempFolder } from './test-support/cli.ts';

test('fills a folder in which millrace is installed, keeps what is there, and its job runs', async () => {
  const cwd = tempFolder({
    'package.json': '{ "name": "mine", "type": "commonjs", "dependencies": { "millrace": "file:../m.tgz" } }',
    '.gitignore': 'secrets',
  });
  expect(await runCli(['init', '--no-install'], { cwd })).toMatchObject({ code: 0 });

  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
  expect(JSON.parse(read('package.json'))).toMatchObject({
    name: 'mine',
    type: 'module',
    dependencies: { millrace: 'file:../m.tgz' },
  });
  expect(read('.gitignore')).toMatch(/^secrets\nnode_modules/);
  const { stdout } = await runCli(['run', 'job.ts'], { cwd });
  expect(stdout).toContain('{"shop":"south","hour":"2025-03-01T09:00:00.000Z","cents":2000}\n');
});

test('leaves a folder with code as it is', async () => {
  const cwd = tempFolder({ 'job.ts': 'mine' });
  const { code, stderr } = await runCli(['init'], { cwd });
  expect([code, stderr]).toEqual([1, expect.stringContaining('already has job.ts. Name a new folder')]);
  expect(readdirSync(cwd)).toEqual(['job.ts']);
});
