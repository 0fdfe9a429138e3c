import { createReadStream, mkdirSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { OutputStream } from '@millrace/protocol';
import { recordFile, standingOf } from './job-record.ts';
import { OutputLog } from './output-log.ts';

const WORK_DIR = 'work';
const CHECKPOINT_DIR = 'checkpoints';
const MANIFEST = /^chk-\d+\.json$/;

/** Everything that one job keeps on disk. */
export interface JobFolder {
  readonly path: string;
  readonly workDir: string;
  readonly checkpointDir: string;
  readonly droppedRecordsDir: string;
  readonly output: Readonly<Record<OutputStream, OutputLog>>;
}

/** Makes the folder, or takes up what an earlier server left in it. */
export function openJobFolder(path: string): JobFolder {
  const [workDir, droppedRecordsDir] = [join(path, WORK_DIR), join(path, 'dropped')];
  for (const folder of [workDir, droppedRecordsDir]) mkdirSync(folder, { recursive: true });
  const output = { stdout: new OutputLog(join(path, 'stdout')), stderr: new OutputLog(join(path, 'stderr')) };
  return { path, workDir, checkpointDir: join(path, CHECKPOINT_DIR), droppedRecordsDir, output };
}

export async function* readDroppedRecords(droppedRecordsDir: string): AsyncGenerator<Buffer> {
  // A dot marks those that no checkpoint has committed yet.
  const committed = (await filesUnder(droppedRecordsDir)).filter((file) => !basename(file).startsWith('.'));
  for (const file of committed) yield* createReadStream(file);
}

/** A killed server leaves the launcher's scratch files, and its links to package folders. */
export function removeWorkDir(path: string): Promise<void> {
  return removeFolder(join(path, WORK_DIR));
}

/** What `expireJobFolder` would free. */
export async function expirableBytes(path: string): Promise<number> {
  const kept = await keptForEver(path);
  const expirable = (await filesUnder(path)).filter((file) => !kept.some((entry) => file.startsWith(entry)));
  const files = await Promise.all(expirable.map((file) => stat(file)));
  return files.reduce((sum, file) => sum + file.size, 0);
}

export async function expireJobFolder(path: string): Promise<void> {
  const kept = await keptForEver(path);
  if (kept.length === 0) return removeFolder(path);
  const entries = (await readdir(path)).map((name) => join(path, name));
  await Promise.all(entries.filter((entry) => !kept.includes(entry)).map(removeFolder));
}

export function removeFolder(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}

/** The checkpoints of a job that did not finish may be the only copy of its state. Its settings say whose they are. */
async function keptForEver(path: string): Promise<string[]> {
  const standing = standingOf(path);
  if (standing === 'finished') return [];
  const hasCheckpoint = (await filesUnder(path)).some((file) => MANIFEST.test(basename(file)));
  return hasCheckpoint ? [join(path, CHECKPOINT_DIR), recordFile(path, standing ?? 'halted')] : [];
}

async function filesUnder(path: string): Promise<string[]> {
  const entries = await readdir(path, { recursive: true, withFileTypes: true });
  return entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : [])).sort();
}
