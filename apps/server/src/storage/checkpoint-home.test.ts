import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { placeCheckpoints } from './checkpoint-home.ts';
import { checkpointDirOf, expireJobFolder, removeJobFolder } from './job-folder.ts';
import { recordFile } from './job-record.ts';

let root: string, job: string, store: string;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'millrace-'));
  [job, store] = [join(root, 'job'), join(root, 'store')];
  mkdirSync(job);
});
afterEach(() => rmSync(root, { recursive: true }));

function checkpoint() {
  const folder = checkpointDirOf(job, { lineage: 1 });
  mkdirSync(folder, { recursive: true });
  return folder;
}

test.each([true, false])("a job's checkpoints stay where they first were", (wasPlaced) => {
  if (wasPlaced) placeCheckpoints(job, store);
  const first = checkpoint();
  placeCheckpoints(job, join(root, 'other'));
  expect([checkpoint(), first.startsWith(store)]).toEqual([first, wasPlaced]);
});

test("a finished job's checkpoints expire with it", async () => {
  placeCheckpoints(job, store);
  checkpoint();
  writeFileSync(recordFile(job, 'finished'), '');
  expect([await expireJobFolder(job), readdirSync(store), existsSync(job)]).toEqual([false, [], false]);
});

test("another job's are kept until its folder is removed", async () => {
  placeCheckpoints(job, store);
  const folder = checkpoint();
  writeFileSync(recordFile(job, 'halted'), '');
  expect([await expireJobFolder(job), existsSync(folder)]).toEqual([true, true]);
  await removeJobFolder(job);
  expect(readdirSync(store)).toEqual([]);
});
