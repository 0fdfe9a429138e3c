// What the algorithm in read-changes.ts works with.

import type { DatabaseRow } from '../database/table.ts';

/** The values of a row's primary key. */
export type Key = readonly unknown[];

/** A place between two transactions. */
export interface LogPosition {
  readonly offset: bigint;
  /** Tells this log from a later one that has the same offsets. */
  readonly stamp?: number;
}

export interface Transaction {
  /** At or after the position before it, and before the position after it. */
  readonly offset: bigint;
  readonly id?: number;
  /** In milliseconds. */
  readonly committedAt: number;
}

/** With no `before` it is an insert, and with no `after` a delete. A value that the log leaves out is `undefined`. */
export interface RowChange {
  readonly kind: 'row';
  readonly before?: DatabaseRow;
  readonly after?: DatabaseRow;
  /** None for a row of the snapshot. */
  readonly transaction?: Transaction;
}

interface Truncation {
  readonly kind: 'truncate';
  readonly transaction: Transaction;
}

/**
 * What a resumed copy already had of a change. It changes nothing, but the run that crashed may have given these rows to
 * a sink that writes at once.
 */
interface Overtaken extends Omit<RowChange, 'kind'> {
  readonly kind: 'overtaken';
}

export type TableChange = RowChange | Truncation | Overtaken;

export type LoggedChange = (RowChange | Truncation) & { readonly transaction: Transaction };

export type LogEntry = LoggedChange | { readonly kind: 'position'; readonly position: LogPosition };

/** Which transactions a snapshot sees: those before `horizon` in the log, but for any that had not yet shown. */
export interface View {
  readonly horizon: bigint;
  readonly unfinished?: { readonly ids: readonly number[]; readonly andFrom: number };
}

/** The table as of one moment. */
export interface Snapshot {
  readonly view: View;
  /** The next rows in the order of their keys. */
  rowsAfter(key: Key | undefined, limit: number): Promise<DatabaseRow[]>;
  close(): void;
}

/** One reader's connections to a table. */
export interface Capture {
  keyOf(row: DatabaseRow): Key;
  /** It sees all that is before the position from which the log is read. */
  openSnapshot(): Promise<Snapshot>;
  /** The committed changes of the table in order, and positions, also while only other tables change. */
  readLog(): AsyncIterable<readonly LogEntry[]>;
  /** For each pair, whether the first key is at or before the second, by the server's own order. */
  areInOrder(pairs: readonly (readonly [Key, Key])[]): Promise<boolean[]>;
}
