import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { tempDir } from '../test-support/temp-dir.ts';
import { OutputLog } from './output-log.ts';

async function logOf(written: string, segments: number, chunkBytes = 7) {
  const folder = tempDir();
  const log = new OutputLog(join(folder, 'out'), { segmentBytes: 50, segments });
  const bytes = Buffer.from(written);
  for (let at = 0; at < bytes.length; at += chunkBytes) void log.append(bytes.subarray(at, at + chunkBytes));
  await log.close();
  return { log, onDisk: readdirSync(folder).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0) };
}

const lines = Array.from({ length: 100 }, (_, i) => `línea ${i}\n`).join('');

test.each([1, 7, 50, 64])('reads back any range across segments, written %i bytes at a time', async (chunkBytes) => {
  const { log } = await logOf(lines, 100, chunkBytes);
  expect(await text(log.read())).toBe(lines);
  expect(await text(log.read(45, 310))).toBe(Buffer.from(lines).toString('utf8', 45, 310));
});

test('deletes the oldest lines whole, and says how much is gone', async () => {
  const { log, onDisk } = await logOf(lines, 3);
  const [notice, ...kept] = (await text(log.read())).split('\n');
  expect(onDisk).toBeLessThan(3 * 60);
  expect(notice).toBe(`[millrace: ${Buffer.byteLength(lines) - onDisk} bytes of older output were deleted]`);
  expect(kept).toEqual(lines.split('\n').slice(-kept.length));
});

test('goes on where earlier servers stopped, however many there were', async () => {
  const path = join(tempDir(), 'out');
  const limits = { segmentBytes: 50, segments: 3 };
  const halves = Array.from({ length: 12 }, (_, i) => `half ${i}`);
  for (const half of halves) {
    const log = new OutputLog(path, limits);
    await log.endLine();
    await log.endLine();
    await log.append(Buffer.from(half));
    await log.close();
  }
  expect(await text(new OutputLog(path, limits).read())).toBe(halves.join('\n'));
});

test('stays bounded when no line ever ends', async () => {
  expect((await logOf('x'.repeat(5000), 3)).onDisk).toBeLessThan(3 * 110);
});

test('tells a reader that rotation has overtaken it', async () => {
  const { log } = await logOf(lines, 3);
  const reader = log.read(log.deletedBytes);
  await reader.next();
  for (const line of lines.split('\n')) await log.append(Buffer.from(`${line}\n`));
  await log.close();
  expect(await text(reader)).toMatch(/^\[millrace: \d+ bytes of older output were deleted\]\n$/);
});
