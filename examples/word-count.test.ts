import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, tempFolder } from '../test/test-support/cli.ts';

const example = join(import.meta.dirname, 'word-count.ts');

test.each([1, 3])('counts a folder into one file, at parallelism %i', async (parallelism) => {
  const cwd = tempFolder({ 'texts/one.txt': 'hello a hello b\n', 'texts/two.txt': '\n hello\ta' });
  const args = ['run', example, '--parallelism', String(parallelism), '--', 'texts', 'counts.csv'];
  const { code, stderr } = await runCli(args, { cwd });

  expect(code, stderr).toBe(0);
  expect(readFileSync(join(cwd, 'counts.csv'), 'utf8')).toBe('hello 3\na 2\nb 1\n');
  expect(readdirSync(cwd).sort()).toEqual(['counts.csv', 'texts']);
});

test('says what to name', async () => {
  const { code, stderr } = await runCli(['run', example, '--', 'texts']);
  expect(code).toBe(1);
  expect(stderr).toContain('Name the input and the output');
});
