import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { OutputLog } from '../storage/output-log.ts';
import { tempDir } from '../test-support/temp-dir.ts';
import { followOutput } from './output-feed.ts';

function followed() {
  const log = new OutputLog(join(tempDir(), 'out'));
  onTestFinished(() => log.close());
  return { log, next: followOutput(log) };
}

test('gives each byte once, and keeps a character whole across two writes', async () => {
  const { log, next } = followed();
  const bytes = Buffer.from('a€b');
  await log.append(bytes.subarray(0, 2));
  expect(await next()).toEqual({ text: 'a', skippedBytes: 0 });
  expect(await next()).toBeUndefined();
  await log.append(bytes.subarray(2));
  expect(await next()).toEqual({ text: '€b', skippedBytes: 0 });
});

test.each([
  ['line', 'twelve € ok\n'],
  ['character', '€'],
])('skips a reader that is far behind to the start of a %s, and counts what it skipped', async (_, unit) => {
  const { log, next } = followed();
  await log.append(Buffer.from(unit.repeat(100_000)));
  const { text, skippedBytes } = (await next())!;
  expect(text.replaceAll(unit, '')).toBe('');
  expect(skippedBytes).toBeGreaterThan(0);
  expect(skippedBytes + Buffer.byteLength(text)).toBe(log.size);
});
