import {
  type CsvSettings,
  quoted,
  readIsoTime,
  requireWidth,
  type RowReader,
  type RowScanner,
  type Table,
  USUALLY_MISSING,
  ValueFault,
} from '@millrace/connectors/formats';
import { Generator } from '@millrace/core';
import { isComposite, partTypesOf } from '../../types/coercion.ts';
import { isText, type SqlType } from '../../types/sql-type.ts';
import type { Value } from '../../values/value.ts';
import type { Selection } from './format.ts';
import { quickValue } from './quick-values.ts';
import { selectedRowCode, type WantedSlot, wantedSlots } from './selection.ts';
import { misfitOf, misread, NOT_NULL, type Reading, type ReadText, textReader } from './text-values.ts';

export interface CsvValues {
  readonly nullLiteral: string | undefined;
  readonly elementDelimiter: string;
  /** Whether a value that cannot be read, or that a short row lacks, is NULL. */
  readonly ignoresErrors: boolean;
  readonly isExact: boolean;
}

/** It reads the columns that the filter needs, and the others only if the row is kept. */
export function csvRowReader(
  table: Table,
  selection: Selection,
  settings: CsvSettings,
  values: CsvValues,
): RowReader<unknown> {
  const code = new Generator();
  const { nullLiteral, ignoresErrors, isExact } = values;

  function valueOf(slot: WantedSlot): string {
    const { index, shown } = table.columns.find(({ field }) => field.name === slot.name)!;
    const spelling = { ...settings.spelling, ...shown };
    const read = cellReader(slot, { spelling, timeZone: selection.timeZone, isExact }, values, table.quotesAll);
    const range = `starts[${index}], ends[${index}]`;
    const mark = (spelling.decimalMark ?? '.').charCodeAt(0);
    const isSure = spelling.isPointUnsure && !spelling.decimalMark ? ' && text.scale !== 3' : '';
    const tokens = {
      number: `(held = text.number(${range}, ${mark})) === held && text.numberEnd === ends[${index}]${isSure}`,
      scale: 'text.scale',
      time: (needsZone: boolean) => `(held = ${code.bind(readIsoTime)}(text.bytes, ${range}, ${needsZone})) === held`,
    };
    const isNoNull = `ends[${index}] - starts[${index}] !== ${nullLiteral === undefined ? -1 : Buffer.byteLength(nullLiteral)}`;
    const quick = isText(slot.type) ? ['true', `row.string(${index})`] : quickValue(slot.type, tokens, code);
    // The literal may look like a value, as -999 does.
    const isPlain = [ignoresErrors && `${index} < row.count`, nullLiteral !== undefined && isNoNull, quick?.[0]];
    const general = `${code.bind(read)}(row, ${index})`;
    return quick ? `(${isPlain.filter(Boolean).join(' && ')} ? ${quick[1]} : ${general})` : general;
  }

  const isFirst = ({ position }: WantedSlot): boolean => selection.filter?.positions.includes(position) === true;
  const first = wantedSlots(selection).filter(isFirst);
  return code.compile(`return function readRow(row) {
    if (row.count ${ignoresErrors ? '>' : '!=='} ${table.width}) ${code.bind(requireWidth)}(row, ${code.bind(table)});
    const { text, starts, ends } = row;
    let held;
    ${first.map((slot) => `const c${slot.position} = ${valueOf(slot)};`).join('\n')}
    return ${selectedRowCode(selection, code, (slot) => (isFirst(slot) ? `c${slot.position}` : valueOf(slot)))};
  }`);
}

function cellReader(
  { name, type }: WantedSlot,
  reading: Reading,
  values: CsvValues,
  quotesAll: boolean,
): (row: RowScanner, index: number) => Value {
  const read = readerOf(type, reading, values);
  return (row, index) => {
    const text = index < row.count ? row.string(index) : undefined;
    const isQuotedText = text !== undefined && (isText(type) || isComposite(type)) && !quotesAll && row.isQuoted(index);
    const given = text === undefined || (!isQuotedText && isMissing(text, type, values)) ? null : read(text);
    const value = given === null && !type.nullable ? NOT_NULL : given;
    if (!(value instanceof ValueFault)) return value;
    if (values.ignoresErrors && type.nullable) return null;
    throw misread(value, text ? quoted(text) : 'nothing', name, reading);
  };
}

function isMissing(text: string, type: SqlType, { nullLiteral }: CsvValues): boolean {
  if (text === nullLiteral) return true;
  const trimmed = text.trim();
  return (
    !isText(type) && (trimmed === '' || (!isComposite(type) && (trimmed === '\\N' || USUALLY_MISSING.test(trimmed))))
  );
}

function readerOf(type: SqlType, reading: Reading, values: CsvValues): ReadText {
  if (!isComposite(type)) return textReader(type, reading);
  const types = partTypesOf(type);
  const readers = types.map((part): ReadText => {
    const read = textReader(part, reading);
    return (text) => (!isMissing(text, part, values) ? read(text) : part.nullable ? null : NOT_NULL);
  });
  return (text) => {
    const texts = text === '' && type.kind === 'ARRAY' ? [] : text.split(values.elementDelimiter);
    if (type.kind === 'ROW' && texts.length !== types.length) return text === '' ? null : misfitOf(type);
    const parts = texts.map((part, i) => (readers[i] ?? readers[0])(part));
    return parts.find((part) => part instanceof ValueFault) ?? (parts as Value[]);
  };
}
