import { createReadStream, mkdirSync, writeFileSync } from 'node:fs';
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { OutputStream } from '@millrace/protocol';
import { OutputLog } from './output-log.ts';
import { beyondRetention, type Retention } from './retention.ts';

/** Names the server that made a job's folder, since several servers may be given one data folder. */
const OWNER_FILE = 'server.pid';
const WORK_DIR = 'work';

/** Everything that one job keeps on disk. */
export interface JobFolder {
  readonly path: string;
  readonly workDir: string;
  /** Absent if the job's dropped records go elsewhere. */
  readonly droppedRecordsDir?: string;
  readonly output: Readonly<Record<OutputStream, OutputLog>>;
}

export function createJobFolder(path: string, { keepsDropped }: { keepsDropped: boolean }): JobFolder {
  const workDir = join(path, WORK_DIR);
  const droppedRecordsDir = keepsDropped ? join(path, 'dropped') : undefined;
  mkdirSync(workDir, { recursive: true });
  if (droppedRecordsDir) mkdirSync(droppedRecordsDir);
  writeFileSync(join(path, OWNER_FILE), String(process.pid));
  const output = { stdout: new OutputLog(join(path, 'stdout')), stderr: new OutputLog(join(path, 'stderr')) };
  return { path, workDir, droppedRecordsDir, output };
}

export async function* readDroppedRecords(droppedRecordsDir: string): AsyncGenerator<Buffer> {
  for (const file of await filesUnder(droppedRecordsDir)) yield* createReadStream(file);
}

export async function folderBytes(path: string): Promise<number> {
  const files = await Promise.all((await filesUnder(path)).map((file) => stat(file)));
  return files.reduce((sum, file) => sum + file.size, 0);
}

export function removeFolder(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}

/** Holds what earlier servers left in `jobsDir` to the same bounds as this one's ended jobs. */
export async function pruneLeftovers(jobsDir: string, retention: Retention): Promise<void> {
  const found = await Promise.allSettled(
    (await readdir(jobsDir)).map(async (name) => {
      const path = join(jobsDir, name);
      if (isRunning(Number(await readFile(join(path, OWNER_FILE), 'utf8')))) return [];
      // A killed server leaves the launcher's links to package folders, which must not be measured.
      await removeFolder(join(path, WORK_DIR));
      return [{ path, time: (await stat(join(path, OWNER_FILE))).mtimeMs, bytes: await folderBytes(path) }];
    }),
  );
  // A folder with no owner file is not a job's, and stays.
  const leftovers = found.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  leftovers.sort((a, b) => a.time - b.time);
  await Promise.all(beyondRetention(leftovers, retention).map(({ path }) => removeFolder(path)));
}

async function filesUnder(path: string): Promise<string[]> {
  const entries = await readdir(path, { recursive: true, withFileTypes: true });
  return entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : [])).sort();
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
