import type { SqlType } from '../types/sql-type.ts';

export type TableColumn = { readonly name: string; readonly comment?: string } & (
  | { readonly kind: 'physical'; readonly type: SqlType }
  | { readonly kind: 'metadata'; readonly type: SqlType; readonly key: string; readonly isVirtual: boolean }
  /** With the text of its expression. */
  | { readonly kind: 'computed'; readonly expression: string }
);

export type StoredColumn = Exclude<TableColumn, { readonly kind: 'computed' }>;

/** Plain data, as the catalog stores it. */
export interface TableDefinition {
  /** Without its catalog and database. */
  readonly name: string;
  readonly columns: readonly TableColumn[];
  readonly watermark?: { readonly column: string; readonly expression: string };
  readonly primaryKey?: readonly string[];
  readonly partitionedBy: readonly string[];
  readonly options: Readonly<Record<string, string>>;
  readonly comment?: string;
}

export function storedColumns({ columns }: TableDefinition): StoredColumn[] {
  return columns.filter((column) => column.kind !== 'computed');
}

export function physicalColumns({ columns }: TableDefinition): StoredColumn[] {
  return columns.filter((column) => column.kind === 'physical');
}

export function writableColumns(table: TableDefinition): StoredColumn[] {
  return storedColumns(table).filter((column) => column.kind === 'physical' || !column.isVirtual);
}
