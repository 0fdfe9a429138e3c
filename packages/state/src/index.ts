import type { RowTable } from '@millrace/core';
import { HeapStore } from './heap/heap-store.ts';
import { HeapTable } from './heap/heap-table.ts';
import type { StateBackend } from './store.ts';

export { diskBackend } from './disk/disk-backend.ts';
export { betweenDiskWrites } from './disk/write-gate.ts';
export * from './snapshot/block-reader.ts';
export { BlockWriter } from './snapshot/block-writer.ts';
export * from './snapshot/table-filler.ts';
export type * from './store.ts';
export type { TableView } from './view.ts';

export function heapBackend(): StateBackend {
  return { openStore: () => new HeapStore(), close: async () => {} };
}

/** For an operator's own use. It is in no snapshot. */
export function openTable<V>(): RowTable<V> {
  return new HeapTable();
}
