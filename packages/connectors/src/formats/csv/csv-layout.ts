// What the start of a file says about the rest. It goes into every part and cursor, so all read the file alike.

import { bomBytes, NOT_UTF8 } from '../../lines/utf8.ts';
import { RecordFault, type Input } from '../file-format.ts';
import { decideByHead, type Head } from '../head.ts';
import { quoted } from '../values/spelling.ts';
import { positionsOf, stringField } from './csv-fields.ts';
import { isMark, requireFields, type CsvSettings } from './csv-options.ts';
import {
  firstRowOfWidth,
  headerByShape,
  headerNaming,
  unaskedHeader,
  type Choice,
  type Reading,
} from './find-header.ts';
import type { PlacedField, Table } from './row-reader.ts';
import { RowScanner } from './row-scanner.ts';
import { sampleRows, wholeLines, type Place, type SampleRow } from './sample.ts';
import { withShownSpelling } from './shown-spelling.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** Excel's way to name the delimiter. */
const SEP_LINE = /^"?sep=(.)"?[,;\t]*$/i;
const ROWS_FOR_HEADER = 50;
const ROWS_FOR_SPELLING = 1000;
/** Fewer rows of a file that is still being written may all be its title. */
const LONGEST_EXPECTED_TITLE = 10;

export interface CsvLayout {
  readonly table: Table;
  readonly firstRow: Place;
}

/** Null for a file with no rows at all. */
export function findLayout(input: Input, settings: CsvSettings): Promise<CsvLayout | null> {
  return decideByHead(input, (head) => {
    const { from, delimiters } = passPreamble(head, settings);
    const readings = delimiters
      .map((delimiter) => ({ delimiter, rows: sampleRows(head, from, delimiter, settings, ROWS_FOR_HEADER) }))
      .filter(({ rows }) => rows.length > 0);
    if (readings.length === 0) return head.rest === 'none' ? null : undefined;

    const unasked = settings.mayHaveHeader ? unaskedHeader(settings.fields!, readings) : undefined;
    const isHeaderless = settings.header === false && !unasked;
    const choice = unasked ?? chooseHeader(readings, settings, head.rest !== 'none');
    if (!choice) return undefined;
    const { delimiter, row } = choice;
    const firstRow = isHeaderless ? from : row.next;
    const rows = sampleRows(head, firstRow, delimiter, settings, settings.fields ? ROWS_FOR_SPELLING : ROWS_FOR_HEADER);
    if (rows.length === 0 && head.rest === 'later') return undefined;

    const names = isHeaderless || unasked?.isByPosition ? settings.fields!.map(({ name }) => name) : namesIn(row);
    const width = names.length;
    const endsInDelimiter = rows.every(({ fields }) => fields.length === width + 1 && fields[width] === '');
    const paddedWidth = Math.max(isHeaderless ? 0 : row.fields.length, endsInDelimiter ? width + 1 : width);
    const columns = withShownSpelling(placeFields(names, settings, row), rows, delimiter, settings);
    return { table: { delimiter, columns, width, paddedWidth, quotesAll: !isHeaderless && row.quotesAll }, firstRow };
  });
}

function passPreamble(head: Head, settings: CsvSettings): { from: Place; delimiters: readonly string[] } {
  const end = wholeLines(head);
  const line = new RowScanner(',', settings);
  let from = { byte: bomBytes(head.bytes, 0), lines: 0 };
  line.show(head.bytes);
  line.passLine(from.byte, end);
  const firstLine = head.bytes.toString('latin1', from.byte, line.end);
  if (/^(?:\xff\xfe|\xfe\xff|.?\0.\0)/.test(firstLine)) throw new RecordFault(NOT_UTF8, 0);
  const named = SEP_LINE.exec(firstLine)?.[1];
  while (from.lines < (settings.skipLines ?? (named ? 1 : 0)) && from.byte < end) {
    line.passLine(from.byte, end);
    from = { byte: line.next, lines: from.lines + 1 };
  }
  const delimiter = settings.delimiter ?? (isMark(named) ? named : undefined);
  return { from, delimiters: delimiter ? [delimiter] : DELIMITERS };
}

/** Undefined if more of the file is needed. */
function chooseHeader(readings: readonly Reading[], settings: CsvSettings, hasMore: boolean): Choice | undefined {
  if (settings.header === false) return firstRowOfWidth(requireFields(settings, 'with header: false').length, readings);
  if (!settings.fields) return headerByShape(readings, settings.skipLines === undefined);
  const choice = headerNaming(settings.fields, readings);
  const { row, lacks } = choice;
  if (lacks.length === 0) return choice;
  if (hasMore && readings[0].rows.length < LONGEST_EXPECTED_TITLE && lacks.length === settings.fields.length)
    return undefined;
  const unreadable = readings[0].rows.find(({ fault }) => fault === NOT_UTF8);
  if (unreadable && lacks.length === settings.fields.length) throw new RecordFault(NOT_UTF8, unreadable.start.lines);
  const hint =
    lacks.length === settings.fields.length
      ? '. If the file has no header, set the option header of csv() to false'
      : '';
  const found = row.fields.slice(0, 30).map(quoted).join(', ');
  const lacking = lacks.map(({ name }) => quoted(name)).join(', ');
  throw new RecordFault(row.fault ?? `is a header with no column ${lacking}. It has ${found}${hint}`, row.start.lines);
}

function namesIn({ fields, fault, start }: SampleRow): string[] {
  if (fault !== undefined) throw new RecordFault(fault, start.lines);
  return fields.slice(0, fields.findLastIndex(Boolean) + 1);
}

function placeFields(
  names: readonly string[],
  { fields = [], keepsOthers }: CsvSettings,
  header: SampleRow,
): PlacedField[] {
  const placed = fields.flatMap((field) => positionsOf(field.name, names, fields).map((index) => ({ field, index })));
  const taken = new Set(placed.map(({ index }) => index));
  const others = keepsOthers ? names.map((name, index) => ({ field: stringField(name), index })) : [];
  const columns = [...placed, ...others.filter(({ index }) => !taken.has(index))];

  const positions = new Map<string, number>();
  for (const { field, index } of columns) {
    const earlier = positions.get(field.name);
    if (earlier !== undefined) {
      throw new RecordFault(
        `is a header that is ambiguous: the columns ${earlier + 1} and ${index + 1} are both ${quoted(field.name)}. ` +
          `Rename one, or name all by position with the options columns, header: false and skipLines: ${header.next.lines}`,
        header.start.lines,
      );
    }
    positions.set(field.name, index);
  }
  return columns;
}
