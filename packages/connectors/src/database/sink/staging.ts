// Exactly-once writing, with no prepared transactions.
//
// A writer stores its rows in numbered chunks, in a table of the connector's own, and a checkpoint holds how many there
// are. A commit is one transaction that applies the chunks, deletes the chunks, and counts them in the sink's row
// of a ledger, so a repeat finds nothing to do. The ledger also numbers the job's attempts: only the latest may commit.

import { UsageError } from '@millrace/core';
import type { Parameter, TextRow } from '../dialect.ts';
import type { Session } from '../session.ts';

const OWN_TABLES = {
  millrace_sinks:
    'owner_id varchar(64) PRIMARY KEY, attempt integer NOT NULL, committed_attempt integer NOT NULL, committed LONGTEXT NOT NULL',
  millrace_staged:
    'owner_id varchar(64), attempt integer, subtask integer, chunk bigint, header LONGTEXT NOT NULL, cells LONGBLOB NOT NULL, ' +
    'PRIMARY KEY (owner_id, attempt, subtask, chunk)',
  millrace_refused:
    'id varchar(128) PRIMARY KEY, target LONGTEXT NOT NULL, reason LONGTEXT NOT NULL, refused_row LONGTEXT NOT NULL',
};

type OwnTable = keyof typeof OWN_TABLES;

/** What a checkpoint holds for one writer. */
export interface Staged {
  readonly schema: string;
  readonly owner: string;
  readonly attempt: number;
  readonly subtask: number;
  /** Since the attempt began. */
  readonly chunks: number;
}

/** What a chunk's cells are: rows to insert, rows to upsert by a key, or the keys to delete. */
export interface ChunkHeader {
  readonly columns: readonly string[];
  readonly key?: readonly string[];
  readonly deletes?: boolean;
}

export const OF_CHUNK = 'owner_id = ? AND attempt = ? AND subtask = ? AND chunk = ?';

export function chunkKey({ owner, attempt, subtask }: Omit<Staged, 'chunks'>, chunk: number): string[] {
  return [owner, attempt, subtask, chunk].map(String);
}

/** For the connector's own statements, which have `?` for parameters and name its tables without their schema. */
export function ownSql({ server: { dialect } }: Session, schema: string, sql: string): string {
  let place = 0;
  return sql.replace(/\?|millrace_\w+/g, (word) =>
    word === '?' ? dialect.placeholder(++place) : `${dialect.quote(schema)}.${word}`,
  );
}

export function ownQuery(
  session: Session,
  schema: string,
  sql: string,
  parameters: readonly Parameter[],
): Promise<TextRow[]> {
  return session.query(ownSql(session, schema, sql), parameters);
}

export async function requireOwnTable(session: Session, schema: string, name: OwnTable): Promise<void> {
  const { dialect } = session.server;
  const exists = async (): Promise<boolean> => (await dialect.describe(session, [schema, name])) !== undefined;
  if (await exists()) return;
  const create = dialect.createTable(ownSql(session, schema, name), OWN_TABLES[name]);
  try {
    await session.query(create);
  } catch (error) {
    // Another job may have been quicker.
    if (await exists()) return;
    throw new UsageError(
      `Writing exactly once needs the table ${name}. ${(error as Error).message}. Have it made, with SELECT, INSERT, ` +
        `UPDATE and DELETE for ${session.server.username}: ${create}`,
      { cause: error },
    );
  }
}
