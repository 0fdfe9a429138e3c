import type { Format } from '@millrace/connectors';
import type { RowField, SqlType } from '../../types/sql-type.ts';
import type { Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import type { Options } from '../options.ts';

/** Debezium's mark for a large value that an update left as it was, and that PostgreSQL therefore does not send. */
export const UNAVAILABLE = '__debezium_unavailable_value';

/** A column as records hold it, with its place in a `Row`. One with none is not wanted. */
export interface Slot extends RowField {
  readonly position: number | undefined;
}

/** A value that comes with a record, and is not among its columns. */
export interface MetadataSlot {
  readonly key: string;
  readonly position: number;
  /** From the type that the connector or the format gives it, to the column's. */
  readonly cast: (value: Value) => Value;
}

export interface EarlyFilter {
  readonly positions: readonly number[];
  /** Takes the values at those positions. Unless it gives true, the row is not needed. */
  readonly keeps: (...values: Value[]) => Value;
}

/** What to make of each record. The places that nothing fills are NULL. */
export interface Selection {
  readonly width: number;
  /** All that a record holds, in order. */
  readonly slots: readonly Slot[];
  readonly metadata: readonly MetadataSlot[];
  /** A format may give `LEFT_OUT` for the rows that fail it. */
  readonly filter?: EarlyFilter;
  readonly timeZone: string;
}

/** A changelog's record holds any number of changes, and any other one row. */
export type Decoded = Row | Row[];

/** What stands behind a table's 'format' option. */
export interface TableFormat {
  readonly isChangelog?: boolean;
  /** Whether records that cannot be read go to the dropped records. Absent if no option says so. */
  readonly skipsBadRecords?: boolean;
  readonly metadata?: ReadonlyMap<string, SqlType>;
  /** Where it has only one of the two. */
  readonly isOnlyFor?: 'files' | 'messages';
  reader(selection: Selection): Format<Decoded>;
  /** Every slot has a position. */
  writer(slots: readonly Slot[]): Format<Row>;
}

/** `options` are those under the format's name. It throws a `SqlError` for one that is wrong. */
export type FormatFactory = (options: Options, columns: readonly RowField[]) => TableFormat;
