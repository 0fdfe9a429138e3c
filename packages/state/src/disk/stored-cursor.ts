import type { Cache } from './cache.ts';
import type { Batch, StoredEntries, StoredEntry } from './stored-entries.ts';

const MAX_BATCH_ENTRIES = 1024;

/**
 * Finds the first entry in the database, from some time on, that has not been removed. It reads ahead and passes each
 * removed entry once, so that taking timers one by one is a scan. It is valid until the database is written.
 */
export class StoredCursor {
  readonly from: number;
  private batch: Batch;
  private index = 0;
  private readonly stored: StoredEntries;

  constructor(stored: StoredEntries, from: number) {
    this.stored = stored;
    this.from = from;
    this.batch = { entries: [], next: stored.startOf(from) };
  }

  first(cache: Pick<Cache<unknown>, 'isRemoved'>): StoredEntry | undefined {
    for (;;) {
      const { entries, next } = this.batch;
      for (; this.index < entries.length; this.index++) {
        const entry = entries[this.index];
        if (!cache.isRemoved(entry.key, entry.hash, entry.time)) return entry;
      }
      if (!next) return undefined;
      this.batch = this.stored.read(next, Math.min(2 * entries.length + 1, MAX_BATCH_ENTRIES));
      this.index = 0;
    }
  }
}
