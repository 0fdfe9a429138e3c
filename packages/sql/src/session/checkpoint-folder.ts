// Under `execution.checkpointing.dir`, a job's folder goes by the tables that it writes to. So an edited statement
// meets its old state, and the restore decides whether that still fits.

import { basename } from 'node:path';
import { fileSystemOf, joinPath, parentOf, resolvePath } from '@millrace/files';
import { digestOf } from '../job/plan-text.ts';
import { SqlError } from '../sql-error.ts';

const PREFIX = 'into-';
const LONGEST_NAME = 200;

export function folderNameOf(tables: readonly string[]): string {
  const name = PREFIX + [...new Set(tables)].sort().map(encodeURIComponent).join('+');
  return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}+${digestOf(name)}` : name;
}

/**
 * The folder of a job that starts beside jobs that have `taken` theirs: the one that it was compiled with, or a
 * numbered one. Without a savepoint, it refuses to start anew beside the state of another job for one of its tables.
 */
export async function claimFolder(compiled: string, taken: readonly string[], hasSavepoint: boolean): Promise<string> {
  const first = resolvePath(compiled);
  let folder = first;
  for (let number = 2; taken.includes(folder); number++) folder = `${first}@${number}`;
  if (hasSavepoint) return folder;

  const parent = parentOf(folder);
  const entries = await (await fileSystemOf(parent)).list(parent, { prefix: PREFIX });
  const free = entries.map(({ name }) => joinPath(parent, name)).filter((path) => !taken.includes(path));
  const earlier = free.find((path) => tablesOf(path).some((table) => tablesOf(folder).includes(table)));
  if (earlier === undefined || free.includes(folder)) return folder;
  throw new SqlError(
    `${earlier} has the checkpoints of another job that wrote to a table of this one. To go on from them, rename that ` +
      `folder to ${basename(folder)}. To start from nothing, delete it or SET another 'execution.checkpointing.dir'.`,
  );
}

function tablesOf(folder: string): string[] {
  return basename(folder).slice(PREFIX.length).split('@')[0].split('+');
}
