import { emptyBlock } from '../snapshot/block-writer.ts';
import type { Snapshot } from '../store.ts';
import type { ChangeLog, Segment } from './change-log.ts';
import { Compaction } from './compaction.ts';
import type { DiskRows } from './disk-rows.ts';

/**
 * A snapshot is the log since its base, and then what has changed in the caches, which is encoded bit by bit as on the
 * heap. So taking one writes nothing to the database. All its blocks stay in the log, in case the checkpoint fails.
 */
export class DiskSnapshots {
  private readonly log: ChangeLog;
  private readonly tables: ReadonlyMap<string, DiskRows<unknown>>;
  private readonly compaction: Compaction;
  private evictedChanges = 0;

  constructor(log: ChangeLog, tables: ReadonlyMap<string, DiskRows<unknown>>) {
    this.log = log;
    this.tables = tables;
    this.compaction = new Compaction(tables);
  }

  /** Logs all that the table's cache has for snapshots: for the one being read, and for the next. */
  logChanges(name: string): void {
    const { changes } = this.tables.get(name)!.cache;
    for (let block; (block = changes.nextBlock(name));) this.log.closed.at(-1)!.append(block);
    this.evictedChanges += changes.count;
    changes.beginSnapshot();
    for (let block; (block = changes.nextBlock(name));) this.log.open.append(block);
  }

  take(id: number, baseId: number): Snapshot {
    const { log, compaction } = this;
    const allChanges = Array.from(this.tables.values(), ({ cache }) => cache.changes);
    const changed = allChanges.reduce((total, { count }) => total + count, this.evictedChanges);
    const startsRound = compaction.plan(id, changed);
    this.evictedChanges = 0;
    for (const changes of allChanges) {
      if (startsRound) changes.includeAllRows();
      changes.beginSnapshot();
    }
    const { keepsFilesFrom } = compaction;
    log.cut(id);
    log.discardBefore(Math.max(baseId + 1, keepsFilesFrom));
    const blocks = this.blocksOf(log.closed);
    return { keepsFilesFrom, nextBlock: () => blocks.next().value };
  }

  close(): void {
    this.log.delete();
  }

  private *blocksOf(segments: readonly Segment[]): Generator<Uint8Array, undefined> {
    for (const segment of segments.slice(0, -1)) for (let i = 0; i < segment.blockCount; i++) yield segment.read(i);

    // An eviction between two calls moves the rest of a cache's blocks to this segment.
    const own = segments.at(-1)!;
    for (let given = 0; ; given++) {
      const block = given < own.blockCount ? own.read(given) : this.logNextBlock(own);
      if (!block) break;
      yield block;
    }

    // A snapshot is the only work that a store is given in small steps, so compaction goes along with it.
    while (this.compaction.hasWork) {
      this.compaction.step(this.log.open);
      if (this.compaction.hasWork) yield emptyBlock();
    }
  }

  private logNextBlock(segment: Segment): Uint8Array | undefined {
    for (const [name, { cache }] of this.tables) {
      const block = cache.changes.nextBlock(name);
      if (!block) continue;
      segment.append(block);
      return block;
    }
    return undefined;
  }
}
