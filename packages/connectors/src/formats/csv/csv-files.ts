import { isUtf8 } from 'node:buffer';
import { type Batch, formatSize, Unreadable } from '@millrace/core';
import { locateLine, type LineCursor } from '../../lines/line-blocks.ts';
import { anyNewline } from '../../lines/line-ends.ts';
import { notUtf8 } from '../../lines/utf8.ts';
import { faultOf } from '../byte-text.ts';
import { RecordFault, type FileFormat, type Input, type Part } from '../file-format.ts';
import { LEFT_OUT } from '../format.ts';
import { windows } from '../windows.ts';
import { findLayout } from './csv-layout.ts';
import type { CsvSettings } from './csv-options.ts';
import { csvEncoder } from './csv-writer.ts';
import { divideRows } from './divide-rows.ts';
import { generateRowReader, type RowReader, type Table } from './row-reader.ts';
import { NEVER_CLOSES, RowScanner } from './row-scanner.ts';

const KEPT_READERS = 64;

interface CsvPart extends Part {
  readonly table: Table;
}

interface CsvCursor extends LineCursor {
  readonly table: Table;
}

/** A record's offset is the line on which it starts, within its part. */
export function csvFiles<T>(settings: CsvSettings): FileFormat<T, CsvPart, CsvCursor> {
  // Files that are alike share one, so that each goes on with the code that the others have warmed up.
  const readers = new Map<string, RowReader<T>>();

  function readerOf(table: Table): RowReader<T> {
    const key = JSON.stringify(table);
    if (readers.size === KEPT_READERS) readers.clear();
    if (!readers.has(key)) readers.set(key, generateRowReader(table, settings));
    return readers.get(key)!;
  }

  async function startOf(input: Input, part: CsvPart | undefined): Promise<CsvCursor | null> {
    if (part) return { table: part.table, byte: part.start, lines: 0 };
    const layout = await findLayout(input, settings);
    return layout && { table: layout.table, ...layout.firstRow };
  }

  return {
    extension: settings.delimiter === '\t' ? '.tsv' : '.csv',
    isText: true,
    isConcatenable: settings.header === false && !settings.bom && !settings.skipLines,
    async divide(input, count) {
      // A comment may hold a stray quote.
      if (settings.hasComments) return [];
      // Reading the file whole meets the same fault, and can say where it is.
      const layout = await findLayout(input, settings).catch(() => null);
      if (!layout) return [];
      const { table, firstRow } = layout;
      const starts = await divideRows(input, count, firstRow.byte, table.delimiter, settings.quote ?? '"');
      return starts.map((start, index) => ({ start, end: starts[index + 1] ?? Infinity, table }));
    },
    async *read(input, part, cursor) {
      const from = cursor ?? (await startOf(input, part));
      if (!from) return;
      yield* readRows(
        input,
        from,
        part?.end ?? Infinity,
        new RowScanner(from.table.delimiter, settings),
        readerOf(from.table),
      );
    },
    locate: locateLine,
    encoder: csvEncoder(settings),
  };
}

async function* readRows<T>(
  input: Input,
  from: CsvCursor,
  partEnd: number,
  row: RowScanner,
  read: RowReader<T>,
): AsyncGenerator<Batch<T, CsvCursor>, void> {
  if (from.byte === null) return;
  const { table } = from;
  let { lines } = from;
  for await (const window of windows(input, from.byte, partEnd, () => lines)) {
    const { bytes, position, isEnd } = window;
    const block = bytes.subarray(0, isEnd ? undefined : anyNewline.afterLast(bytes));
    const rows = decodeRows(block, isEnd, lines, row, read, table.quotesAll);
    if (rows.used === 0 && block.length > 0 && bytes.length >= input.maxRecordBytes) {
      const limit = formatSize(input.maxRecordBytes);
      throw new RecordFault(
        `opens a quote that does not close within the limit of ${limit} for one record. Raise maxRecordSize if it is meant to`,
        lines,
      );
    }
    if (rows.used === 0) continue;
    window.used = rows.used;
    lines = rows.lines;
    yield {
      records: rows.records,
      offsets: rows.offsets,
      next: { table, byte: isEnd ? null : position + rows.used, lines },
    };
  }
}

interface DecodedRows<T> {
  readonly records: (T | Unreadable)[];
  readonly offsets: number[];
  /** How far the bytes and the part's lines are done. */
  readonly used: number;
  readonly lines: number;
}

function decodeRows<T>(
  block: Buffer,
  isEnd: boolean,
  firstLine: number,
  row: RowScanner,
  read: RowReader<T>,
  quotesAll: boolean,
): DecodedRows<T> {
  const records: (T | Unreadable)[] = [];
  const offsets: number[] = [];
  const end = block.length;
  let used = 0;
  let lines = firstLine;
  row.show(block);
  for (; used < end; used = row.next, lines += row.lines) {
    const fault = row.scan(used, end);
    if (fault === NEVER_CLOSES && !isEnd) break;
    if (fault === undefined && row.isBlankFrom(0, quotesAll)) continue;
    try {
      const record = fault === undefined ? read(row) : unreadable(fault, block.subarray(used, row.end));
      if (record === LEFT_OUT) continue;
      records.push(record);
    } catch (error) {
      records.push(unreadable(faultOf(error), block.subarray(used, row.end)));
    }
    offsets.push(lines);
  }
  return { records, offsets, used, lines };
}

function unreadable(fault: string, row: Buffer): Unreadable {
  return isUtf8(row) ? new Unreadable(fault, row.toString()) : notUtf8(row);
}
