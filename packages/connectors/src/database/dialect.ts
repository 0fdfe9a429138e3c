import type { Server } from './server.ts';
import type { Session } from './session.ts';
import type { Column, DatabaseRow, Table, TableName } from './table.ts';

export type Parameter = string | Uint8Array | null;

export type TextRow = (string | null)[];

/** An open connection, which works in UTC and UTF-8. It takes one statement at a time, and throws its library's errors. */
export interface Link {
  query(sql: string, parameters: readonly Parameter[]): Promise<TextRow[]>;
  /** For a statement that selects `columns`, in that order. */
  rows(sql: string, parameters: readonly Parameter[], columns: readonly Column[]): Promise<DatabaseRow[]>;
}

/** What a server's error is about: the account, a state that may pass, a row's values, or the statement. */
export type Fault = 'login' | 'outage' | 'row' | 'statement';

/** All that differs between the databases. */
export interface Dialect {
  readonly name: 'PostgreSQL' | 'MySQL';
  /** Of its URLs, the usual one first. */
  readonly schemes: readonly string[];
  readonly port: number;
  /** `signal` ends the attempt, and later the connection. */
  connect(server: Server, signal: AbortSignal): Promise<Link>;
  /** Undefined unless the error is the server's answer. */
  faultOf(error: unknown): Fault | undefined;
  quote(name: string): string;
  /** Undefined if there is no such table. */
  describe(session: Session, name: TableName): Promise<Table | undefined>;
  /** Adds a value to `parameters`, and gives the SQL that stands for it where it is compared with the column. */
  bind(parameters: Parameter[], column: Column, value: unknown): string;
}
