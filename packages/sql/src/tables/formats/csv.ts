import type { Format } from '@millrace/connectors';
import {
  cellWriter,
  type Column,
  csvFiles,
  csvMessages,
  type CsvSettings,
  lineEncoder,
} from '@millrace/connectors/formats';
import { Generator } from '@millrace/core';
import { isComposite, partTypesOf } from '../../types/coercion.ts';
import { isKind, isNumeric, isText, isTimestamp, type RowField, type SqlType } from '../../types/sql-type.ts';
import type { Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import type { Options } from '../options.ts';
import { type CsvValues, csvRowReader } from './csv-rows.ts';
import type { Slot, TableFormat } from './format.ts';
import { requireTypes } from './selection.ts';
import { textWriter } from './text-values.ts';

export function csvFormat(options: Options, columns: readonly RowField[]): TableFormat {
  requireTypes(options, columns, (type, depth) =>
    isKind(type, 'MAP', 'MULTISET') ? 'has no maps' : depth > 0 && isComposite(type) && 'nests only one level deep',
  );
  const settings = csvSettings(options, columns);
  const values: CsvValues = {
    nullLiteral: options.text('null-literal'),
    elementDelimiter: options.text('array-element-delimiter') || ';',
    ignoresErrors: options.flag('ignore-parse-errors'),
    isExact: options.flag('exact'),
  };
  const plainDecimals = !options.flag('write-bigdecimal-in-scientific-notation', true);
  return {
    skipsBadRecords: values.ignoresErrors,
    reader: (selection) =>
      csvWith({ ...settings, readerOf: (table) => csvRowReader(table, selection, settings, values) }),
    writer(slots) {
      const lineOf = (own: CsvSettings): ((row: Row) => string) => lineWriter(slots, own, values, plainDecimals);
      const { files, messages } = csvWith(settings);
      const { delimiter = ',', header } = settings;
      const { string } = cellWriter(settings);
      const [stringify, names] = [lineOf(settings), slots.map(({ name }) => string(name)).join(delimiter)];
      const encoder: NonNullable<typeof files>['encoder'] = (output) => {
        if (header) output(`${names}\n`);
        return lineEncoder(output, stringify);
      };
      const encode = lineOf({ ...settings, guardFormulas: settings.guardFormulas ?? false });
      return { name: 'CSV', files: { ...files!, encoder }, messages: { ...messages!, encode } };
    },
  };
}

function csvWith(settings: CsvSettings): Format<Row> {
  return { name: 'CSV', files: csvFiles(settings), messages: csvMessages(settings) };
}

function csvSettings(options: Options, columns: readonly RowField[]): CsvSettings {
  options.refuse('escape-character', 'A quote inside quotes must be doubled');
  const header = options.oneOf('header', ['true', 'false']);
  const guardFormulas = options.oneOf('guard-formulas', ['true', 'false']);
  const quote = character(options, 'quote-character');
  return {
    fields: columns.map(({ name, type }): Column => ({ name, kind: kindOf(type), isOptional: true })),
    keepsOthers: false,
    header: header === 'true',
    mayHaveHeader: header === undefined,
    delimiter: character(options, 'field-delimiter'),
    quote: options.flag('disable-quote-character') ? false : quote,
    trim: options.flag('trim-spaces'),
    skipLines: options.count('skip-lines'),
    hasComments: options.flag('allow-comments'),
    guardFormulas: guardFormulas === undefined ? undefined : guardFormulas === 'true',
    missing: options.text('null-literal') ? [options.required('null-literal')] : undefined,
    spelling: {
      decimalMark: options.oneOf('decimal-mark', ['.', ',']),
      dateOrder: options.oneOf('date-order', ['day-first', 'month-first']),
    },
  };
}

/** As far as it matters for finding out how a file spells its values. */
function kindOf(type: SqlType): Column['kind'] {
  return isNumeric(type) ? 'number' : isTimestamp(type) || type.kind === 'DATE' ? 'timestamp' : 'string';
}

function character(options: Options, key: string): string | undefined {
  const unescaped = (_: string, hex?: string): string => (hex ? String.fromCharCode(parseInt(hex, 16)) : '\t');
  const text = options.text(key)?.replace(/^\\(?:t|u([\da-f]{4}))$/i, unescaped);
  const isValid = text === undefined || (text.length === 1 && text < '\x80' && !/[\d\r\n]/.test(text));
  return isValid ? text : options.mustBe(key, "one ASCII character, such as ';' or '\\t'");
}

function lineWriter(
  slots: readonly Slot[],
  settings: CsvSettings,
  { nullLiteral = '', elementDelimiter }: CsvValues,
  plainDecimals: boolean,
): (row: Row) => string {
  const { delimiter = ',', quote = '"' } = settings;
  const { string, number } = cellWriter(settings);

  function partWriter(type: SqlType): (value: Value) => string {
    const write = textWriter(type, plainDecimals);
    return (value) => {
      const text = value === null ? nullLiteral : write(value);
      if (!text.includes(elementDelimiter)) return text;
      throw new TypeError(
        `An element of an ARRAY or a ROW holds '${elementDelimiter}'. Set 'csv.array-element-delimiter' to another`,
      );
    };
  }

  function writerOf(type: SqlType): (value: never) => string {
    if (isText(type)) return string;
    const [write, parts] = [textWriter(type, plainDecimals), partTypesOf(type).map(partWriter)];
    if (isNumeric(type)) return (value) => number(write(value));
    if (!isComposite(type)) return (value) => string(write(value));
    return (values: Value[]) => string(values.map((value, i) => (parts[i] ?? parts[0])(value)).join(elementDelimiter));
  }

  const code = new Generator();
  const cells = slots.map(
    ({ type, position }) =>
      `(row.c${position} === null ? ${code.bind(nullLiteral)} : ${code.bind(writerOf(type))}(row.c${position}))`,
  );
  // A row of nothing but delimiters would be passed over as blank.
  return code.compile(`return function writeRow(row) {
    const line = ${cells.join(` + ${code.bind(delimiter)} + `)};
    return line.length < ${slots.length} ? ${code.bind(quote ? quote + quote : '')} + line : line;
  }`);
}
