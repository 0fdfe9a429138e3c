import { setTimeout as sleep } from 'node:timers/promises';
import { formatDuration, OutageError, UsageError } from '@millrace/core';
import type { Link, Parameter, TextRow } from './dialect.ts';
import { DeadlockError, fromLibrary, RowError } from './errors.ts';
import type { Server } from './server.ts';
import type { Column, DatabaseRow, Table, TableName } from './table.ts';

const DEADLOCK_RETRIES = 8;

/**
 * One connection, opened when it is first used. Statements run in the order of the calls, and fail with an
 * `OutageError`, a `RowError` or a `UsageError`. After an outage every call fails: a new connection would be outside
 * the transaction that was open.
 */
export class Session {
  readonly server: Server;
  private readonly signal: AbortSignal | undefined;
  private readonly ending = new AbortController();
  private link: Link | undefined;
  private last: Promise<unknown> = Promise.resolve();

  /** `signal` closes it. */
  constructor(server: Server, signal?: AbortSignal) {
    this.server = server;
    this.signal = signal;
    if (signal?.aborted) this.close();
    else signal?.addEventListener('abort', this.close);
  }

  /** Gives each value as text. */
  query(sql: string, parameters: readonly Parameter[] = []): Promise<TextRow[]> {
    return this.use((link) => link.query(sql, parameters));
  }

  /** For a statement that selects `columns`, in that order. */
  async rows(sql: string, parameters: readonly Parameter[], columns: readonly Column[]): Promise<DatabaseRow[]> {
    const rows: DatabaseRow[] = [];
    await this.use((link) => link.read(sql, parameters, columns, (row) => rows.push(row)));
    return rows;
  }

  /** `work` is repeated after a deadlock. Nothing else may use the session meanwhile. */
  async transaction<Result>(work: () => Promise<Result>, checksAtOnce = false): Promise<Result> {
    for (let retries = 0; ; retries++) {
      this.refresh();
      await this.use((link) => link.begin(checksAtOnce));
      try {
        const result = await work();
        await this.query('COMMIT');
        return result;
      } catch (error) {
        await this.query('ROLLBACK').catch(() => {});
        if (!(error instanceof DeadlockError) || retries === DEADLOCK_RETRIES) throw error;
        await sleep(Math.random() * 10 * 2 ** retries);
      }
    }
  }

  /** In a transaction, which goes on if the server refuses a row: then just `work` is undone. */
  async savepoint(work: () => Promise<unknown>): Promise<void> {
    await this.query('SAVEPOINT attempt');
    let refusal: RowError | undefined;
    await work().catch((error: unknown) => {
      if (!(error instanceof RowError)) throw error;
      refusal = error;
      return this.query('ROLLBACK TO SAVEPOINT attempt');
    });
    await this.query('RELEASE SAVEPOINT attempt');
    if (refusal) throw refusal;
  }

  /** Between transactions: if the server has closed the connection while it was idle, the next call opens another. */
  refresh(): void {
    if (this.link?.isOpen() === false) this.link = undefined;
  }

  async describe(name: TableName): Promise<Table> {
    const { dialect, label, database, username } = this.server;
    const table = await dialect.describe(this, name);
    if (table) return table;
    throw new UsageError(
      `${label} has no table ${JSON.stringify(name)} that ${username} can see from the database ${database}. ` +
        'The case of its letters counts',
    );
  }

  use<Result>(call: (link: Link) => Promise<Result>): Promise<Result> {
    const result = this.last.then(() => this.attempt(call));
    this.last = result.catch(() => {});
    return result;
  }

  readonly close = (): void => {
    this.end(new OutageError(`The connection to ${this.server.label} was closed`));
  };

  private async attempt<Result>(call: (link: Link) => Promise<Result>): Promise<Result> {
    const { server } = this;
    const { signal } = this.ending;
    signal.throwIfAborted();
    const timer = setTimeout(() => {
      this.end(new OutageError(`${server.label} did not answer within ${formatDuration(server.timeout)}`));
    }, server.timeout);
    try {
      return await call((this.link ??= await server.dialect.connect(server, signal)));
    } catch (cause) {
      const error = fromLibrary(server, signal.aborted ? signal.reason : cause);
      if (error instanceof OutageError && !(error instanceof DeadlockError)) this.end(error);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  private end(reason: Error): void {
    this.signal?.removeEventListener('abort', this.close);
    this.ending.abort(reason);
  }
}

/** For a few statements, on a connection of their own. */
export async function withSession<Result>(
  server: Server,
  signal: AbortSignal | undefined,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const session = new Session(server, signal);
  try {
    return await work(session);
  } finally {
    session.close();
  }
}
