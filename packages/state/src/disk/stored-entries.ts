import type { PaneEntry } from '@millrace/core';
import { ABSENT, BucketCodec, type Found } from './bucket-codec.ts';
import type { Address, Database } from './database.ts';
import type { KeyFilter } from './key-filter.ts';
import { throughGate } from './write-gate.ts';

/** LMDB holds a transaction's pages in memory, and can use the pages that they replace only after it. */
const TRANSACTION_ENTRIES = 4096;
const TRANSACTION_BYTES = 4 << 20;
const PREFETCH_ROWS = 256;
const BATCH_BYTES = 1 << 18;

export interface StoredEntry extends PaneEntry<unknown> {
  readonly time: number;
}

export interface Batch {
  readonly entries: readonly StoredEntry[];
  /** Undefined at the end. */
  readonly next: Address | undefined;
}

/** Entries by row. */
export interface RowSource {
  readonly keys: readonly unknown[];
  readonly hashes: Int32Array;
  paneOf(row: number): number;
  peek(row: number): unknown;
  touch(rows: Int32Array): void;
}

let tableCount = 0;

/** One table's part of the database. No transaction or cursor stays open between calls. */
export class StoredEntries {
  size = 0;
  bytes = 0;
  /** No entry is in a later pane. */
  private latest = -Infinity;
  private readonly table: number;
  private readonly codec = new BucketCodec();
  private readonly database: Database;
  private readonly filter: KeyFilter;

  constructor(database: Database, filter: KeyFilter, hasPanes: boolean) {
    this.database = database;
    this.filter = filter;
    this.table = 2 * tableCount++ + Number(hasPanes);
  }

  mayHavePane(time: number): boolean {
    return this.size > 0 && time <= this.latest;
  }

  get(key: unknown, hash: number, time: number): Found | undefined {
    const bucket = this.bucketAt({ table: this.table, time, hash });
    return bucket && this.codec.find(bucket, key);
  }

  prefetch(hashes: Int32Array, time: number): void {
    if (this.mayHavePane(time)) this.filter.prefetch(this.startOf(time), hashes);
  }

  startOf(time: number): Address {
    return { table: this.table, time, hash: 0 };
  }

  /** About `count` entries in order, or fewer if they are large, up to the end of the pane `lastTime`. */
  read(start: Address, count: number, lastTime = Infinity): Batch {
    const entries: StoredEntry[] = [];
    let bytes = 0;
    for (const { key: address, value: bucket } of this.database.getRange({ start })) {
      const { table, time, hash } = address;
      if (table !== this.table || time > lastTime) break;
      if (entries.length >= count || bytes >= BATCH_BYTES) return { entries, next: address };
      bytes += bucket.length;
      this.codec.forEach(bucket, (key, value) => entries.push({ key, hash, time, value }));
    }
    return { entries, next: undefined };
  }

  /** With the rows in the order of their addresses, each page is written once. */
  put(source: RowSource, rows: Int32Array): void {
    this.replaceAll(source, rows, (row) => source.peek(row));
  }

  remove(source: RowSource, rows: Int32Array): void {
    this.replaceAll(source, rows, () => ABSENT);
  }

  dropPane(time: number): void {
    const addresses: Address[] = [];
    do {
      addresses.length = 0;
      for (const { key: address, value: bucket } of this.database.getRange({ start: this.startOf(time) })) {
        if (address.table !== this.table || address.time !== time || addresses.length === TRANSACTION_ENTRIES) break;
        addresses.push(address);
        this.size -= this.codec.countOf(bucket);
        this.bytes -= bucket.length;
      }
      this.transact(() => addresses.forEach((address) => this.database.removeSync(address)));
    } while (addresses.length === TRANSACTION_ENTRIES);
  }

  private transact(write: () => void): void {
    throughGate(() => this.database.transactionSync(write));
  }

  private replaceAll(source: RowSource, rows: Int32Array, valueOf: (row: number) => unknown): void {
    for (let next = 0; next < rows.length;) {
      this.transact(() => {
        const end = Math.min(rows.length, next + TRANSACTION_ENTRIES);
        for (let bytes = 0; next < end && bytes < TRANSACTION_BYTES; next++) {
          if (next % PREFETCH_ROWS === 0) this.prefetchRows(source, rows.subarray(next, next + PREFETCH_ROWS));
          const row = rows[next];
          const address = { table: this.table, time: source.paneOf(row), hash: source.hashes[row] };
          bytes += this.replace(address, source.keys[row], valueOf(row));
        }
      });
    }
  }

  /** In the order of their addresses, rows lie all over memory. */
  private prefetchRows(source: RowSource, rows: Int32Array): void {
    const { hashes } = source;
    source.touch(rows);
    this.prefetch(
      rows.map((row) => hashes[row]),
      source.paneOf(rows[0]),
    );
  }

  /** Gives the bytes written. */
  private replace(address: Address, key: unknown, value: unknown): number {
    const old = this.bucketAt(address);
    this.bytes -= old?.length ?? 0;
    const bucket = this.codec.replace(old, key, value);
    this.bytes += bucket.length;
    this.size += this.codec.gained;
    if (bucket.length === 0) {
      this.database.removeSync(address);
    } else {
      this.database.putSync(address, bucket);
      this.filter.add(address);
      this.latest = Math.max(this.latest, address.time);
    }
    return bucket.length;
  }

  private bucketAt(address: Address): Uint8Array | undefined {
    return this.filter.mayHave(address) ? this.database.getBinaryFast(address) : undefined;
  }
}
