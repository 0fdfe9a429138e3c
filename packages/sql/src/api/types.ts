import type { Decimal, Timestamp } from '@millrace/core';

/** Names with their types as SQL writes them: `{ id: 'BIGINT NOT NULL', name: 'STRING' }`. */
export type Columns = Readonly<Record<string, string>>;

interface ByName {
  BOOLEAN: boolean;
  TINYINT: number;
  SMALLINT: number;
  INT: number;
  INTEGER: number;
  FLOAT: number;
  DOUBLE: number;
  BIGINT: bigint;
  DECIMAL: Decimal;
  STRING: string;
  CHAR: string;
  VARCHAR: string;
  BYTES: Uint8Array;
  BINARY: Uint8Array;
  VARBINARY: Uint8Array;
  DATE: Date;
  TIME: string;
  TIMESTAMP: Date | Timestamp;
  TIMESTAMP_LTZ: Date | Timestamp;
  ROW: Record<string, unknown>;
  MAP: Map<unknown, unknown>;
}

type Named<Name> = Name extends keyof ByName ? ByName[Name] : unknown;

/** What TypeScript sees of a value of this type that is not NULL. */
export type Present<Type extends string> = Type extends `${infer Inner} NOT NULL`
  ? Present<Inner>
  : Type extends `ARRAY<${infer Element}>`
    ? ValueOf<Element>[]
    : Type extends `${'TIMESTAMP' | 'TIMESTAMP_LTZ'}(${0 | 1 | 2 | 3})`
      ? Date
      : Type extends `${infer Name}<${string}`
        ? Named<Name>
        : Type extends `${infer Name}(${string})`
          ? Named<Name>
          : Named<Type>;

export type ValueOf<Type extends string> = Present<Type> | (Type extends `${string} NOT NULL` ? never : null);

export type RowOf<Given extends Columns> = { -readonly [Name in keyof Given]: ValueOf<Given[Name]> };

/** One change of a table: an insertion, the two halves of an update, or a deletion. */
export interface Change<Row> {
  readonly op: '+I' | '-U' | '+U' | '-D';
  readonly row: Row;
}
