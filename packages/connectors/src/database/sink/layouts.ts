import { inspect } from 'node:util';
import { bindName, type ByteWriter, Generator } from '@millrace/core';
import { type CellWriter, cellWriter } from '../cells.ts';
import { type Column, type DatabaseRow, findColumn, type Table } from '../table.ts';

const MOST_LAYOUTS = 1000;

/** The columns that some records have fields for. The others are left to their defaults, or as they are. */
export interface Layout {
  readonly columns: readonly Column[];
  /** Adds the row's cells. If it throws, some of them may have been added. */
  readonly encode: (out: ByteWriter, row: DatabaseRow) => void;
}

export interface LayoutRules {
  readonly writerOf?: (column: Column) => CellWriter;
  readonly required: readonly Column[];
}

export function requireRow(row: unknown): asserts row is DatabaseRow {
  if (typeof row !== 'object' || row === null || Array.isArray(row))
    throw new TypeError(`A row must be an object with a field for each column, not ${inspect(row, { depth: 0 })}`);
}

/** A field that is undefined does not count, and neither does one for a generated column. */
export function layoutFinder(
  table: Table,
  { writerOf = cellWriter, required }: LayoutRules,
): (row: DatabaseRow) => Layout {
  const known = new Map<string, Layout>();
  let last: { names: readonly string[]; layout: Layout } | undefined;

  function create(names: readonly string[]): Layout {
    const named = names.map(
      (name) => findColumn(table, name) ?? refuse(`has no column for the field ${inspect(name)}`),
    );
    const columns = table.columns.filter((column) => named.includes(column) && !column.isGenerated);
    const missing = required.find((column) => !named.includes(column));
    if (new Set(named).size < named.length) refuse(`has one column for two of the fields ${names.join(', ')}`);
    if (missing) refuse(`needs a value for its column ${missing.name}`);
    if (columns.length === 0) refuse('needs a value for one of its columns');
    const fields = columns.map((column) => names[named.indexOf(column)]);
    const code = new Generator();
    const calls = columns.map(
      (column, at) => `${code.bind(writerOf(column))}(out, row[${bindName(code, fields[at])}]);`,
    );
    return { columns, encode: code.compile(`return (out, row) => { ${calls.join('\n')} };`) };
  }

  function refuse(fault: string): never {
    throw new TypeError(`The table ${table.quoted} ${fault}`);
  }

  return (row) => {
    if (last && hasFields(row, last.names)) return last.layout;
    const names = Object.keys(row).filter((name) => row[name] !== undefined);
    const signature = JSON.stringify(names.toSorted());
    if (known.size >= MOST_LAYOUTS) known.clear();
    const layout = known.get(signature) ?? create(names);
    known.set(signature, layout);
    last = { names, layout };
    return layout;
  };
}

function hasFields(row: DatabaseRow, names: readonly string[]): boolean {
  let count = 0;
  for (const name in row) if (row[name] !== undefined && names[count++] !== name) return false;
  return count === names.length;
}

/** Adds all of the row's cells, or throws and adds none. */
export function encodeRow(out: ByteWriter, layout: Layout, row: DatabaseRow, maxBytes: number): void {
  const start = out.length;
  try {
    layout.encode(out, row);
    if (out.length - start > maxBytes)
      throw new RangeError(`The row has ${out.length - start} bytes, and the server takes at most ${maxBytes}`);
  } catch (error) {
    out.length = start;
    throw error;
  }
}
