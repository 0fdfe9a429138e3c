// A soak that passes means something only if its checks can fail.

import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tempFolder } from '../../test/test-support/cli.ts';
import { judge, type Reading } from './gauges.ts';
import { Ledger } from './ledger.ts';

function ledgerOf(...files: [seq: number, value: number][][]) {
  const texts = files.map((rows) => rows.map(([seq, value]) => `${JSON.stringify({ seq, value })}\n`).join(''));
  const folder = tempFolder({
    ...Object.fromEntries(texts.map((text, at) => [`part-${at}`, text])),
    '.part-9': 'open',
  });
  return { folder, ledger: new Ledger(folder, (seq) => seq * 10) };
}

test('the ledger takes committed results in any order', () => {
  const { folder, ledger } = ledgerOf([[2, 20]], [[1, 10]], [[0, 0]]);
  ledger.close();
  expect([ledger.complete, readdirSync(folder)]).toEqual([3, ['.part-9']]);
});

test('it notices a repeat, a gap and a wrong value', () => {
  expect(() => ledgerOf([[0, 0]], [[0, 0]]).ledger.close()).toThrow('repeats');
  expect(() => ledgerOf([[0, 0]], [[2, 20]]).ledger.close()).toThrow('lacks result 1');
  expect(() => ledgerOf([[0, 1]]).ledger.close()).toThrow('where 0 is right');
});

test('growth is a fault, unless it is only the warming up', () => {
  const withDisk = (...sizes: number[]) =>
    sizes.map((size) => new Proxy({} as Reading, { get: (_, name) => (name === 'Disk, MiB' ? size : 1) }));
  expect(judge(withDisk(0, 50, 100)).fault).toBe('Not flat: Disk, MiB');
  expect(judge(withDisk(0, 100, 100)).fault).toBeUndefined();
  expect(judge(withDisk(0, 0)).fault).toMatch('too short');
});
