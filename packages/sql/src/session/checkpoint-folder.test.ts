import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claimFolder, folderNameOf } from './checkpoint-folder.ts';

test('a name is one short folder, whatever the tables are called and however they are ordered', () => {
  expect(folderNameOf(['b', '../a+@', 'b'])).toBe('into-..%2Fa%2B%40+b');
  const [one, other] = ['y', 'z'].map((last) => folderNameOf(['x'.repeat(300), last]));
  expect(one).not.toBe(other);
  expect(one.length).toBeLessThan(250);
});

test('jobs that write to one table are numbered', async () => {
  const first = join(tmpdir(), 'millrace-absent', folderNameOf(['t']));
  expect(await claimFolder(first, [first, `${first}@2`], false)).toBe(`${first}@3`);
});
