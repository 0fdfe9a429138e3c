import { UsageError } from '@millrace/core';
import { bisect } from '../bisect.ts';
import { showRow } from '../cells.ts';
import { RowError } from '../errors.ts';
import type { Session } from '../session.ts';
import type { Table } from '../table.ts';
import type { Upserter } from './insert-first.ts';
import { countChunks, firstDue, lockLedger } from './ledger.ts';
import { chunkReader, type StagedChunk } from './staged-chunk.ts';
import { chunkKey, OF_CHUNK, ownQuery, type Staged } from './staging.ts';

const SHOWN_LENGTH = 500;
/** A transaction with more than 64 slows PostgreSQL's other sessions down. */
const MOST_SAVEPOINTS = 32;

export interface Publishing {
  readonly session: Session;
  /** Fetches the next chunk while `session` inserts. */
  readonly reader: Session;
  readonly table: Table;
  /** Undefined for a sink that appends. */
  readonly upsert: Upserter | undefined;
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
    // Finding the row takes a savepoint for each chunk, and those cost too much to have them every time.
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
  const ledger = await lockLedger(session, staged);
  const first = firstDue(ledger, staged, table.quoted);
  if (first >= staged.chunks) return;
  await applyChunks(publishing, staged, first, reasons);
  await countChunks(session, ledger, staged);
}

/** In a transaction, applies and deletes a writer's chunks from `first` on. */
export async function applyChunks(
  publishing: Omit<Publishing, 'warn'>,
  staged: Staged,
  first: number,
  reasons?: string[],
): Promise<void> {
  const { session, reader, table, upsert } = publishing;
  const { schema, chunks } = staged;
  const chunkAt = chunkReader(reader, table, staged);

  async function move(from: number, to: number, asNew: boolean): Promise<void> {
    for (let chunk = from; chunk < to; chunk++) {
      const rows = await chunkAt(chunk);
      if (reasons) await applyWithCare(publishing, rows, { staged, chunk, reasons });
      else await rows.apply(session, rows.starts, asNew);
      await ownQuery(session, schema, `DELETE FROM millrace_staged WHERE ${OF_CHUNK}`, chunkKey(staged, chunk));
    }
  }

  if (upsert && !reasons) {
    const span = Math.ceil((chunks - first) / MOST_SAVEPOINTS);
    for (let from = first; from < chunks; from += span) {
      const to = Math.min(from + span, chunks);
      await upsert((asNew) => (asNew ? session.savepoint(() => move(from, to, true)) : move(from, to, false)));
    }
  } else await move(first, chunks, false);
}

function applyWithCare(
  { session, table, setsAside }: Omit<Publishing, 'warn'>,
  { cells, starts, columns, apply }: StagedChunk,
  { staged, chunk, reasons }: { staged: Staged; chunk: number; reasons: string[] },
): Promise<void> {
  const attempt = (part: readonly number[]): Promise<void> => session.savepoint(() => apply(session, part));
  return bisect(starts, attempt, async (start, { message }) => {
    const row = showRow(cells, start, columns);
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
