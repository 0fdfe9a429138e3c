import { type Batch, type Unreadable, UsageError } from '@millrace/core';
import { BATCH_SIZE } from '../../batch-size.ts';
import { Malformed, messageOf } from '../../binary/faults.ts';
import { type Input, type Part, RecordFault } from '../../formats/file-format.ts';
import type { StructField } from '../columns.ts';
import { Assembly, type Choice } from './assembly.ts';
import { ColumnCursor } from './column-cursor.ts';
import { type Footer, readFooter } from './footer.ts';
import { startOf } from './stored-pages.ts';

/** Whole row groups, as the rows from `firstRow` up to `endRow`. */
export interface RowsPart extends Part {
  readonly firstRow: number;
  readonly endRow: number;
  readonly checksum: number;
}

export interface Cursor {
  /** Of the file. */
  readonly row: number;
  readonly endRow: number;
  readonly checksum: number;
}

type ReadFile<T> = (
  input: Input,
  part: RowsPart | undefined,
  cursor: Cursor | undefined,
) => AsyncIterable<Batch<T, Cursor>>;

export async function divideAtRowGroups(input: Input, count: number): Promise<RowsPart[]> {
  const { metadata, checksum, file } = await readFooter(input);
  const total = Number(metadata.num_rows);
  const firsts: { row: number; byte: number }[] = [];
  let row = 0;
  for (const { num_rows: rows, columns } of metadata.row_groups) {
    // A group goes to the part that its middle lies in.
    const isNextPart = rows > 0 && (row + Number(rows) / 2) / total >= firsts.length / count;
    if (isNextPart) firsts.push({ row, byte: columns[0]?.meta_data ? startOf(columns[0].meta_data) : 0 });
    row += Number(rows);
  }
  return firsts.map(({ row: firstRow, byte: start }, at) => {
    const { row: endRow, byte: end } = firsts[at + 1] ?? { row: total, byte: file.size };
    return { start, end, firstRow, endRow, checksum };
  });
}

export function shareOfRows(part: RowsPart | undefined, { row, endRow }: Cursor): number {
  const firstRow = part?.firstRow ?? 0;
  return (row - firstRow) / (endRow - firstRow);
}

export function fileReader<T>(choice: Choice | undefined, declared: StructField | undefined): ReadFile<T> {
  // Files mostly share a schema, whose code then stays warm.
  let last: { key: string; assembly: Assembly } | undefined;

  function assemblyOf({ metadata, tree }: Footer, { name, maxRecordBytes }: Input): Assembly {
    const key = JSON.stringify([metadata.schema, maxRecordBytes], (_, part: unknown) =>
      typeof part === 'bigint' ? String(part) : part,
    );
    try {
      if (last?.key !== key) last = { key, assembly: new Assembly(tree, choice, declared, maxRecordBytes) };
      return last.assembly;
    } catch (error) {
      throw new UsageError(`${name} cannot be read: ${messageOf(error)}`);
    }
  }

  return async function* (input, part, cursor) {
    const footer = await readFooter(input);
    const { checksum, file, metadata } = footer;
    if (checksum !== ((cursor ?? part)?.checksum ?? checksum)) {
      throw new UsageError(`${input.name} has changed since the job began to read it`);
    }
    if (metadata.num_rows === 0n) return;
    const assembly = assemblyOf(footer, input);
    const { firstRow, endRow } = part ?? { firstRow: 0, endRow: Number(metadata.num_rows) };
    const from = cursor?.row ?? firstRow;
    let row = 0;
    let records: (T | Unreadable)[] = [];
    try {
      for (const { num_rows: rows, columns } of metadata.row_groups) {
        const [groupStart, count] = [row, Number(rows)];
        if (groupStart + count <= from || groupStart >= endRow) {
          row += count;
          continue;
        }
        if (count > 0 && assembly.leaves.length === 0) throw new Malformed('it has no columns');
        const cursors = assembly.leaves.map((leaf) => new ColumnCursor(file, leaf, columns[leaf.index]));
        for (let done = 0; done < count; done = row - groupStart) {
          let end = Math.min(count, row < from ? from - groupStart : count, done + BATCH_SIZE);
          for (const column of cursors) {
            if (column.wholeRows <= done) await column.reach(done, count);
            end = Math.min(end, column.wholeRows);
          }
          records = new Array<T>(end - done);
          assembly.fill(cursors, records);
          const batch = records;
          [row, records] = [groupStart + end, []];
          // Rows before the cursor are read again, since a page cannot be entered in its middle.
          yield { records: row > from ? batch : [], next: { row: Math.max(row, from), endRow, checksum } };
        }
      }
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      throw new RecordFault(`cannot be read: ${error.message}`, row + records.length - firstRow);
    }
  };
}
