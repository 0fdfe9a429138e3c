import { hashKey, type Shape, shapeOf, type StateTable, UsageError, widen } from '@millrace/core';
import { Columns } from './columns.ts';
import { KeyIndex } from './key-index.ts';

/** A smaller table stays in the processor's cache by itself. */
const PREFETCH_FROM_SIZE = 32_768;

/** State in memory. All values share one shape; when one does not fit, the shape widens and the rows are rewritten. */
export class HeapTable<V> implements StateTable<V> {
  protected readonly index = new KeyIndex();
  /** Made for the first value. */
  private columns!: Columns<V>;
  private rowCount = 0;

  find(key: unknown, hash: number, namespace: number): number {
    return this.index.find(key, hash, namespace);
  }

  insert(key: unknown, hash: number, namespace: number, value: V): number {
    // The hash is the producer's. If the key differs here, its state would silently scatter over the subtasks.
    if (hashKey(key) !== hash) {
      throw new UsageError(
        'The function given to keyBy gave two keys for one record. It must depend on the record alone',
      );
    }
    const row = this.index.insert(key, hash, namespace);
    if (this.rowCount === 0) this.columns = new Columns(shapeOf(value));
    if (row === this.rowCount) this.columns.makeRoom(++this.rowCount);
    this.write(row, value);
    return row;
  }

  read(row: number): V {
    return this.columns.load(row, true);
  }

  borrow(row: number): V {
    return this.columns.load(row, false);
  }

  write(row: number, value: V): void {
    if (!this.columns.store(row, value, false)) this.storeMisfit(row, value);
  }

  giveBack(row: number, value: V): void {
    if (!this.columns.store(row, value, true)) this.storeMisfit(row, value);
  }

  remove(row: number): void {
    this.index.remove(row);
    this.columns.release(row);
  }

  prefetch(hashes: Int32Array, namespace: number): void {
    if (this.index.size < PREFETCH_FROM_SIZE) return;
    this.index.touched = Number(this.columns.touch(this.index.prefetch(hashes, namespace)) > 0);
  }

  private storeMisfit(row: number, value: V): void {
    const wider = widen(this.columns.shape, shapeOf(value));
    // A value with a getter may show another shape each time that it is read; `any` fits it whatever it shows.
    for (const shape of [wider, 'any'] as const) {
      this.reshape(shape);
      if (this.columns.store(row, value, false)) return;
    }
  }

  private reshape(shape: Shape): void {
    const old = this.columns;
    this.columns = new Columns(shape);
    this.columns.makeRoom(this.rowCount);
    // A free row may not fit, which does no harm.
    for (let row = 0; row < this.rowCount; row++) this.columns.store(row, old.load(row, false), false);
  }
}
