import { appendFileSync, readFileSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { decodeValue, encodeValue, Unreadable } from '@millrace/core';
import { localFiles } from '@millrace/files';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { json } from '../formats/json.ts';
import { save } from '../test-support/folder.ts';
import { readBatches, readSplit, sourceContext } from '../test-support/read.ts';
import { fileSource, splitFileSource, textFileSource } from './file-source.ts';

const stored = (value: unknown): any => decodeValue(encodeValue(value, 'value'));
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `${100_000 + index}\n`).join('');

/** File times move in ticks of some milliseconds, and a change within the tick of the last one does not show. */
function edit(file: string, from: string, to: string) {
  const [{ ctimeMs }, content] = [statSync(file), readFileSync(file, 'utf8').replace(from, to)];
  while (statSync(file).ctimeMs === ctimeMs) writeFileSync(file, content);
}

/** Reads some batches as a job would before a checkpoint, and gives a way to read on in a new source. */
async function interrupt(file: string, batches: number) {
  const source = fileSource({ path: file, format: json() });
  const [split] = await source.splits!(1, sourceContext);
  let cursor: unknown;
  const before: unknown[] = [];
  for await (const { records, next } of readBatches(source, split)) {
    if (batches-- === 0) break;
    before.push(...records);
    cursor = next;
  }
  const resume = () => readSplit(fileSource({ path: file, format: json() }), stored(split), { cursor: stored(cursor) });
  return { before, resume, split, cursor };
}

test('goes on from every cursor of every split, and locates each record among blank lines', async () => {
  const line = fc.record({
    padding: fc.constantFrom(0, 1, 36_000, 87_381, 180_000),
    isBlank: fc.boolean(),
    ending: fc.constantFrom('\n', '\r\n', '\r'),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 15, size: 'max' }), fc.nat(2), async (lines, extraSplits) => {
      const content = lines.map(
        ({ padding, isBlank, ending }, index) =>
          (isBlank ? ' '.repeat(padding + 1) : JSON.stringify([index + 1, '€'.repeat(padding)])) + ending,
      );
      const options = { path: save('in.jsonl', `\uFEFF${content.join('')}`), format: json<[number]>() };
      const source = splitFileSource(options, 1);
      const found = [];
      for (const split of await source.splits!(1 + extraSplits, sourceContext)) {
        const all = (await readSplit(source, split)).map(([line]) => line);
        let given = 0;
        const located = [];
        for await (const { records, next, offsets } of readBatches(source, split) as AsyncIterable<any>) {
          located.push(
            ...Array.from<number>(offsets)
              .slice(0, records.length)
              .map((offset) => source.locate!(split, offset).line),
          );
          const rest = await readSplit(splitFileSource(options, 1), stored(split), { cursor: stored(next) });
          expect(rest.map(([line]) => line)).toEqual(all.slice((given += records.length)));
        }
        expect(located).toEqual(all);
        found.push(...all);
      }
      expect(found.sort((a, b) => a - b)).toEqual(lines.flatMap(({ isBlank }, index) => (isBlank ? [] : index + 1)));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('does not read again what comes before the cursor', async () => {
  const { resume } = await interrupt(save('in.jsonl', numbered(200_000)), 4);
  const read = vi.spyOn(localFiles, 'read');
  await resume();
  const longReads = read.mock.calls.filter(([, start, end]) => end - start > 10_000);
  expect(longReads.map(([, start]) => start)).toEqual([Math.floor((4 * 262_144) / 7) * 7]);
});

test.each([
  ['{oops', 'is not valid JSON'],
  ['"caf\xe9"', 'is not UTF-8'],
])('names the true line of %s after a resume', async (fault, message) => {
  const file = save('in.jsonl', Buffer.from(`\n\n${numbered(200_000)}${fault}\n`, 'latin1'));
  const { split, cursor } = await interrupt(file, 2);
  const source = fileSource({ path: file, format: json() });
  const found = [];
  for await (const { records, offsets } of readBatches(source, split, { cursor }) as AsyncIterable<any>) {
    const index = records.findIndex((record: unknown) => record instanceof Unreadable);
    if (index >= 0) found.push([records[index].fault, source.locate!(split, offsets[index])]);
  }
  expect(found).toEqual([[expect.stringContaining(message), { file, line: 200_003 }]]);
});

test.each<[string, (file: string) => unknown, string]>([
  ['cut short', (file) => truncateSync(file, 1_200_000), 'became shorter'],
  ['replaced by a longer one', (file) => renameSync(save('new', `1\n${numbered(210_000)}`), file), 'was replaced'],
  ['edited in the part read', (file) => edit(file, '105000', '999999'), 'was replaced'],
  ['removed', (file) => rmSync(file), 'no such file'],
])('a file that was %s is an error that names it', async (_, change, message) => {
  const file = save('in.jsonl', numbered(200_000));
  const { resume } = await interrupt(file, 2);
  change(file);
  await expect(resume()).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringMatching(new RegExp(`in\\.jsonl:? ${message}`)),
  });
});

test('a file that was replaced before its first cursor is an error too', async () => {
  const { resume } = await interrupt(save('in.jsonl', '1\n2\n'), 0);
  save('in.jsonl', '3\n4\n');
  await expect(resume()).rejects.toThrow('was replaced');
});

test('a copy of the file resumes, and so does one that has grown', async () => {
  const file = save('in.jsonl', numbered(200_000));
  const { before, resume } = await interrupt(file, 2);
  renameSync(save('copy', readFileSync(file)), file);
  expect([...before, ...(await resume()), ''].join('\n')).toBe(numbered(200_000));
  appendFileSync(file, '300000\n');
  expect([...before, ...(await resume()), ''].join('\n')).toBe(numbered(200_001));
});

test('the rest of a last line that was already given does not become a record', async () => {
  const file = save('in.jsonl', '1\n2');
  const { before, resume } = await interrupt(file, 2);
  appendFileSync(file, '3\n');
  expect([...before, ...(await resume())]).toEqual([1, 2]);
});

test('the identity and the splits hold absolute paths', async () => {
  const file = save('in.txt', 'a');
  const source = textFileSource(relative('.', file));
  expect(source.identity).toBe(file);
  expect(await source.splits!(1, sourceContext)).toMatchObject([{ file }]);
});
