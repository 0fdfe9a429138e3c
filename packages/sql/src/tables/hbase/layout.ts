// A table's columns: one for the row key, and a ROW for each family, whose fields are its qualifiers.

import {
  type Bytes,
  CellFault,
  type Change,
  columnName,
  type Encoding,
  named,
  type StoredRow,
} from '@millrace/connectors/hbase';
import { describeType, type RowField, type SqlType, withNullable } from '../../types/sql-type.ts';
import { DELETE, type Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { physicalColumns, writableColumns } from '../definition.ts';
import type { Options } from '../options.ts';
import { encodingOf, withNulls } from './encodings.ts';

interface Cell {
  /** As in "the cell info:age". */
  readonly label: string;
  readonly column: Bytes;
  readonly encoding: Encoding<Value>;
  readonly isNullable: boolean;
}

export interface Layout {
  readonly key: (RowField & { readonly encoding: Encoding<Value> }) | undefined;
  readonly families: ReadonlyMap<string, readonly Cell[]>;
  readonly columns: readonly Bytes[];
}

export function layoutOf(options: Options): Layout {
  const { table } = options;
  const nullText = options.text('null-string-literal') ?? 'null';
  const encoding = (type: SqlType, label: string): Encoding<Value> => {
    const fault = `cannot store ${label} as ${describeType(type, false)}`;
    const plain =
      encodingOf(type) ?? options.failTable(`${fault}. HBase takes plain types, and times up to precision 3`);
    return named(withNulls(plain, type, nullText), label);
  };

  const families = new Map<string, Cell[]>();
  const keys: RowField[] = [];
  for (const { name, type } of physicalColumns(table)) {
    if (type.kind !== 'ROW') {
      keys.push({ name, type });
      continue;
    }
    if (name.includes(':')) options.failTable(`has the column family ${name}, whose name may hold no colon`);
    const cells = type.fields.map(({ name: qualifier, type }) => {
      const label = `the cell ${name}:${qualifier}`;
      return { label, column: columnName(name, qualifier), encoding: encoding(type, label), isNullable: type.nullable };
    });
    families.set(name, cells);
  }
  const columns = [...families.values()].flat().map(({ column }) => column);
  if (columns.length === 0 || keys.length > 1)
    options.failTable('needs one column for the row key, and a ROW<…> column for each column family');
  const key = keys.at(0);
  if (table.primaryKey?.some((name) => name !== key?.name))
    options.failTable('can have only its row key as PRIMARY KEY');
  return {
    key: key && { ...key, encoding: encoding(withNullable(key.type, false), 'the row key') },
    families,
    columns,
  };
}

/** For each of `fields`, what gives its value. */
export function readersOf({ key, families }: Layout, fields: readonly RowField[]): ((row: StoredRow) => Value)[] {
  return fields.map(({ name }) => {
    const cells = families.get(name);
    if (!cells) return (row) => key!.encoding.read(row.key);
    return (row) => cells.map((cell) => readCell(cell, row.cells.get(cell.column)));
  });
}

function readCell({ label, encoding, isNullable }: Cell, bytes: Bytes | undefined): Value {
  if (bytes !== undefined) return encoding.read(bytes);
  if (isNullable) return null;
  throw new CellFault(`${label} is missing, and is declared NOT NULL`);
}

export function changeMaker(layout: Layout, { table }: Options, skipsNulls: boolean): (row: Row) => Change {
  const names = writableColumns(table).map(({ name }) => name);
  const memberOf = (name: string): `c${number}` => `c${names.indexOf(name)}`;
  const keyMember = memberOf(layout.key!.name);
  const families = Array.from(layout.families, ([name, cells]) => ({ member: memberOf(name), cells }));
  return (row) => {
    const key = layout.key!.encoding.write(row[keyMember]);
    if (row.op === DELETE) return { key, deletes: layout.columns, puts: [] };
    const puts: [Bytes, Bytes][] = [];
    for (const { member, cells } of families) {
      const values = row[member] as readonly Value[] | null;
      cells.forEach(({ column, encoding }, at) => {
        const value = values?.[at] ?? null;
        if (value !== null || !skipsNulls) puts.push([column, encoding.write(value)]);
      });
    }
    return { key, deletes: [], puts };
  };
}
