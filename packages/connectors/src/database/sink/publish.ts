import { UsageError } from '@millrace/core';
import { bisect } from '../bisect.ts';
import { allRows, type EncodedRows, showRow } from '../cells.ts';
import type { Target } from '../dialect.ts';
import { RowError } from '../errors.ts';
import type { Session } from '../session.ts';
import { type Column, columnOf, type Table } from '../table.ts';
import { aheadOfJob, lockLedger, saveLedger } from './ledger.ts';
import { chunkKey, OF_CHUNK, ownQuery, ownSql, type Staged } from './staging.ts';

const CHUNK = [
  { name: 'names', type: { kind: 'text' } },
  { name: 'cells', type: { kind: 'bytes' } },
] as Column[];
const SHOWN_LENGTH = 500;

export interface Publishing {
  readonly session: Session;
  /** Fetches the next chunk while `session` inserts. */
  readonly reader: Session;
  readonly table: Table;
  readonly setsAside: boolean;
  readonly warn: (message: string) => void;
}

/** Moves what is left of a writer's chunks into the table, all or nothing. */
export async function publish(publishing: Publishing, staged: Staged): Promise<void> {
  const { session, table, warn } = publishing;
  try {
    await session.transaction(() => moveChunks(publishing, staged, undefined));
  } catch (error) {
    if (!(error instanceof RowError)) throw error;
    // Finding the row takes savepoints, which cost too much to have them every time.
    let reasons: string[] = [];
    await session.transaction(() => moveChunks(publishing, staged, (reasons = [])), true);
    if (reasons.length > 0)
      warn(
        `${table.quoted} refused ${reasons.length} row${reasons.length > 1 ? 's' : ''}, now in millrace_refused. The first: ${reasons[0]}`,
      );
  }
}

/** With `reasons`, it looks for the rows that are refused. */
async function moveChunks(publishing: Publishing, staged: Staged, reasons: string[] | undefined): Promise<void> {
  const { session, table } = publishing;
  const { schema, attempt, subtask, chunks } = staged;
  const ledger = await lockLedger(session, staged);
  const committed = ledger.committedAttempt === attempt ? ledger.committed : {};
  const first = committed[subtask] ?? 0;
  if (first >= chunks) return;
  if (ledger.committedAttempt > attempt) throw aheadOfJob(table.quoted);
  if (ledger.attempt !== attempt)
    throw new UsageError(
      `Another copy of this job, from the same checkpoints, has taken over writing to ${table.quoted}`,
    );
  let next = fetchChunk(publishing, staged, first);
  for (let chunk = first; chunk < chunks; chunk++) {
    const [target, rows] = await next;
    if (chunk + 1 < chunks) (next = fetchChunk(publishing, staged, chunk + 1)).catch(() => {});
    if (reasons) await insertWithCare(publishing, target, rows, { staged, chunk, reasons });
    else await session.use((link) => link.insert(target, rows));
    await ownQuery(session, schema, `DELETE FROM millrace_staged WHERE ${OF_CHUNK}`, chunkKey(staged, chunk));
  }
  await saveLedger(session, staged, {
    attempt,
    committedAttempt: attempt,
    committed: { ...committed, [subtask]: chunks },
  });
}

async function fetchChunk(
  { reader, table }: Publishing,
  staged: Staged,
  chunk: number,
): Promise<[Target, EncodedRows]> {
  const sql = ownSql(reader, staged.schema, `SELECT names, cells FROM millrace_staged WHERE ${OF_CHUNK}`);
  reader.refresh();
  const [row] = await reader.rows(sql, chunkKey(staged, chunk), CHUNK);
  if (!row) {
    throw new UsageError(
      `Output is lost: millrace_staged lacks the chunk (${chunkKey(staged, chunk).join(', ')}) of rows for ${table.quoted}. ` +
        'It was deleted, or the server has lost a transaction that it had committed',
    );
  }
  const columns = (JSON.parse(row.names as string) as string[]).map((name) => columnOf(table, name));
  const { buffer, byteOffset, length } = row.cells as Uint8Array;
  return [{ table, columns }, allRows(Buffer.from(buffer, byteOffset, length), columns.length)];
}

function insertWithCare(
  { session, table, setsAside }: Publishing,
  target: Target,
  { cells, starts }: EncodedRows,
  { staged, chunk, reasons }: { staged: Staged; chunk: number; reasons: string[] },
): Promise<void> {
  async function attempt(part: readonly number[]): Promise<void> {
    await session.query('SAVEPOINT attempt');
    let refusal: RowError | undefined;
    await session
      .use((link) => link.insert(target, { cells, starts: part }))
      .catch((error: unknown) => {
        if (!(error instanceof RowError)) throw error;
        refusal = error;
        return session.query('ROLLBACK TO SAVEPOINT attempt');
      });
    await session.query('RELEASE SAVEPOINT attempt');
    if (refusal) throw refusal;
  }

  return bisect(starts, attempt, async (start, { message }) => {
    const row = showRow(cells, start, target.columns);
    if (!setsAside) {
      throw new UsageError(
        `Cannot commit the row ${row.slice(0, SHOWN_LENGTH)} to ${table.quoted}. ${message}\n` +
          'The rows of its checkpoint wait in millrace_staged. Remove the cause, or have refused rows set aside ' +
          "(refusedRows: 'set-aside'; in SQL, 'sink.refused-rows'), and resume the job",
      );
    }
    reasons.push(message);
    const sql = 'INSERT INTO millrace_refused (id, target, reason, refused_row) VALUES (?, ?, ?, ?)';
    await ownQuery(session, staged.schema, sql, [
      [...chunkKey(staged, chunk), start].join('-'),
      table.quoted,
      message,
      row,
    ]);
  });
}
