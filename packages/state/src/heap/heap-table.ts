import { isDeepStrictEqual } from 'node:util';
import { hashKey, type LikelyKeys, NO_ROW, type StateTable } from '@millrace/core';
import type { BlockWriter } from '../snapshot/block-writer.ts';
import type { Rows } from '../snapshot/row-run.ts';
import { Columns } from './columns.ts';
import { HeapRows } from './rows.ts';
import { Slots } from './slots.ts';

export class HeapTable<V> extends HeapRows<V> implements StateTable<V> {
  private slots = new Slots();

  find(key: unknown, hash: number): number {
    return this.slots.find(key, hash, this.keys);
  }

  insert(key: unknown, hash: number, value: V): void {
    this.slots.add(key, hash, this.addRow(key, hash, value));
  }

  remove(row: number): void {
    this.changes.beforeRemoval(row);
    this.slots.remove(this.hashes[row], row);
    this.freeRow(row);
  }

  /** For a table that is in no snapshot. It keeps the code for its values' shape. */
  clear(): void {
    this.slots = new Slots(Math.max(4, this.size));
    this.clearRows();
  }

  prefetch(hashes: Int32Array): LikelyKeys {
    return this.prefetchFrom(this.slots, hashes);
  }

  expect(keys: number): void {
    this.slots.makeRoom(this.size + keys);
    this.expectRows(this.size + keys);
  }

  override encode(row: number, blocks: BlockWriter): void {
    const columns = this.columns as Columns<unknown>;
    if (columns.strides.others === 0 && !columns.keyPart) blocks.putRow(this.keys[row], columns, row);
    else super.encode(row, blocks);
  }

  /**
   * Restores those whose hash it `owns`, unless they have another shape than its own. It goes in short loops, which are
   * compiled sooner than one that does everything.
   */
  putRows({ keys, values }: Rows, owns: (hash: number) => boolean): boolean {
    if (this.keys.length === 0) this.columns = new Columns(values.shape);
    if (!isDeepStrictEqual(this.columns.shape, values.shape)) return false;
    const hashes = hashesOf(keys);
    const rows = new Int32Array(keys.length);
    this.makeRoom(keys.length);
    this.slots.touch(hashes, rows);
    this.findOrTakeRows(keys, hashes, owns, rows);
    this.columns.copyNumbers(values, rows);
    return true;
  }

  private findOrTakeRows(
    keys: Rows['keys'],
    hashes: Int32Array,
    owns: (hash: number) => boolean,
    rows: Int32Array,
  ): void {
    for (let at = 0; at < rows.length; at++) {
      rows[at] = NO_ROW;
      if (!owns(hashes[at])) continue;
      let row = this.find(keys[at], hashes[at]);
      if (row === NO_ROW) this.slots.add(keys[at], hashes[at], (row = this.takeRow(keys[at], hashes[at])));
      this.changes.beforeChange((rows[at] = row));
    }
  }

  *allKeys(): ReturnType<StateTable<V>['allKeys']> {
    for (const row of this.slots.rows()) yield { key: this.keys[row], hash: this.hashes[row] };
  }

  paneOf(): number {
    return 0;
  }
}

function hashesOf(keys: readonly unknown[]): Int32Array {
  const hashes = new Int32Array(keys.length);
  for (let at = 0; at < keys.length; at++) hashes[at] = hashKey(keys[at]);
  return hashes;
}
