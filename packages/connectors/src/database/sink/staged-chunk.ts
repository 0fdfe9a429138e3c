import { UsageError } from '@millrace/core';
import { allRows, type EncodedRows, valuesAt } from '../cells.ts';
import type { Session } from '../session.ts';
import { type Column, columnOf, type Table } from '../table.ts';
import { deleteKeys } from './changes.ts';
import { type ChunkHeader, chunkKey, OF_CHUNK, ownSql, type Staged } from './staging.ts';

const STORED = [
  { name: 'header', type: { kind: 'text' } },
  { name: 'cells', type: { kind: 'bytes' } },
] as Column[];

export interface StagedChunk extends EncodedRows {
  readonly columns: readonly Column[];
  /** Does to the table what these of its rows say. With `asNew`, rows to upsert are inserted. */
  readonly apply: (session: Session, starts: readonly number[], asNew?: boolean) => Promise<unknown>;
}

/** Gives a chunk by its number, and fetches the one after it meanwhile. */
export function chunkReader(reader: Session, table: Table, staged: Staged): (chunk: number) => Promise<StagedChunk> {
  let ahead: { chunk: number; rows: Promise<StagedChunk> } | undefined;
  return async (chunk) => {
    const rows = await (ahead?.chunk === chunk ? ahead.rows : fetchChunk(reader, table, staged, chunk));
    if (chunk + 1 < staged.chunks) {
      ahead = { chunk: chunk + 1, rows: fetchChunk(reader, table, staged, chunk + 1) };
      ahead.rows.catch(() => {});
    }
    return rows;
  };
}

async function fetchChunk(reader: Session, table: Table, staged: Staged, chunk: number): Promise<StagedChunk> {
  const sql = ownSql(reader, staged.schema, `SELECT header, cells FROM millrace_staged WHERE ${OF_CHUNK}`);
  reader.refresh();
  const [row] = await reader.rows(sql, chunkKey(staged, chunk), STORED);
  if (!row) {
    throw new UsageError(
      `Output is lost: millrace_staged lacks the chunk (${chunkKey(staged, chunk).join(', ')}) of rows for ${table.quoted}. ` +
        'It was deleted, or the server has lost a transaction that it had committed',
    );
  }
  const header = JSON.parse(row.header as string) as ChunkHeader;
  const columns = header.columns.map((name) => columnOf(table, name));
  const key = header.key?.map((name) => columnOf(table, name));
  const { buffer, byteOffset, length } = row.cells as Uint8Array;
  const cells = Buffer.from(buffer, byteOffset, length);
  return {
    ...allRows(cells, columns.length),
    columns,
    apply: (session, starts, asNew) =>
      header.deletes
        ? deleteKeys(
            session,
            table,
            columns,
            starts.map((start) => valuesAt(cells, start, columns)),
          )
        : session.use((link) => link.insert({ table, columns, key: asNew ? undefined : key }, { cells, starts })),
  };
}
