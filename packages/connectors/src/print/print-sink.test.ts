import { Writable } from 'node:stream';
import { expect, test } from 'vitest';
import { printSink } from './print-sink.ts';

/** A printer whose output finishes a write only when told to. */
async function open() {
  const written: string[] = [];
  const waiting: ((error?: Error) => void)[] = [];
  const output = new Writable({
    write(chunk, _, done) {
      written.push(String(chunk));
      waiting.push(done);
    },
  }).on('error', () => {});
  const writer = await printSink(output).open({ subtask: 0, parallelism: 1 });
  return { writer, written, finishWrite: (error?: Error) => waiting.shift()?.(error) };
}

test('prints strings as they are and the rest as JSON, as they were when written', async () => {
  const { writer, written } = await open();
  const record = { count: 1 };
  for (const value of ['say "hi"', record, 10n, null]) writer.write(value, NaN);
  record.count++;
  expect(written).toEqual([]);
  writer.flush?.();
  expect(written).toEqual(['say "hi"\n{"count":1}\n10\nnull\n']);
});

test('a full buffer is written as whole lines, and both write and flush wait for the output', async () => {
  const { writer, written, finishWrite } = await open();
  let count = 1;
  let wait;
  while (!(wait = writer.write('a line', NaN))) count++;
  expect(written).toEqual(['a line\n'.repeat(count)]);

  const waits = [wait, writer.flush?.()];
  expect(await Promise.race([...waits, new Promise((resolve) => setImmediate(resolve, 'waiting'))])).toBe('waiting');
  finishWrite();
  await Promise.all(waits);
  expect(writer.flush?.()).toBeUndefined();
});

test('a failed write fails the flush', async () => {
  const { writer, finishWrite } = await open();
  writer.write('a line', NaN);
  const flushed = writer.flush?.();
  finishWrite(new Error('disk full'));
  await expect(flushed).rejects.toThrow('disk full');
});

test('closing prints what is left without waiting for the output', async () => {
  const { writer, written } = await open();
  writer.write('before the failure', NaN);
  await writer.close?.();
  expect(written).toEqual(['before the failure\n']);
});
