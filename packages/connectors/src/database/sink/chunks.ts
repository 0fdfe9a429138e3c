import { ByteWriter } from '@millrace/core';
import { cellWriter, copyBytes } from '../cells.ts';
import type { Column } from '../table.ts';
import { changeBuffer, type WriteSettings } from './change-buffer.ts';
import { groupsOf, type RowChange, stepsOf } from './changes.ts';
import type { Destination } from './destination.ts';
import { encodeRow, type Layout, layoutFinder, type LayoutRules } from './layouts.ts';
import { checkingWriter } from './limits.ts';
import type { ChunkHeader } from './staging.ts';

export type Chunk = readonly [header: ChunkHeader, cells: ByteWriter];

export interface Chunker<T> {
  /** Gives whether it is full. It throws for a record that does not fit the table. */
  add(record: T): boolean;
  /** In the order in which they are to be applied. Some may be empty. */
  take(): Chunk[];
}

export function chunker<T>(destination: Destination, settings: WriteSettings<T>): Chunker<T> {
  const { session, table } = destination;
  const rules: LayoutRules = {
    writerOf: (column) => checkingWriter(session.server.dialect, column),
    required: table.columns.filter(
      ({ isNullable, hasDefault, isGenerated }) => !isNullable && !hasDefault && !isGenerated,
    ),
  };
  return (settings.key ? changeChunker : rowChunker)(destination, settings, rules);
}

function namesOf(columns: readonly Column[]): string[] {
  return columns.map(({ name }) => name);
}

function rowChunker<T>(
  { table, batchBytes, maxRowBytes }: Destination,
  { rowOf }: WriteSettings<T>,
  rules: LayoutRules,
): Chunker<T> {
  const layoutOf = layoutFinder(table, rules);
  const filling = new Map<Layout, ByteWriter>();
  let bytes = 0;
  /** The first chunk is likely to be as large as the last batch. */
  let room = 0;

  function begin(layout: Layout): ByteWriter {
    const out = new ByteWriter(room + 1024);
    filling.set(layout, out);
    room = 0;
    return out;
  }

  return {
    add(record) {
      const row = rowOf(record);
      const layout = layoutOf(row);
      const out = filling.get(layout) ?? begin(layout);
      const start = out.length;
      encodeRow(out, layout, row, maxRowBytes);
      return (bytes += out.length - start) >= batchBytes;
    },
    take() {
      const chunks = Array.from(filling, ([{ columns }, out]): Chunk => [{ columns: namesOf(columns) }, out]);
      filling.clear();
      [room, bytes] = [Math.min(bytes, batchBytes), 0];
      return chunks;
    },
  };
}

function changeChunker<T>(destination: Destination, settings: WriteSettings<T>, rules: LayoutRules): Chunker<T> {
  const buffer = changeBuffer(destination, settings, rules);
  const [key, writers] = [namesOf(settings.key!), settings.key!.map(cellWriter)];
  return {
    add: (record) => buffer.add(record),
    take() {
      const [changes, cells] = buffer.take();
      return stepsOf(changes).flatMap(({ deletions, rows }): Chunk[] => {
        const keys = new ByteWriter();
        for (const deletion of deletions) writers.forEach((write, at) => write(keys, deletion.key[at]));
        const upserts = Array.from(groupsOf(rows), ([{ columns }, group]): Chunk => [
          { columns: namesOf(columns), key },
          cellsOf(group, cells),
        ]);
        return [[{ columns: key, deletes: true }, keys], ...upserts];
      });
    },
  };
}

/** Rows that lie side by side are copied together. */
function cellsOf(rows: readonly RowChange[], cells: Buffer): ByteWriter {
  const out = new ByteWriter();
  for (let at = 0; at < rows.length; at++) {
    const { start } = rows[at];
    while (at + 1 < rows.length && rows[at + 1].start === rows[at].end) at++;
    copyBytes(out, cells, start, rows[at].end);
  }
  return out;
}
