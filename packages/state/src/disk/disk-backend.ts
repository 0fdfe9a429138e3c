// State beyond memory. Each table is a write-back cache on the heap (`cache.ts`) in front of its entries in the
// thread's LMDB (`stored-entries.ts`). LMDB is scratch: it is never synced, and a restore fills a new one. Snapshots
// come from a log of changes (`change-log.ts`), which a rolling scan keeps short (`compaction.ts`).

import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { getHeapStatistics } from 'node:v8';
import type { StateBackend } from '../store.ts';
import { CacheBudget } from './cache-budget.ts';
import { ChangeLog } from './change-log.ts';
import { openDatabase } from './database.ts';
import { DiskStore } from './disk-store.ts';
import { Fuse } from './fuse.ts';
import { KeyFilter } from './key-filter.ts';

/** A larger cache would hold up its thread for too long when it is written out. */
const MAX_CACHE_BYTES = 128 << 20;
const CACHE_SHARE_OF_HEAP = 1 / 5;

export interface DiskOptions {
  /** An existing folder. */
  readonly dir: string;
  /** If not, no log is kept and no snapshot can be taken. */
  readonly isCheckpointed: boolean;
  /** For all the tables of the thread together. */
  readonly cacheBytes?: number;
}

export async function diskBackend({ dir, isCheckpointed, cacheBytes }: DiskOptions): Promise<StateBackend> {
  const folder = await mkdtemp(join(dir, 'state-'));
  const heapShare = getHeapStatistics().heap_size_limit * CACHE_SHARE_OF_HEAP;
  const disk = {
    database: await openDatabase(folder),
    filter: new KeyFilter(),
    budget: new CacheBudget(cacheBytes ?? Math.min(heapShare, MAX_CACHE_BYTES)),
    fuse: new Fuse(dir),
  };
  let storeCount = 0;
  return {
    openStore: () =>
      new DiskStore(disk, isCheckpointed ? new ChangeLog(join(folder, `log-${storeCount++}`)) : undefined),
    async close() {
      await disk.database.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
