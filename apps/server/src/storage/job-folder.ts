import { existsSync, mkdirSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileSystemOf, joinPath } from '@millrace/files';
import { holdFolder, latestCheckpointId } from '@millrace/launcher';
import type { OutputStream } from '@millrace/protocol';
import { CHECKPOINT_DIR, checkpointDirsIn, checkpointHomeOf, homeNoteOf } from './checkpoint-home.ts';
import { EventLog } from './event-log.ts';
import { CODE_DIR, recordFile, standingOf, type Version } from './job-record.ts';
import { OutputLog } from './output-log.ts';

const VERSIONS_DIR = 'versions';
const MANIFEST = /^chk-\d+\.json$/;

/** Everything that one job keeps on disk. */
export interface JobFolder {
  readonly path: string;
  readonly workDir: string;
  readonly droppedRecordsDir: string;
  readonly output: Readonly<Record<OutputStream, OutputLog>>;
  readonly log: EventLog;
}

/** Touches nothing, so that a long history costs no time at the start. */
export function jobFolderAt(path: string): JobFolder {
  const output = { stdout: new OutputLog(join(path, 'stdout')), stderr: new OutputLog(join(path, 'stderr')) };
  const log = new EventLog(join(path, 'log'), { segmentBytes: 2 ** 20, segments: 4 });
  return { path, workDir: join(path, 'work'), droppedRecordsDir: join(path, 'dropped'), output, log };
}

export function makeJobFolder({ workDir, droppedRecordsDir }: JobFolder): void {
  for (const folder of [workDir, droppedRecordsDir]) mkdirSync(folder, { recursive: true });
}

export function checkpointDirOf(path: string, { lineage }: Pick<Version, 'lineage'>): string {
  return joinPath(checkpointHomeOf(path), lineage === 1 ? CHECKPOINT_DIR : `${CHECKPOINT_DIR}-${lineage}`);
}

/** For pushed records. All lineages share it, so that a job that goes back finds those that came since. */
export function inputsDirOf(path: string): string {
  return join(path, 'inputs');
}

/** For the savepoint that a version leaves. */
export function versionDirOf(path: string, { version }: Version): string {
  return join(path, VERSIONS_DIR, String(version));
}

/** The latest checkpoint, once no process can add another: that of a killed server may take a moment to go. */
export async function settledCheckpoint(checkpointDir: string): Promise<number | null> {
  const hold = await holdFolder(checkpointDir);
  try {
    return await latestCheckpointId(checkpointDir);
  } finally {
    await hold.release();
  }
}

/** Deletes the code, savepoints and checkpoints that none of these versions needs. No change may be under way. */
export async function tidyVersions(path: string, versions: readonly Version[]): Promise<void> {
  const needed = versions.flatMap((version) => [
    ...(version.status === 'failed' ? [] : [join(path, CODE_DIR, version.code)]),
    ...(version.status === 'current' ? [checkpointDirOf(path, version)] : []),
    ...(version.savepoint === undefined ? [] : [versionDirOf(path, version), version.savepoint]),
  ]);
  const present = await Promise.all([CODE_DIR, VERSIONS_DIR].map((name) => entriesOf(join(path, name))));
  const removeUnneeded = (entries: string[]): Promise<unknown> =>
    Promise.all(entries.filter((entry) => !needed.includes(entry)).map(removeFolder));
  await removeUnneeded(present.flat());
  // A store that is down must not keep the job from being resumed. What stays goes at the next change.
  await checkpointDirsIn(checkpointHomeOf(path))
    .then(removeUnneeded)
    .catch(() => {});
}

/** What `expireJobFolder` would free. */
export async function expirableBytes(path: string): Promise<number> {
  const kept = await onlyCopyOfState(path);
  const expirable = (await filesUnder(path)).filter((file) => !kept.some((entry) => file.startsWith(entry)));
  const files = await Promise.all(expirable.map((file) => stat(file)));
  return files.reduce((sum, file) => sum + file.size, 0);
}

/** Says whether checkpoints have been left. */
export async function expireJobFolder(path: string): Promise<boolean> {
  const kept = await onlyCopyOfState(path);
  if (kept.length === 0) await removeJobFolder(path);
  else await Promise.all((await entriesOf(path)).filter((entry) => !kept.includes(entry)).map(removeFolder));
  return kept.length > 0;
}

export function hasExpired(path: string): boolean {
  return !existsSync(join(path, CODE_DIR));
}

export async function removeFolder(path: string): Promise<void> {
  await (await fileSystemOf(path)).removeAll(path);
}

/** With its checkpoints, wherever they are. */
export async function removeJobFolder(path: string): Promise<void> {
  for (const folder of new Set([checkpointHomeOf(path), path])) await removeFolder(folder);
}

export async function filesUnder(path: string): Promise<string[]> {
  const entries = await readdir(path, { recursive: true, withFileTypes: true }).catch(noneIfMissing);
  return entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : [])).sort();
}

/** The checkpoints and pushed records of a job that did not finish may be the only copy. Its record says whose. */
async function onlyCopyOfState(path: string): Promise<string[]> {
  const standing = standingOf(path);
  if (standing === 'finished') return [];
  const hasCheckpoint = (await filesUnder(path)).some((file) => MANIFEST.test(basename(file)));
  const others = [inputsDirOf(path), homeNoteOf(path)];
  if (!hasCheckpoint && !others.some((entry) => existsSync(entry))) return [];
  return [...(await checkpointDirsIn(path)), ...others, recordFile(path, standing ?? 'halted')];
}

async function entriesOf(path: string): Promise<string[]> {
  return (await readdir(path).catch(noneIfMissing)).map((name) => join(path, name));
}

function noneIfMissing(error: NodeJS.ErrnoException): never[] {
  if (error.code === 'ENOENT') return [];
  throw error;
}
