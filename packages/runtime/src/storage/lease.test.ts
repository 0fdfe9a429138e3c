import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OutageError } from '@millrace/core';
import { type FileSystem, localFiles } from '@millrace/files';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { folderStorage } from './folder-storage.ts';
import { Lease } from './lease.ts';

const HOUR = 3_600_000;
let folder: string;
let taken: (Lease | undefined)[];
beforeEach(() => void ([folder, taken] = [mkdtempSync(join(tmpdir(), 'millrace-')), []]));
afterEach(async () => {
  vi.restoreAllMocks();
  for (const lease of taken) await lease?.release();
  rmSync(folder, { recursive: true });
});

async function take(times = {}, system: FileSystem = localFiles) {
  const usual = { renewMs: HOUR, validMs: HOUR, takeOverMs: HOUR, lookMs: 1 };
  const lease = await Lease.take(system, folder, { ...usual, ...times });
  taken.push(lease);
  return lease;
}

function passHours(hours: number) {
  const now = performance.now();
  vi.spyOn(performance, 'now').mockReturnValue(now + hours * HOUR);
}

test('is refused while its holder renews it, and had at once when it is released', async () => {
  const first = await take({ renewMs: 5 });
  expect(await take()).toBeUndefined();
  await first!.release();
  expect([await take(), readdirSync(folder)]).toEqual([expect.any(Lease), ['lock-2']]);
});

test('goes to one of several that ask at once', async () => {
  const leases = await Promise.all([1, 2, 3, 4].map(() => take({ renewMs: 5 })));
  expect(leases.filter(Boolean)).toHaveLength(1);
});

test('is had at once from a process of this machine that has died', async () => {
  await take();
  const file = join(folder, 'lock-1');
  const { pid } = spawnSync(process.execPath, ['--version']);
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), pid }));
  expect(await take()).toBeInstanceOf(Lease);
});

test('a holder that was silent for too long changes nothing any more', async () => {
  const first = await take();
  const storage = folderStorage(folder, () => first);
  await storage.put('job.json', 'first');
  const second = await take({ takeOverMs: 0 });
  passHours(2);
  for (const change of [() => storage.put('job.json', 'late'), () => storage.delete('job.json')])
    await expect(change()).rejects.toThrow('Another run has taken over');
  await second!.confirm();
  expect(readFileSync(join(folder, 'job.json'), 'utf8')).toBe('first');
});

test('stays with a holder that renews just as another takes over', async () => {
  const first = await take();
  const put: FileSystem['put'] = async (...args) => {
    passHours(2);
    await first!.confirm();
    await localFiles.put(...args);
  };
  expect(await take({ takeOverMs: 0 }, { ...localFiles, put })).toBeUndefined();
  passHours(2);
  expect((await first!.confirm()).aborted).toBe(false);
});

test('is not confirmed during an outage, and is again after it', async () => {
  const put = vi.fn(localFiles.put);
  const lease = await take({}, { ...localFiles, put });
  passHours(2);
  put.mockRejectedValueOnce(new OutageError('down'));
  await expect(lease!.confirm()).rejects.toThrow('down');
  expect((await lease!.confirm()).aborted).toBe(false);
});
