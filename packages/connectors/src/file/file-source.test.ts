import { execFileSync } from 'node:child_process';
import { appendFileSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '@millrace/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { text as textFormat } from '../formats/text.ts';
import { folder, save } from '../test-support/folder.ts';
import { readAll, readSplit, readSplits } from '../test-support/read.ts';
import { splitFileSource, textFileSource } from './file-source.ts';

test('every line is in exactly one split, and is located at its true line number', async () => {
  const unit = fc.constantFrom('a', 'é', '€', '😀', '\uFEFF', '\n', '\n', '\r\n', '\r', 'long'.repeat(20));
  const texts = fc.string({ unit, maxLength: 60, size: 'max' });
  await fc.assert(
    fc.asyncProperty(texts, fc.integer({ min: 1, max: 20 }), async (text, parallelism) => {
      const file = save('input.txt', text);
      const expected = text.replace(/^\uFEFF/, '').split(/\r\n|\r|\n/);
      if (expected.at(-1) === '') expected.pop();

      const source = splitFileSource({ path: file, format: textFormat() }, 1);
      const splits = await source.splits(parallelism);
      const found = [];
      for (const split of splits) {
        const lines = await readSplit(source, split);
        found.push(...lines.map((text, index) => ({ text, ...source.locate?.(split, index) })));
      }
      expect(splits.length).toBeLessThanOrEqual(parallelism);
      expect(found.sort((a: any, b: any) => a.line - b.line)).toEqual(
        expected.map((text, index) => ({ text, file, line: index + 1 })),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a large file gets a split for each subtask, but none below a mebibyte', async () => {
  const source = textFileSource(save('large.txt', 'fifteen letters\n'.repeat(3 * 65_536)));
  expect(await source.splits(2)).toHaveLength(2);
  expect((await readSplits(source, 8)).map((lines) => Math.round(lines.length / 1000))).toEqual([66, 66, 66]);
  expect(await textFileSource(save('small.txt', 'a\n'.repeat(1000))).splits(8)).toHaveLength(1);
});

test('a line of 50 MB comes whole', async () => {
  const long = 'é'.repeat(25_000_000);
  const lines = await readAll(textFileSource(save('long.txt', `before\n${long}\nafter`)), 3);
  expect(lines.map((line) => (line === long ? 'long' : line.slice(0, 9)))).toEqual(['before', 'long', 'after']);
});

test('reads a folder recursively by name, without hidden files, and follows links but not loops', async () => {
  for (const name of ['in/b', 'in/a/2', 'in/a/1', 'in/.hidden', 'in/_SUCCESS', 'in/_tmp/x', 'other']) save(name, name);
  save('in/empty', '');
  symlinkSync(join(folder, 'other'), join(folder, 'in/link'));
  symlinkSync(join(folder, 'in'), join(folder, 'in/a/loop'));
  expect(await readAll(textFileSource(join(folder, 'in')))).toEqual(['in/a/1', 'in/a/2', 'in/b', 'other']);
  expect(await readAll(textFileSource(join(folder, 'in/.hidden')))).toEqual(['in/.hidden']);
});

test('bytes that are not UTF-8 are an error that names the file and the line, in any split', async () => {
  const file = save('latin1.txt', Buffer.from(`${'plain\n'.repeat(99)}café\n`, 'latin1'));
  await expect(readAll(splitFileSource({ path: file, format: textFormat() }, 1), 4)).rejects.toThrow(
    `Line 100 of ${file} is not UTF-8`,
  );
});

test('a file that grows is read to its new end, and one that shrinks is an error', async () => {
  const file = save('live.log', 'one\ntw');
  const source = textFileSource(file);
  const [split] = await source.splits(1);
  appendFileSync(file, 'o\n');
  expect(await readSplit(source, split)).toEqual(['one', 'two']);
  truncateSync(file, 4);
  await expect(readSplit(source, split)).rejects.toThrow('became shorter');
});

test('a missing file is named', async () => {
  const file = join(folder, 'missing.txt');
  await expect(readAll(textFileSource(file))).rejects.toEqual(
    new UsageError(`Cannot read ${file}: no such file or directory`),
  );
  expect(() => textFileSource(undefined as any)).toThrow('readTextFile needs a path, not undefined');
});

test.skipIf(process.platform === 'win32')('a pipe or a device is refused, not read as empty', async () => {
  const pipe = join(folder, 'pipe');
  execFileSync('mkfifo', [pipe]);
  for (const path of [pipe, '/dev/null']) {
    await expect(readAll(textFileSource(path))).rejects.toThrow(`${path}: it is a pipe or a device`);
  }
});
