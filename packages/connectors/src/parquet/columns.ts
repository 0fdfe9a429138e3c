// The column types of every format, and what Parquet has beyond them: bytes, narrow numbers, nanoseconds and nesting.

import { type Timestamp, UsageError } from '@millrace/core';
import type { Digits } from '../binary/decimals.ts';
import { shown } from '../binary/faults.ts';
import { isRecord } from '../binary/values.ts';
import { type ColumnKind, type ColumnType, parseColumns, type RowOf } from '../formats/columns.ts';

const OWN_SCALAR = /^(bytes|int32|float|timestamp\(9\))(\?)?$/;

type Scalar = ColumnType | `${'bytes' | 'int32' | 'float' | 'timestamp(9)'}${'' | '?'}`;

/** `[type]` is a list, an object a struct, and `new Map([[key, value]])` a map. Any of those may be null. */
type Declared = Scalar | readonly [Declared] | ParquetColumns | ReadonlyMap<Scalar, Declared>;

export interface ParquetColumns {
  readonly [name: string]: Declared;
}

type ValueOf<Type> = Type extends `${infer Present}?`
  ? ValueOf<Present> | null
  : Type extends 'bytes'
    ? Buffer
    : Type extends 'int32' | 'float'
      ? number
      : Type extends `timestamp${string}`
        ? Date | Timestamp
        : Type extends ColumnType
          ? RowOf<{ value: Type }>['value']
          : Type extends readonly [infer Item]
            ? ValueOf<Item>[] | null
            : Type extends ReadonlyMap<infer Key, infer Item>
              ? Map<ValueOf<Key>, ValueOf<Item>> | null
              : ParquetRow<Type> | null;

/** The record that has these columns. */
export type ParquetRow<C> = { -readonly [Name in keyof C]: ValueOf<C[Name]> } & {};

export interface ScalarField {
  readonly kind: ColumnKind | 'bytes' | 'int32' | 'float' | 'timestamp(9)';
  readonly isOptional: boolean;
  readonly digits?: Digits;
}

export interface StructField {
  readonly kind: 'struct';
  readonly isOptional: boolean;
  readonly fields: ReadonlyMap<string, Field>;
}

export type Field =
  | ScalarField
  | StructField
  | { readonly kind: 'list'; readonly isOptional: true; readonly item: Field }
  | { readonly kind: 'map'; readonly isOptional: true; readonly key: Field; readonly item: Field };

export function parseStruct(columns: ParquetColumns, path = ''): StructField {
  if (!isRecord(columns) || Object.keys(columns).length === 0) {
    throw new UsageError(
      `${path ? `The column "${path}" of parquet is a type, [a type], a Map with one entry, or` : 'The columns of parquet are a list of names, or'} ` +
        `names with types, such as { id: 'bigint', tags: ['string'] }, not ${shown(columns)}`,
    );
  }
  const fields = Object.entries(columns).map(
    ([name, type]) => [name, parseField(type, path ? `${path}.${name}` : name)] as const,
  );
  return { kind: 'struct', isOptional: path !== '', fields: new Map(fields) };
}

function parseField(type: Declared, path: string): Field {
  if (typeof type === 'string') {
    const [, kind, mark] = OWN_SCALAR.exec(type) ?? [];
    if (kind) return { kind: kind as ScalarField['kind'], isOptional: mark !== undefined };
    return parseColumns({ [path]: type as ColumnType }, 'parquet')[0];
  }
  if (Array.isArray(type) && type.length === 1)
    return { kind: 'list', isOptional: true, item: parseField(type[0] as Declared, path) };
  if (!(type instanceof Map) || type.size !== 1) return parseStruct(type as ParquetColumns, path);
  const [[key, item]] = type as Map<Scalar, Declared>;
  return {
    kind: 'map',
    isOptional: true,
    key: { ...parseField(key, path), isOptional: false } as Field,
    item: parseField(item, path),
  };
}
