import { ByteWriter, type SinkWriter, UsageError } from '@millrace/core';
import { RowError } from '../errors.ts';
import type { DatabaseRow } from '../table.ts';
import type { Destination } from './destination.ts';
import { encodeRow, type Layout, layoutFinder } from './layouts.ts';
import { checkingWriter } from './limits.ts';
import { chunkKey, ownQuery, type Staged } from './staging.ts';

const STAGE = 'INSERT INTO millrace_staged (owner_id, attempt, subtask, chunk, names, cells) VALUES (?, ?, ?, ?, ?, ?)';

/** Fills the next chunks while the last are being stored. */
export function stagingWriter<T>(
  { session, table, batchBytes, maxRowBytes }: Destination,
  rowOf: (record: T) => DatabaseRow,
  writer: Omit<Staged, 'chunks'>,
): SinkWriter<T, Staged> {
  const layoutOf = layoutFinder(table, {
    writerOf: (column) => checkingWriter(session.server.dialect, column),
    required: table.columns.filter(
      ({ isNullable, hasDefault, isGenerated }) => !isNullable && !hasDefault && !isGenerated,
    ),
  });
  let filling = new Map<Layout, ByteWriter>();
  let [bytes, chunks] = [0, 0];
  let storing = Promise.resolve();

  async function store(full: typeof filling): Promise<void> {
    session.refresh();
    for (const [{ columns }, out] of full) {
      if (out.length === 0) continue;
      const names = JSON.stringify(columns.map(({ name }) => name));
      await ownQuery(session, writer.schema, STAGE, [...chunkKey(writer, chunks), names, out.written()]).catch(
        (error: unknown) => {
          // It is not the fault of the record that is being written, which must not be dropped for it.
          throw error instanceof RowError ? new UsageError(`Cannot stage rows. ${error.message}`) : error;
        },
      );
      chunks++;
    }
  }

  async function send(): Promise<void> {
    const full = filling;
    [filling, bytes] = [new Map<Layout, ByteWriter>(), 0];
    await storing;
    storing = store(full);
    storing.catch(() => {});
  }

  return {
    write(record) {
      const row = rowOf(record);
      const layout = layoutOf(row);
      const out = filling.get(layout) ?? filling.set(layout, new ByteWriter()).get(layout)!;
      const start = out.length;
      encodeRow(out, layout, row, maxRowBytes);
      return (bytes += out.length - start) >= batchBytes ? send() : undefined;
    },
    // Also when there is nothing new, so that a restore can tell whether the table is ahead of its checkpoint.
    async prepare() {
      await send();
      await storing;
      return { ...writer, chunks };
    },
    close: session.close,
  };
}
