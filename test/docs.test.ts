// The manual's code is real. Every block that starts with an import compiles against the built declarations, and runs
// unless it needs another server.

import { spawnSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stateFrom, valueState, writeSavepoint } from '../src/index.ts';
import { installedFolder, runCli, startCli } from './test-support/cli.ts';
import { PAGES, textOf } from './test-support/manual.ts';
import { typeErrorsOf } from './test-support/types.ts';

const BLOCK = /^```ts\n(import [^]*?)^```\n(?:\n```text\n([^]*?)^```)?/gm;
const NEEDS_A_SERVER = /'millrace\/(kafka|postgres|mysql|redis|opensearch|hbase|http)'|(s3|hdfs):\/\//;

const samples = PAGES.flatMap((page) =>
  Array.from(textOf(page).matchAll(BLOCK), ([, code, printed], at) => ({
    name: `${page.replace(/^docs\/|\.md$/g, '')}-${at + 1}`,
    code,
    printed: printed as string | undefined,
  })),
);

/** What the samples take for granted. */
const FILES = {
  'words.txt': 'To be, or not to be\n',
  'orders/today.jsonl': '{"customer":"a","amount":2}\n',
};

async function addSavepoint(cwd: string, code: string) {
  const [path] = /savepoints\/savepoint-\w+/.exec(code) ?? [];
  const steps = { accounts: { balance: stateFrom(valueState<number>(), [['a', 1]]) } };
  if (path) renameSync(await writeSavepoint(join(cwd, 'savepoints'), { steps }), join(cwd, path));
}

/** A job goes through the command line; anything else is a script, or a test. */
async function run(cwd: string, code: string) {
  if (/\.execute(AndCollect)?\(/.test(code)) return runCli(['run', 'job.ts'], { cwd });
  const args = code.includes("'vitest'") ? ['node_modules/vitest/vitest.mjs', 'run'] : ['--import', 'tsx', 'job.ts'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  return { code: status, stdout, stderr };
}

const lines = (text: string) => text.trimEnd().split('\n').sort();

test('every sample compiles', () => {
  expect(samples.length).toBeGreaterThan(20);
  expect(typeErrorsOf(Object.fromEntries(samples.map(({ name, code }) => [`${name}.ts`, code])))).toEqual([]);
});

// The tutorial's build on each other, and have a test of their own.
const standalone = samples.filter(({ name, code }) => !NEEDS_A_SERVER.test(code) && !name.startsWith('tutorial'));

test.each(standalone)('$name runs', async ({ code, printed }) => {
  const cwd = installedFolder({ ...FILES, [code.includes("'vitest'") ? 'job.test.ts' : 'job.ts']: code });
  await addSavepoint(cwd, code);
  if (code.includes('Infinity')) return void (await startCli(['run', 'job.ts'], { cwd }).waitFor('stdout', /\n/));

  const { code: exitCode, stdout, stderr } = await run(cwd, code);
  expect(exitCode, stderr).toBe(0);
  if (printed !== undefined) expect(lines(stdout)).toEqual(lines(printed));
});
