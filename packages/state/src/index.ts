import type { KeyedState } from '@millrace/core';
import { HeapPanes } from './heap/heap-panes.ts';
import { HeapTable } from './heap/heap-table.ts';

export function heapState(): KeyedState {
  return { table: () => new HeapTable(), panes: () => new HeapPanes(), scratch: () => new HeapPanes() };
}
