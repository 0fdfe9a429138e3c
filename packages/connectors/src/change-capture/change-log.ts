// What change capture needs of each database.

import type { SourceContext } from '@millrace/core';
import type { Session } from '../database/session.ts';
import type { Column } from '../database/table.ts';
import type { LogEntry, LogPosition, View } from './capture.ts';
import type { CapturedTable } from './captured-table.ts';

export interface Prepared<Setup> {
  /** Plain data, which the checkpoints keep. */
  readonly setup: Setup;
  /** Undefined if the log is kept only for an open reader. */
  readonly position?: LogPosition;
}

export interface LogReader {
  readonly position: LogPosition;
  /** Starts a transaction in the session that sees the table as of one moment. */
  beginSnapshot(session: Session): Promise<View>;
  read(): AsyncIterable<readonly LogEntry[]>;
  /** Makes the SQL for a value sort as the key's column does. */
  sortable(operand: string, column: Column): string;
}

export interface ChangeLog<Setup> {
  /** Whether the log has a column's values. By default it has all. */
  readonly has?: (column: Column) => boolean;
  /** On the coordinator, when a job starts from nothing: checks the server, and fixes where the log is read from. */
  prepare(session: Session, table: CapturedTable, context: SourceContext): Promise<Prepared<Setup>>;
  /** Checks that the server still has the log from there on. The session is the reader's, and `signal` ends both. */
  open(session: Session, table: CapturedTable, from: Prepared<Setup>, signal: AbortSignal): Promise<LogReader>;
  /** On the coordinator: a checkpoint has all that is before the position. */
  acknowledge?(setup: Setup, position: LogPosition, context: SourceContext): Promise<void>;
  ended?(context: Pick<SourceContext, 'warn'>): Promise<void>;
}
