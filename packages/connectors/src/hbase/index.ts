export type { CellType, Families, HBaseChange, HBaseRow } from './schema.ts';
export * from './streams.ts';

// The parts from which SQL makes a connector with its own rows.
export { type Bytes, type Encoding, ENCODINGS } from './bytes.ts';
export type { StoredRow } from './cell-set.ts';
export type { Change } from './changes.ts';
export { CellFault, columnName, named } from './columns.ts';
export { openRowLookup } from './multi-get.ts';
export type { KeyRange } from './pages.ts';
export { scanSource } from './scan.ts';
export { type BatchOptions, changeSink } from './sink.ts';
export { Table, type Target } from './table.ts';
