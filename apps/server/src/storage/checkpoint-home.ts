// A job's checkpoints are in its own folder, unless a note there names another place. That is settled when the job
// first runs, so a server that is given another `checkpointDir` still finds them.

import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileSystemOf, joinPath } from '@millrace/files';

export const CHECKPOINT_DIR = 'checkpoints';

export function homeNoteOf(path: string): string {
  return join(path, 'checkpoint-home');
}

/** The folder that holds the job's checkpoint folders. */
export function checkpointHomeOf(path: string): string {
  return existsSync(homeNoteOf(path)) ? readFileSync(homeNoteOf(path), 'utf8') : path;
}

/** Does nothing for a job that has a place for them already. */
export function placeCheckpoints(path: string, parent: string): void {
  const note = homeNoteOf(path);
  if (existsSync(note) || readdirSync(path).some((name) => name.startsWith(CHECKPOINT_DIR))) return;
  // A client may choose a job's id, and so use it again on another server.
  const home = joinPath(parent, `${basename(path)}-${randomBytes(4).toString('hex')}`);
  writeFileSync(`${note}.draft`, home, { flush: true });
  renameSync(`${note}.draft`, note);
}

export async function checkpointDirsIn(home: string): Promise<string[]> {
  const entries = await (await fileSystemOf(home)).list(home, { prefix: CHECKPOINT_DIR });
  return entries.map(({ name }) => joinPath(home, name));
}
