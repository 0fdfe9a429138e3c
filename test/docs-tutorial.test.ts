// Follows the tutorial: saves its files, types its `sh` blocks, and compares what they print with the `text` after them.

import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { steadyPort } from '../scripts/services/ports.ts';
import { cliFile, eventually, tempFolder } from './test-support/cli.ts';
import { textOf } from './test-support/manual.ts';

const STEP = /^Save this as `(.+)`:\n\n```ts\n([^]*?)^```|^```sh\n([^]*?)^```\n(?:\n```text\n([^]*?)^```)?/gm;

const lines = (text: string) => text.trimEnd().split('\n').sort();

test('the tutorial works as it is written', { timeout: 180_000 }, async () => {
  const cwd = tempFolder();
  const env = { ...process.env, MILLRACE_PORT: String(await steadyPort()), NODE: process.execPath, CLI: cliFile };
  const type = (script: string) =>
    promisify(execFile)('sh', ['-ec', `millrace() { "$NODE" "$CLI" "$@"; }\n${script}`], { cwd, env });
  onTestFinished(async () => void (await type('millrace shutdown || true')));

  const steps = [...textOf('docs/tutorial.md').matchAll(STEP)];
  expect(steps.length).toBeGreaterThan(8);
  for (const [, file, code, script, printed] of steps) {
    if (file) writeFileSync(join(cwd, file), code);
    else if (!printed) await type(script);
    // A job's output comes with its next checkpoint, so a reader may look more than once too.
    else await eventually(async () => expect(lines((await type(script)).stdout)).toEqual(lines(printed)));
  }
});
