import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { claimFolder, folderNameOf } from './checkpoint-folder.ts';

test('a name is one short folder, whatever the tables are called and however they are ordered', () => {
  expect(folderNameOf(['b', '../a+@', 'b'], '1f')).toBe('into-..%2Fa%2B%40+b@1f');
  expect(folderNameOf(['x'.repeat(300)], '1f')).toMatch(/^into-x{100,220}@1f$/);
});

test('each statement for a table has its own folder, in whatever order they are given', async () => {
  const parent = mkdtempSync(join(tmpdir(), 'millrace-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const [a, b, added] = ['a', 'b', 'c'].map((request) => join(parent, folderNameOf(['t'], request)));
  for (const folder of [a, b]) mkdirSync(folder);
  expect(await claimFolder(b, [], false)).toBe(b);
  expect(await claimFolder(a, [b], false)).toBe(a);
  expect(await claimFolder(a, [a, b], false)).toBe(`${a}@2`);
  expect(await claimFolder(added, [a, b], false)).toBe(added);
  await expect(claimFolder(added, [a], false)).rejects.toThrow(`${b} has the checkpoints of another statement`);
});
