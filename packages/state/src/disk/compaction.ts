// Keeps a store's chain of checkpoint files short, without ever writing all of its state at once.
//
// A round starts with a snapshot that holds every cached row. It then goes through the database, some of it with each
// snapshot, and logs again each entry that the cache does not overrule. Once it is through, every entry has been logged
// since the round started, and the files from before that are not needed.

import { BlockWriter } from '../snapshot/block-writer.ts';
import type { Segment } from './change-log.ts';
import type { Address } from './database.ts';
import type { DiskRows } from './disk-rows.ts';

/** A round starts when the chain holds this many times the live entries, or has too many files. */
const MAX_CHAIN_GROWTH = 3;
/** A larger state is allowed more files, since a round costs more. */
const CHAIN_FILES = { least: 32, most: 512, entriesForOneMore: 50_000 };
const SCANNED_PER_CHANGE = 2;
const STEP_ENTRIES = 2048;

interface Chain {
  readonly firstId: number;
  files: number;
  entries: number;
}

interface Scan {
  readonly name: string;
  readonly table: DiskRows<unknown>;
  next: Address;
  readonly blocks: BlockWriter;
}

export class Compaction {
  private chain: Chain | undefined;
  private round: { readonly chain: Chain; readonly scans: Scan[] } | undefined;
  /** Entries to scan before the current snapshot ends. */
  private debt = 0;
  private readonly tables: ReadonlyMap<string, DiskRows<unknown>>;

  constructor(tables: ReadonlyMap<string, DiskRows<unknown>>) {
    this.tables = tables;
  }

  get keepsFilesFrom(): number {
    return this.chain!.firstId;
  }

  get hasWork(): boolean {
    return this.debt > 0 && this.round !== undefined && this.round.scans.length > 0;
  }

  /** Called for each snapshot, with the number of changes since the last. Tells whether a round starts with it. */
  plan(id: number, changed: number): boolean {
    const live = [...this.tables.values()].reduce((total, table) => total + table.roughSize, 0);
    const maxFiles = Math.min(CHAIN_FILES.least + live / CHAIN_FILES.entriesForOneMore, CHAIN_FILES.most);
    const chain = (this.chain ??= { firstId: id, files: 0, entries: 0 });
    this.count(changed, this.round ? 1 : Math.sign(changed));
    const starts = !this.round && (chain.entries > MAX_CHAIN_GROWTH * live || chain.files > maxFiles);
    if (starts) this.startRound(id);
    if (this.round?.scans.length === 0) [this.chain, this.round] = [this.round.chain, undefined];
    this.debt = Math.max(SCANNED_PER_CHANGE * changed, (2 * live) / maxFiles, 1);
    return starts;
  }

  /** Logs a few more entries. They are as they are now, so they belong to the snapshot after the current one. */
  step(segment: Segment): void {
    const { scans } = this.round!;
    const [{ name, table, next, blocks }] = scans;
    const batch = table.stored.read(next, Math.min(this.debt, STEP_ENTRIES));
    const current = batch.entries.filter((entry) => !table.cache.overrules(entry));
    for (const { key, time, value } of current) blocks.put(key, time, value);
    for (let block; (block = blocks.takeBlock(name));) segment.append(block);
    this.count(current.length, 0);
    this.debt -= batch.entries.length;
    if (batch.next) scans[0].next = batch.next;
    else scans.shift();
  }

  private startRound(id: number): void {
    const scans: Scan[] = [];
    let entries = 0;
    for (const [name, table] of this.tables) {
      const { stored, cache } = table;
      entries += cache.size;
      if (stored.size > 0) scans.push({ name, table, next: stored.startOf(-Infinity), blocks: new BlockWriter() });
    }
    this.round = { chain: { firstId: id, files: 1, entries }, scans };
  }

  private count(entries: number, files: number): void {
    const chain = this.round?.chain ?? this.chain!;
    chain.entries += entries;
    chain.files += files;
  }
}
