// Generates the function that makes a record of a scanned row. Plain numbers and times are read from the bytes; any
// other field goes through its text.

import { Decimal, Generator, UsageError } from '@millrace/core';
import { MAX_GENERATED_FIELDS, objectCode, templateOf } from '../object-code.ts';
import { validate } from '../schema.ts';
import { readIsoTime } from '../values/iso-time.ts';
import { readValue } from '../values/read-value.ts';
import { quoted, ValueFault, type Spelling } from '../values/spelling.ts';
import type { Field } from './csv-fields.ts';
import type { CsvSettings } from './csv-options.ts';
import type { RowScanner } from './row-scanner.ts';

/** As databases export a null. It counts in strings too, and lets a row of nothing but nulls differ from a blank one. */
export const NULL_MARK = '\\N';
/** Not in strings, where NA may be Namibia. */
export const USUALLY_MISSING = /^(?:na|n\/a|#n\/a|null|none)$/i;

/** How the rows of one file, or all messages, become records. It is plain data. */
export interface Table {
  readonly delimiter: string;
  readonly columns: readonly PlacedField[];
  /** How many fields a row has, and how many with the empty ones that the file puts after them. */
  readonly width: number;
  readonly paddedWidth: number;
  readonly quotesAll: boolean;
}

export interface PlacedField {
  readonly field: Field;
  readonly index: number;
  /** What the start of the file shows, where the options do not say. */
  readonly shown?: Pick<Spelling, 'decimalMark' | 'isPointUnsure' | 'dateOrder'>;
}

/** Throws a `UsageError` that goes on from "The record". */
export type RowReader<T> = (row: RowScanner) => T;

export function generateRowReader<T>(table: Table, settings: CsvSettings): RowReader<T> {
  if (settings.readerOf) return settings.readerOf(table) as RowReader<T>;
  const generator = new Generator();
  const bind = (value: unknown): string => generator.bind(value);
  const { width, quotesAll } = table;

  function valueOf({ field, index, shown }: PlacedField): string {
    if (field.kind === 'string' && !field.isOptional) return `row.string(${index})`;
    const spelling = { ...settings.spelling, ...shown };
    const general = `${bind(fieldReader(field, spelling, quotesAll, settings.missing))}(row, ${index})`;
    // The user's marks of a missing value may look like numbers, as -999 does.
    if (settings.missing) return general;
    const range = `starts[${index}], ends[${index}]`;
    const isNumber = `(held = text.number(${range}, ${(spelling.decimalMark ?? '.').charCodeAt(0)})) === held && text.numberEnd === ends[${index}]`;
    const isSure = spelling.isPointUnsure && !spelling.decimalMark ? `${isNumber} && text.scale !== 3` : isNumber;
    const isTime = (needsZone: boolean): string =>
      `(held = ${bind(readIsoTime)}(text.bytes, ${range}, ${needsZone})) === held`;
    const fitsDigits = field.digits
      ? `text.scale === ${field.digits.scale} && Math.abs(held) < ${bind(10 ** (field.digits.precision - field.digits.scale))}`
      : 'true';
    const quick = {
      string: `ends[${index}] - starts[${index}] > ${NULL_MARK.length} ? row.string(${index})`,
      number: `${isSure} ? held`,
      integer: `${isNumber} && text.scale === 0 ? held + 0`,
      bigint: `${isNumber} && text.scale === 0 ? BigInt(held)`,
      decimal: `${isSure} && ${fitsDigits} ? new ${bind(Decimal)}(BigInt(Math.round(held * 10 ** text.scale)), text.scale)`,
      boolean: `(held = text.boolean(${range})) !== undefined ? held`,
      date: `ends[${index}] - starts[${index}] === 10 && ${isTime(false)} ? new Date(held)`,
      timestamp: `${isTime(spelling.fromLocal !== undefined)} ? new Date(held)`,
    };
    return `${quick[field.kind]} : ${general}`;
  }

  const names = table.columns.map(({ field }) => field.name);
  const record =
    names.length > MAX_GENERATED_FIELDS
      ? `${bind(wideReader(table, settings))}(row)`
      : objectCode(generator, names, table.columns.map(valueOf));
  return generator.compile(`return function readRow(row) {
    if (row.count !== ${width}) ${bind(requireWidth)}(row, ${bind(table)});
    const { text, starts, ends } = row;
    let held;
    return ${settings.schema ? `${bind(validate)}(${bind(settings.schema)}, ${record})` : record};
  }`);
}

export function requireWidth(row: RowScanner, { width, paddedWidth, delimiter }: Table): void {
  if (row.count > width && row.count <= paddedWidth && row.isBlankFrom(width, true)) return;
  const cause = row.count > width ? `. A value that holds a ${quoted(delimiter)} must be in quotes` : '';
  throw new UsageError(
    `has ${row.count} ${row.count === 1 ? 'field' : 'fields'}, and there are ${width} columns${cause}`,
  );
}

function wideReader({ columns, quotesAll }: Table, { spelling, missing }: CsvSettings): RowReader<unknown> {
  const template = templateOf(columns.map(({ field }) => field.name));
  const readers = columns.map(({ field, shown }) => fieldReader(field, { ...spelling, ...shown }, quotesAll, missing));
  return (row) => {
    const record = { ...template };
    columns.forEach(({ field, index }, at) => (record[field.name] = readers[at](row, index)));
    return record;
  };
}

function fieldReader(
  field: Field,
  spelling: Spelling,
  quotesAll: boolean,
  missing: readonly string[] | undefined,
): (row: RowScanner, index: number) => unknown {
  const isString = field.kind === 'string';
  if (isString && !field.isOptional) return (row, index) => row.string(index);
  const isMissing = (text: string): boolean =>
    text === '' || text === NULL_MARK || (missing ? missing.includes(text) : !isString && USUALLY_MISSING.test(text));
  const needsValue = new ValueFault(
    `which needs a value. If it may be missing, make it optional, as in '${field.kind}?'`,
  );

  return (row, index) => {
    const text = row.string(index);
    let value: unknown;
    if (isString ? (quotesAll || !row.isQuoted(index)) && isMissing(text) : isMissing(text.trim())) {
      value = field.isOptional ? (field.isMissingUndefined ? undefined : null) : needsValue;
    } else value = readValue(text, field, spelling);
    if (value instanceof ValueFault)
      throw value.toError(text === '' ? 'nothing' : quoted(text), `the column "${field.name}"`);
    return value;
  };
}
