import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as Sqlite from '@photostructure/sqlite';
import { localFiles } from '@millrace/files';

/** A process that has just been killed may take a moment to go. */
const PATIENCE_MS = 3000;
const RETRY_MS = 20;
const SQLITE_BUSY = 5;

/** Keeps each lock from the garbage collector, which would release it. */
const held = new Set<object>();

const loadSqlite = (): Promise<typeof Sqlite> => import('@photostructure/sqlite');

/** For a process with time on its hands. If this fails, taking a folder says why. */
export function loadLockingEarly(): void {
  loadSqlite().catch(() => {});
}

/**
 * Takes a folder for this process. Gives the function that releases it, or undefined if somebody else holds it.
 *
 * It must be the operating system's lock, which ends with the process however that ends. Node has no call for one;
 * SQLite takes it on every platform, and writes nothing for an empty transaction.
 */
export async function lockFolder(folder: string): Promise<(() => void) | undefined> {
  await localFiles.makeFolder(folder, { isPrivate: true });
  const { DatabaseSync } = await loadSqlite();
  const database = new DatabaseSync(join(folder, 'lock'));
  for (const giveUpAt = Date.now() + PATIENCE_MS; Date.now() < giveUpAt; await sleep(RETRY_MS)) {
    try {
      database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
      held.add(database);
      return () => void (held.delete(database) && database.close());
    } catch (error) {
      if ((error as { errcode?: number }).errcode === SQLITE_BUSY) continue;
      database.close();
      throw error;
    }
  }
  database.close();
  return undefined;
}
