// Under `execution.checkpointing.dir`, a job's folder goes by the tables that it writes to and a digest of what was
// asked. Only the user can tell an edited statement from another one for the same table, so neither takes over a folder
// unasked, and neither starts from nothing beside it.

import { basename } from 'node:path';
import { fileSystemOf, joinPath, parentOf, resolvePath } from '@millrace/files';
import { SqlError } from '../sql-error.ts';

const PREFIX = 'into-';
const LONGEST_NAME = 200;

export function folderNameOf(tables: readonly string[], request: string): string {
  const name = PREFIX + [...new Set(tables)].sort().map(encodeURIComponent).join('+');
  return `${name.slice(0, LONGEST_NAME)}@${request}`;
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
    `${earlier} has the checkpoints of another statement that wrote to a table of this one. If this is an edit of it, ` +
      `rename that folder to ${basename(folder)} to go on from them. To run both, give that one first. To start from ` +
      "nothing, delete the folder or SET another 'execution.checkpointing.dir'.",
  );
}

function tablesOf(folder: string): string[] {
  return basename(folder).slice(PREFIX.length).split('@')[0].split('+');
}
