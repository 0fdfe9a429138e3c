// A stream's view of a row: `{ key, family: { qualifier: value } }`.

import { inspect } from 'node:util';
import { requireOneOf, UsageError } from '@millrace/core';
import { type Bytes, type Encoding, ENCODINGS } from './bytes.ts';
import type { StoredRow } from './cell-set.ts';
import type { Change } from './changes.ts';
import { columnName, named } from './columns.ts';

export type CellType = keyof typeof ENCODINGS;
type CellValue<Type> = Type extends CellType ? ReturnType<(typeof ENCODINGS)[Type]['read']> : never;
export type CellInput<Type> = CellValue<Type> | (Type extends 'long' ? number : never);

/** For each family, the types of its qualifiers, or one type for whatever qualifiers a row has. */
export type Families = Readonly<Record<string, CellType | Readonly<Record<string, CellType>>>>;

export type HBaseRow<K extends CellType, F extends Families> = { key: CellValue<K> } & {
  -readonly [Name in keyof F]: F[Name] extends CellType
    ? Record<string, CellValue<F[Name]>>
    : { -readonly [Qualifier in keyof F[Name]]: CellValue<F[Name][Qualifier]> | null };
};

/** What is left out stays as it is, and `null` deletes. */
export type HBaseChange<K extends CellType, F extends Families> = { readonly key: CellInput<K> } & {
  readonly [Name in keyof F]?:
    | null
    | (F[Name] extends CellType
        ? Readonly<Record<string, CellInput<F[Name]> | null>>
        : { readonly [Qualifier in keyof F[Name]]?: CellInput<F[Name][Qualifier]> | null });
};

interface Column {
  readonly name: Bytes;
  readonly encoding: Encoding<unknown>;
}

interface Family {
  readonly columns: readonly Bytes[];
  columnOf(qualifier: string): Column | undefined;
  read(cells: StoredRow['cells']): object;
}

export class Schema {
  readonly key: Encoding<unknown>;
  readonly columns: readonly Bytes[];
  private readonly families: ReadonlyMap<string, Family>;

  constructor(keyType: CellType, families: Families) {
    this.key = encodingOf(keyType, 'the row key');
    this.families = new Map(entriesOf(families, 'families').map(([name, types]) => [name, familyOf(name, types)]));
    if (this.families.has('key')) throw new UsageError("A family cannot be named 'key', which is a row's own field");
    this.columns = [...this.families.values()].flatMap(({ columns }) => columns);
  }

  read({ key, cells }: StoredRow): object {
    const fields: [string, unknown][] = [['key', this.key.read(key)]];
    for (const [name, family] of this.families) fields.push([name, family.read(cells)]);
    return Object.fromEntries(fields);
  }

  write(row: unknown, isDelete: boolean): Change {
    const fields = requireObject(row, 'A row');
    const key = this.key.write(fields.key);
    if (isDelete) return { key, deletes: this.columns, puts: [] };
    const change = { key, deletes: [] as Bytes[], puts: [] as [Bytes, Bytes][] };
    for (const [name, values] of Object.entries(fields)) {
      if (name === 'key' || values === undefined) continue;
      const family = this.families.get(name) ?? undeclared(name);
      if (values === null) change.deletes.push(...family.columns);
      for (const [qualifier, value] of Object.entries(requireObject(values ?? {}, `The family ${name}`))) {
        const column = family.columnOf(qualifier) ?? undeclared(`${name}:${qualifier}`);
        if (value === null) change.deletes.push(column.name);
        else if (value !== undefined) change.puts.push([column.name, column.encoding.write(value)]);
      }
    }
    return change;
  }
}

function familyOf(family: string, types: Families[string]): Family {
  // Flink writes NULL as an empty cell.
  const isNull = (type: CellType, bytes: Bytes): boolean => bytes === '' && type !== 'string' && type !== 'bytes';
  if (typeof types === 'string') {
    const [prefix, encoding] = [columnName(family, ''), encodingOf(types, `a cell of ${family}`)];
    return {
      columns: [columnName(family)],
      columnOf: (qualifier) => ({ name: prefix + ENCODINGS.string.write(qualifier), encoding }),
      read: (cells) =>
        Object.fromEntries(
          [...cells]
            .filter(([name, bytes]) => name.startsWith(prefix) && !isNull(types, bytes))
            .map(([name, bytes]) => [ENCODINGS.string.read(name.slice(prefix.length)), encoding.read(bytes)]),
        ),
    };
  }
  const columns = entriesOf(types, `The family ${family}`).map(([qualifier, type]) => ({
    ...{ qualifier, type, name: columnName(family, qualifier) },
    encoding: encodingOf(type, `the cell ${family}:${qualifier}`),
  }));
  const byQualifier = new Map(columns.map((column) => [column.qualifier, column]));
  const blank: Record<string, unknown> = Object.fromEntries(columns.map(({ qualifier }) => [qualifier, null]));
  return {
    columns: columns.map(({ name }) => name),
    columnOf: (qualifier) => byQualifier.get(qualifier),
    read(cells) {
      const values = { ...blank };
      for (const { qualifier, type, name, encoding } of columns) {
        const bytes = cells.get(name);
        if (bytes !== undefined && !isNull(type, bytes)) values[qualifier] = encoding.read(bytes);
      }
      return values;
    },
  };
}

function encodingOf(type: CellType, what: string): Encoding<unknown> {
  const known = requireOneOf(type, Object.keys(ENCODINGS) as CellType[], `The type of ${what}`);
  return named<unknown>(ENCODINGS[known], what);
}

function entriesOf<V>(types: Readonly<Record<string, V>>, what: string): [string, V][] {
  if (isObject(types) && Object.keys(types).length > 0) return Object.entries(types);
  throw new UsageError(`${what} must be names with types, as in { info: { name: 'string' } }, not ${inspect(types)}`);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

function requireObject(value: unknown, what: string): Record<string, unknown> {
  if (isObject(value)) return value;
  throw new TypeError(`${what} must be a plain object, not ${inspect(value, { depth: 0 })}`);
}

function undeclared(name: string): never {
  throw new TypeError(`The row has ${JSON.stringify(name)}, which is not among the sink's families`);
}
