import { type SinkWriter, UsageError } from '@millrace/core';
import { RowError } from '../errors.ts';
import type { Session } from '../session.ts';
import type { Chunk, Chunker } from './chunks.ts';
import { chunkKey, ownQuery, type Staged } from './staging.ts';

const STAGE =
  'INSERT INTO millrace_staged (owner_id, attempt, subtask, chunk, header, cells) VALUES (?, ?, ?, ?, ?, ?)';

/** Fills the next chunks while the last are being stored. */
export function stagingWriter<T>(
  session: Session,
  chunker: Chunker<T>,
  writer: Omit<Staged, 'chunks'>,
): SinkWriter<T, Staged> {
  let chunks = 0;
  let storing = Promise.resolve();

  async function store(full: readonly Chunk[]): Promise<void> {
    session.refresh();
    for (const [header, cells] of full.filter(([, { length }]) => length > 0)) {
      const parameters = [...chunkKey(writer, chunks), JSON.stringify(header), cells.written()];
      await ownQuery(session, writer.schema, STAGE, parameters).catch((error: unknown) => {
        // It is not the fault of the record that is being written, which must not be dropped for it.
        throw error instanceof RowError ? new UsageError(`Cannot stage rows. ${error.message}`) : error;
      });
      chunks++;
    }
  }

  async function send(): Promise<void> {
    const full = chunker.take();
    await storing;
    storing = store(full);
    storing.catch(() => {});
  }

  return {
    write: (record) => (chunker.add(record) ? send() : undefined),
    // Also when there is nothing new, so that a restore can tell whether the table is ahead of its checkpoint.
    async prepare() {
      await send();
      await storing;
      return { ...writer, chunks };
    },
    close: session.close,
  };
}
