import type { EncodedRows } from './cells.ts';
import type { Server } from './server.ts';
import type { Session } from './session.ts';
import type { Column, DatabaseRow, Table, TableName } from './table.ts';

export type Parameter = string | Uint8Array | null;

export type TextRow = (string | null)[];

/** `bytes` is the row's size on the wire. */
type OnRow = (row: DatabaseRow, bytes: number) => void;

/** Where rows go. With a `key`, a row replaces these columns of the one that has its key. */
export interface Target {
  readonly table: Table;
  readonly columns: readonly Column[];
  readonly key?: readonly Column[];
}

/** An open connection, which works in UTC and UTF-8. It takes one statement at a time, and throws its library's errors. */
export interface Link {
  /** Of one statement's values. */
  readonly maxBytes: number;
  isOpen(): boolean;
  query(sql: string, parameters: readonly Parameter[]): Promise<TextRow[]>;
  /** For a statement that selects `columns`, in that order. */
  read(sql: string, parameters: readonly Parameter[], columns: readonly Column[], onRow: OnRow): Promise<void>;
  /** Stops taking rows from the server, soon. */
  pause(): void;
  resume(): void;
  /** With `checksAtOnce`, no constraint is put off until the commit. */
  begin(checksAtOnce: boolean): Promise<unknown>;
  /** In one statement or in several. */
  insert(target: Target, rows: EncodedRows): Promise<unknown>;
}

/** What a server's error is about: the account, a state that may pass, a deadlock, a row's values, or the statement. */
export type Fault = 'login' | 'outage' | 'deadlock' | 'row' | 'statement';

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
  /** For the parameter at this place, from 1. */
  placeholder(place: number): string;
  /** From the server's statistics. */
  estimateRows(session: Session, table: Table): Promise<number>;
  /** Whether writes to the table can be rolled back. */
  rollsBack(table: Table): boolean;
  /** Whether an index serves `(a, b) > (1, 2)`. */
  readonly comparesRows: boolean;
  /** Whether inserting is so much quicker than upserting that it pays to try it first. */
  readonly insertsFaster: boolean;
  /** Statements after which the same rows come in the same order, as far as that can be asked for. */
  readonly steadyOrder: readonly string[];
  /** Statements after which an order is taken from an index, if one has it. */
  readonly indexOrder: readonly string[];
  /** The statement after which another fails if it waits so long for a row's lock. */
  limitLockWait(seconds: number): string;
  /** For a table of the connector's own. Its columns may have the types `LONGBLOB` and `LONGTEXT`. */
  createTable(quoted: string, columns: string): string;
}
