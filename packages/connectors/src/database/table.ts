import { UsageError } from '@millrace/core';

/** What a column's values are in a job. `text` stands for every type that is not listed, as the server writes it. */
export type ColumnType =
  | { readonly kind: 'boolean' | 'integer' | 'bigint' | 'float' | 'double' | 'decimal' }
  | { readonly kind: 'text' | 'json' | 'bytes' | 'time' }
  /** A `timestamp` is a wall time, held as if it were in UTC. An `instant` is a point in time. */
  | { readonly kind: 'date' | 'timestamp' | 'instant' }
  | { readonly kind: 'array'; readonly element: ColumnType; readonly delimiter: string };

export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  /** As the server writes it, such as `numeric(10,2)` or `int unsigned`. */
  readonly declared: string;
  /** Without limits and domains, such as `numeric` or `int`. */
  readonly baseType: string;
  readonly isNullable: boolean;
  /** Whether the server fills it in where an INSERT leaves it out. */
  readonly hasDefault: boolean;
  /** Whether it does so for NULL too, as MySQL's AUTO_INCREMENT does. */
  readonly replacesNull?: boolean;
  /** Computed from other columns, so it cannot be written. */
  readonly isGenerated: boolean;
  /** Of a MySQL ENUM or SET, in order. */
  readonly labels?: readonly string[];
  /** Of MySQL's text. */
  readonly charset?: string;
}

/** Plain data. */
export interface Table {
  /** In MySQL, the database. */
  readonly schema: string;
  readonly name: string;
  /** Both names, as a statement has them. */
  readonly quoted: string;
  readonly columns: readonly Column[];
  /** In the order of the index. Empty if there is no primary key. */
  readonly key: readonly Column[];
  /** The columns of each index that is unique over all rows, the primary key's too. An expression is `''`. */
  readonly uniqueKeys: readonly (readonly string[])[];
  /** Those of them that PostgreSQL may leave unchecked until the commit. */
  readonly deferrableKeys?: readonly (readonly string[])[];
  /** Whether it is a table with transactions, and no view, rule or row security stands before its rows. */
  readonly isPlain: boolean;
  /** Whether reading it also gives the rows of tables that inherit from it, over which no index is unique. */
  readonly isInherited?: boolean;
}

/** `'orders'` or `'shop.orders'`, in the case that the catalog has. A pair is for names with a dot in them. */
export type TableName = string | readonly [schema: string, table: string];

export type DatabaseRow = Record<string, unknown>;

export function splitTableName(name: TableName): [schema: string | undefined, table: string] {
  const parts: readonly unknown[] = typeof name === 'string' ? name.split('.') : Array.isArray(name) ? name : [];
  if (parts.length < 1 || parts.length > 2 || !parts.every(isName))
    throw new UsageError("A table is named as in 'orders', 'shop.orders' or ['shop', 'orders']");
  return parts.length === 1 ? [undefined, parts[0]] : [parts[0], parts[1]];
}

export function isName(name: unknown): name is string {
  return typeof name === 'string' && name !== '' && !name.includes('\0');
}

/** The column of this name, or else the only one whose name differs from it in case alone. */
export function findColumn({ columns }: Pick<Table, 'columns'>, name: string): Column | undefined {
  const near = columns.filter((column) => column.name.toLowerCase() === name.toLowerCase());
  return near.length === 1 ? near[0] : near.find((column) => column.name === name);
}

export function columnOf(table: Table, name: string): Column {
  const column = findColumn(table, name);
  if (column) return column;
  const names = table.columns.map((each) => each.name).join(', ');
  throw new UsageError(`The table ${table.quoted} has no column ${JSON.stringify(name)}. It has ${names}`);
}

/** Checks an option that is a column's name, or a list of them. */
export function toNames(given: string | readonly string[], what: string): readonly string[] {
  const names: readonly unknown[] = Array.isArray(given) ? given : [given];
  if (names.length > 0 && names.every(isName) && new Set(names).size === names.length) return names;
  throw new UsageError(`${what} must be a column's name, or a list of different ones`);
}
