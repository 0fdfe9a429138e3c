import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commitDrops, DroppedRecords, followedTo, noDrops } from './dropped-records.ts';

test.each([true, false])(
  'full files are set aside with each record once (checkpoints: %s)',
  async (isTransactional) => {
    const folder = mkdtempSync(join(tmpdir(), 'millrace-drops-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const splits = { locate: () => undefined } as never;
    const dropped = new DroppedRecords(noDrops(join(folder, 'run.jsonl')), splits, { isTransactional, fileBytes: 80 });
    const numbers = Array.from({ length: 9 }, (_, n) => n);
    for (const n of numbers) {
      dropped.append([{ reason: 'late', operator: 'window', json: String(n) } as never], n);
      const drops = await dropped.prepare(n + 1, 0);
      const parts = drops.parts.map(({ file }) => [file, readFileSync(file)] as const);
      await commitDrops(drops);
      // As after a crash just before the part was removed.
      for (const [file, bytes] of parts) writeFileSync(file, bytes);
      await commitDrops(drops);
      dropped.noteCommitted();
    }
    const files = readdirSync(folder).sort();
    const lines = files.flatMap((name) => readFileSync(join(folder, name), 'utf8').trimEnd().split('\n'));
    expect(lines.map((line) => (JSON.parse(line) as { record: number }).record)).toEqual(numbers);
    expect(files).toHaveLength(5);
  },
);

test('a copied folder commits to the copy, and records that were not copied are added to where they are', async () => {
  const home = mkdtempSync(join(tmpdir(), 'millrace-drops-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const [original, copy, empty] = ['original', 'copy', 'empty'].map((name) => join(home, name));
  const start = noDrops(join(original, 'run.jsonl'));
  const options = { isTransactional: true, fileBytes: 1000, onFirst() {} };
  const dropped = new DroppedRecords(start, { locate: () => undefined } as never, options);
  dropped.append([{ reason: 'late', operator: 'window', json: '7' } as never], 0);
  const drops = await dropped.prepare(1, 0);
  cpSync(original, copy, { recursive: true });

  await commitDrops(followedTo(copy, drops));
  expect(JSON.parse(readFileSync(join(copy, 'run.jsonl'), 'utf8')).record).toBe(7);
  expect(readdirSync(original)).not.toContain('run.jsonl');
  expect(followedTo(empty, drops)).toEqual(drops);
  expect(followedTo(empty, start).file).toBe(join(empty, 'run.jsonl'));
});
