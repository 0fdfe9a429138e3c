import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SQL_LIMITS } from '../limits.ts';
import { Changes } from './changes.ts';

const changesWith = (limits: object) => new Changes('<M>', { ...SQL_LIMITS, ...limits }, () => {});
const streamOf = (chunks: Iterable<Buffer | string>) => Readable.from(chunks, { objectMode: false, highWaterMark: 1 });

test('changes are told from other output, wherever its chunks end', async () => {
  const output = Buffer.from('log é\n<M>one 😀\nopen<M>two\nlast<M>cut off');
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(fc.nat(output.length)), async (cuts) => {
      const ends = [...cuts.sort((a, b) => a - b), output.length];
      const changes = changesWith({});
      const chunks = ends.map((end, i) => output.subarray(ends[i - 1] ?? 0, end));
      expect(await text(changes.filter(streamOf(chunks)))).toBe('log é\nopenlast');
      expect(changes.take()).toEqual(['one 😀', 'two']);
    }),
  );
});

test('output is read no further while a page waits, unless the job is to end', async () => {
  let given = 0;
  function* lines() {
    while (given < 1000) yield `<M>${given++}\n`;
  }
  const changes = changesWith({ pageLength: 20 });
  const rest = text(changes.filter(streamOf(lines())));
  for (let turn = 0; turn < 50; turn++) await nextTurn();
  expect(given).toBeLessThan(20);
  expect(changes.take().slice(0, 3)).toEqual(['0', '1', '2']);
  changes.release();
  await rest;
  expect([given, changes.cut]).toEqual([1000, 'released']);
});

test('nothing is kept of a row that is too large, or after it', async () => {
  const changes = changesWith({ messageLength: 10 });
  expect(await text(changes.filter(streamOf(['<M>a\n', `<M>${'b'.repeat(10)}`, 'b'.repeat(10)])))).toBe('');
  expect([changes.take(), changes.cut]).toEqual([['a'], 'too large']);
});
