import type { KeyedState } from '@millrace/core';
import { HeapPanes } from './heap-panes.ts';
import { HeapTable } from './heap-table.ts';

export { KeyIndex } from './key-index.ts';

export function heapState(): KeyedState {
  return { table: () => new HeapTable(), panes: () => new HeapPanes() };
}
