import { inspect } from 'node:util';
import { requireOptions, UsageError } from '@millrace/core';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { parseColumns, type Columns } from '../columns.ts';
import { SPELLING_OPTIONS, toSpelling, type Spelling, type SpellingOptions } from '../values/spelling.ts';
import { fieldsOfSchema, type Field } from './csv-fields.ts';
import type { RowReader, Table } from './row-reader.ts';

export interface CsvOptions extends SpellingOptions {
  /** The columns to read or write, with their types. A file's other columns are passed over. */
  readonly columns?: Columns;
  /** Any Standard Schema validator. It checks each row, and its output is the record. */
  readonly schema?: StandardSchemaV1;
  /** `false` if files have none. Columns then go by position, as they do in messages. */
  readonly header?: boolean;
  /** By default, reading a file finds out among `,` `;` `|` and tab, and all else uses a comma. */
  readonly delimiter?: string;
  /** `false` if quotes are text like any other. By default `"`. */
  readonly quote?: string | false;
  /** `false` keeps the spaces around values that have no quotes. */
  readonly trim?: boolean;
  /** How many lines come before the header, or before the rows if there is none. */
  readonly skipLines?: number;
  /** What stands for a missing value besides an empty field. By default NA, NULL and the like, but not in strings. */
  readonly missing?: readonly string[];
  /** Whether text that a spreadsheet would run as a formula has a `'` before it. By default in files, not in messages. */
  readonly guardFormulas?: boolean;
  /** Whether written files start with a byte order mark, without which Excel misreads what is not ASCII. */
  readonly bom?: boolean;
}

export interface CsvSettings extends Omit<CsvOptions, 'columns' | keyof SpellingOptions> {
  /** From the columns or the schema. Undefined if the header alone says what there is. */
  readonly fields: readonly Field[] | undefined;
  /** Whether the columns that `fields` does not name are read too, as strings. */
  readonly keepsOthers: boolean;
  readonly spelling: Spelling;
  /** With `header: false`: whether a row that names the columns is a header all the same. */
  readonly mayHaveHeader?: boolean;
  /** Whether lines that start with `#` are passed over. */
  readonly hasComments?: boolean;
  /** For records in forms of the caller's own, as SQL's are. A reader may give `LEFT_OUT`. */
  readonly readerOf?: (table: Table) => RowReader<unknown>;
}

type Check = readonly [isValid: (value: unknown) => boolean, expected: string];

const FLAG: Check = [(value) => typeof value === 'boolean', 'true or false'];
const CHECKS: Partial<Record<keyof CsvOptions, Check>> = {
  header: FLAG,
  delimiter: [isMark, "one ASCII character that no number or date holds, such as ';' or '\\t'"],
  quote: [(value) => value === false || value === '"' || value === "'", `'"', "'" or false`],
  trim: FLAG,
  skipLines: [(value) => Number.isSafeInteger(value) && (value as number) >= 0, 'a whole number of lines'],
  missing: [(value) => Array.isArray(value) && value.every((item) => typeof item === 'string'), "a list such as ['-']"],
  guardFormulas: FLAG,
  bom: FLAG,
};

export function toSettings(options: CsvOptions): CsvSettings {
  requireOptions(options, ['columns', 'schema', ...Object.keys(CHECKS), ...SPELLING_OPTIONS], 'csv()');
  for (const [name, [isValid, expected]] of Object.entries(CHECKS)) {
    const value = options[name as keyof CsvOptions];
    if (value !== undefined && !isValid(value)) {
      throw new UsageError(`The option ${name} of csv() must be ${expected}, not ${inspect(value)}`);
    }
  }
  const { columns, schema } = options;
  const fields = columns === undefined ? schema && fieldsOfSchema(schema) : parseColumns(columns, 'csv()');
  return { ...options, fields, keepsOthers: columns === undefined, spelling: toSpelling(options, 'csv()') };
}

/** For where no header names the columns. `where` is as in "in messages". */
export function requireFields({ fields }: CsvSettings, where: string): readonly Field[] {
  if (fields) return fields;
  throw new UsageError(
    `CSV has no header ${where}, so csv() needs the columns in their order, as in csv({ columns: { id: 'integer', name: 'string' } })`,
  );
}

export function isMark(value: unknown): boolean {
  return typeof value === 'string' && value.length === 1 && value < '\x80' && !/[\w\r\n"'.:+\\-]/.test(value);
}
