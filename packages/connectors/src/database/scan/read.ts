import { createHash } from 'node:crypto';
import { ByteWriter, copyValue, UsageError, writeValue } from '@millrace/core';
import { Clauses, type Comparison, where } from '../conditions.ts';
import type { Parameter } from '../dialect.ts';
import type { Session } from '../session.ts';
import type { Column, DatabaseRow, Table } from '../table.ts';
import type { KeyRange } from './ranges.ts';
import { streamRows } from './stream-rows.ts';

export type Filter = readonly [column: Column, operator: Comparison, value: unknown];

export interface Selection {
  readonly table: Table;
  readonly columns: readonly Column[];
  /** The user's own SQL, whose parameters come first. */
  readonly condition: string | undefined;
  readonly parameters: readonly Parameter[];
  readonly filters: readonly Filter[];
}

export interface Rows<Cursor> {
  readonly records: DatabaseRow[];
  readonly next: Cursor;
}

function select(
  { table, condition, filters }: Selection,
  columns: readonly Column[],
  sql: Clauses,
  more: () => string[],
): string {
  // The condition may end in a comment.
  const own = condition === undefined ? [] : [`(${condition}\n)`];
  const conditions = [...own, ...filters.map((filter) => sql.compare(...filter)), ...more()];
  return `SELECT ${sql.names(columns) || '1'} FROM ${table.quoted} ${where(conditions)}`;
}

/** In the order of the key, with a statement for each `pageSize` rows. The cursor is the last key that was read. */
export async function* readRange(
  session: Session,
  selection: Selection,
  key: readonly Column[],
  { after, upTo }: KeyRange,
  cursor: unknown[] | undefined,
  pageSize: number,
): AsyncGenerator<Rows<unknown[]>> {
  const unwanted = key.filter((part) => !selection.columns.some(({ name }) => name === part.name));
  const columns = [...selection.columns, ...unwanted];
  const wantedOf = (row: DatabaseRow): DatabaseRow =>
    Object.fromEntries(selection.columns.map(({ name }) => [name, row[name]]));
  for (let count = pageSize; count === pageSize;) {
    const sql = new Clauses(session.server.dialect, selection.parameters);
    const rows = select(selection, columns, sql, () => [
      ...(cursor ? [sql.after(key, cursor)] : after === undefined ? [] : [sql.compare(key[0], '>', after)]),
      sql.compare(key[0], '<=', upTo),
    ]);
    const page = `${rows} ORDER BY ${sql.names(key)} LIMIT ${pageSize}`;
    count = 0;
    session.refresh();
    for await (const records of streamRows(session, page, sql.parameters, columns)) {
      count += records.length;
      // The job may change its records.
      cursor = key.map(({ name }) => copyValue(records.at(-1)![name]));
      yield { records: unwanted.length > 0 ? records.map(wantedOf) : records, next: cursor };
    }
  }
}

export interface Digest {
  readonly count: number;
  readonly hash: string;
}

/** With one statement. To resume, it reads from the start, and checks that the rows it passes over are the same. */
export async function* readWhole(
  session: Session,
  selection: Selection,
  cursor: Digest | undefined,
): AsyncGenerator<Rows<Digest>> {
  const { dialect } = session.server;
  for (const statement of dialect.steadyOrder) await session.query(statement);
  const sql = new Clauses(dialect, selection.parameters);
  const [hash, encoded] = [createHash('sha256'), new ByteWriter()];
  let count = 0;

  function digest(rows: readonly DatabaseRow[]): Digest {
    encoded.length = 0;
    for (const row of rows) for (const { name } of selection.columns) writeValue(encoded, row[name]);
    return { count: (count += rows.length), hash: hash.update(encoded.written()).copy().digest('base64') };
  }

  const all = select(selection, selection.columns, sql, () => []);
  for await (const records of streamRows(session, all, sql.parameters, selection.columns)) {
    if (cursor) {
      const passed = digest(records.splice(0, cursor.count - count));
      if (passed.count < cursor.count) continue;
      if (passed.hash !== cursor.hash) break;
      cursor = undefined;
    }
    yield { records, next: digest(records) };
  }
  if (!cursor) return;
  throw new UsageError(
    `The scan of ${selection.table.quoted} cannot resume: it has no key, and its first ${cursor.count} rows are not ` +
      'those that were read before. Start the job afresh, and name unique columns as the key to scan by',
  );
}
