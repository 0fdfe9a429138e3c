import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

const PREFIX = 'millrace-scratch-';

/** The disk backend's folders for one attempt. */
export interface Scratch {
  /** One for each thread. */
  readonly dirs: readonly string[];
  remove(): Promise<void>;
}

export async function makeScratch(parent: string, threadCount: number): Promise<Scratch> {
  await mkdir(parent, { recursive: true });
  const root = await mkdtemp(join(parent, PREFIX));
  const dirs = Array.from({ length: threadCount }, (_, thread) => join(root, String(thread)));
  for (const dir of dirs) await mkdir(dir);
  return { dirs, remove: () => rm(root, { recursive: true, force: true }) };
}

/** Removes what killed processes have left in a checkpoint folder. The caller holds its lock, and has made none yet. */
export async function sweepScratch(checkpointDir: string): Promise<void> {
  const names = (await readdir(checkpointDir)).filter((name) => name.startsWith(PREFIX));
  for (const name of names) await rm(join(checkpointDir, name), { recursive: true, force: true });
}
