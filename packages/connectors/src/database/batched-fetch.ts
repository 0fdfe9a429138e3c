import { bisect } from './bisect.ts';
import { Clauses, padded } from './conditions.ts';
import type { Session } from './session.ts';
import type { Column, DatabaseRow, Table } from './table.ts';

const KEYS_PER_STATEMENT = 32;
/** No column has this name. */
const MATCHES = { name: '\0', type: { kind: 'text' } } as Column;

interface Request {
  readonly values: readonly unknown[];
  readonly resolve: (rows: DatabaseRow[]) => void;
  readonly reject: (error: unknown) => void;
}

/** Gives the rows that have some values in `key`. What is asked for while a statement runs goes into the next. */
export function batchedFetch(
  session: Session,
  table: Table,
  key: readonly Column[],
  columns: readonly Column[],
): (values: readonly unknown[]) => Promise<DatabaseRow[]> {
  const { dialect } = session.server;
  const selected = [MATCHES, ...columns];
  const waiting: Request[] = [];
  let isBusy = false;

  async function fetch(requests: readonly Request[]): Promise<void> {
    const keys = padded(requests).map(({ values }) => values);
    const sql = new Clauses(dialect);
    // Only the server knows which keys a row matches: under a collation, 'a' may be 'Á'.
    const matches = keys.map((values) => `CASE WHEN ${sql.equal(key, values)} THEN 'y' ELSE 'n' END`);
    const select = `SELECT concat(${matches.join(', ')}), ${sql.names(columns)} FROM ${table.quoted} WHERE ${sql.oneOf(key, keys)}`;
    session.refresh();
    const found = requests.map((): DatabaseRow[] => []);
    for (const { [MATCHES.name]: flags, ...row } of await session.rows(select, sql.parameters, selected))
      found.forEach((rows, at) => (flags as string)[at] === 'y' && rows.push(row));
    requests.forEach(({ resolve }, at) => resolve(found[at]));
  }

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      const requests = waiting.splice(0, KEYS_PER_STATEMENT);
      await bisect(requests, fetch, ({ reject }, error) => reject(error)).catch((error: unknown) => {
        for (const { reject } of requests) reject(error);
      });
    }
    isBusy = false;
  }

  return (values) =>
    new Promise((resolve, reject) => {
      // A value that cannot be bound must fail its own record alone.
      new Clauses(dialect).equal(key, values);
      waiting.push({ values, resolve, reject });
      if (!isBusy) queueMicrotask(() => void drain());
      isBusy = true;
    });
}
