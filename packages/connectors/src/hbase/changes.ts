import type { Bytes } from './bytes.ts';

/** What one record does to one row. */
export interface Change {
  readonly key: Bytes;
  /** Each is `family:qualifier`, or a whole `family`. They go before the puts. */
  readonly deletes: readonly Bytes[];
  readonly puts: readonly (readonly [column: Bytes, value: Bytes])[];
  /** Of the cells, if the user gives one. */
  readonly timestamp?: number;
}

/** The outcome of a batch's changes to one row. */
export interface MergedChange {
  readonly key: Bytes;
  readonly deletes: Set<Bytes>;
  readonly cells: Map<Bytes, Bytes>;
  readonly timestamp: number | undefined;
}

/** Keeps the last word on each cell, so that the requests of one batch can be applied in any order. */
export class ChangeBatch {
  readonly rows = new Map<string, MergedChange>();
  records = 0;
  bytes = 0;

  add({ key, deletes, puts, timestamp }: Change, bytes: number): void {
    const id = timestamp === undefined ? key : `${timestamp} ${key}`;
    let row = this.rows.get(id);
    if (!row) this.rows.set(id, (row = { key, deletes: new Set(), cells: new Map(), timestamp }));
    for (const column of deletes) {
      row.deletes.add(column);
      if (column.includes(':')) row.cells.delete(column);
      else for (const put of row.cells.keys()) if (put.startsWith(`${column}:`)) row.cells.delete(put);
    }
    for (const [column, value] of puts) {
      row.cells.set(column, value);
      // At equal timestamps HBase lets a delete win, in whatever order they come. One batch must not differ from two.
      if (timestamp === undefined) row.deletes.delete(column);
    }
    this.records++;
    this.bytes += bytes;
  }
}
