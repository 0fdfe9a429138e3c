import { Decimal, toJsonLine } from '@millrace/core';
import { SPACE } from '../byte-text.ts';
import { DAY_MS, writeIsoTime } from '../values/iso-time.ts';
import type { Field } from './csv-fields.ts';
import type { CsvSettings } from './csv-options.ts';
import { isFormula } from './formulas.ts';
import { NULL_MARK } from './row-reader.ts';
import { isPointUnsureWith } from './shown-spelling.ts';

/** Any delimiter, since a spreadsheet may take another for the file's, and find a formula after it. */
const NEED_QUOTES = ',;\t|\r\n';
const LIKE_THOUSANDS = /^-?[1-9]\d{0,2}\.\d{3}$/;
const BOM = 0xfeff;

/** Each gives a field as it is written, with its quotes. */
export interface CellWriter {
  readonly string: (text: string) => string;
  readonly number: (text: string) => string;
  readonly any: (value: unknown, field: Field) => string;
  /** Whether a number is written as `String` gives it. */
  readonly hasPlainNumbers: boolean;
}

export function cellWriter({
  delimiter = ',',
  quote = '"',
  guardFormulas = true,
  missing = [],
  spelling,
}: CsvSettings): CellWriter {
  const isSpecial = new Uint8Array(128);
  for (const char of quote ? NEED_QUOTES + delimiter + quote : `\r\n${delimiter}`) isSpecial[char.charCodeAt(0)] = 1;
  const isPointUnsure = isPointUnsureWith(delimiter) && spelling.decimalMark === undefined;

  function holdsSpecial(text: string): boolean {
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      if (unit < 128 && isSpecial[unit] === 1) return true;
    }
    return false;
  }

  function inQuotes(text: string): string {
    if (quote) return quote + (text.includes(quote) ? text.replaceAll(quote, quote + quote) : text) + quote;
    if (!holdsSpecial(text)) return text;
    throw new Error(
      `csv() cannot write ${JSON.stringify(text)} with quote: false, since it holds a delimiter or a line break`,
    );
  }

  function string(text: string): string {
    if (text === '') return inQuotes(text);
    const first = text.charCodeAt(0);
    // A letter or a digit starts no formula.
    const isAlphanumeric = (first >= 0x41 && first < 0x80) || (first >= 0x30 && first <= 0x39);
    if (!isAlphanumeric && guardFormulas && isFormula(text)) return inQuotes(`'${text}`);
    const isPadded = first === SPACE || first === BOM || text.charCodeAt(text.length - 1) === SPACE;
    const looksMissing = text === NULL_MARK || (missing.length > 0 && missing.includes(text));
    return isPadded || looksMissing || holdsSpecial(text) ? inQuotes(text) : text;
  }

  function number(text: string): string {
    if (spelling.decimalMark === ',')
      return delimiter === ',' && text.includes('.') ? inQuotes(text.replace('.', ',')) : text.replace('.', ',');
    // With a fourth digit, nobody takes the point for one between thousands.
    return isPointUnsure && LIKE_THOUSANDS.test(text) ? `${text}0` : text;
  }

  function date(time: number, { name, kind }: Field): string {
    if (Number.isNaN(time)) throw new Error(`csv() cannot write the invalid date in the column "${name}"`);
    if (kind !== 'date') return writeIsoTime(time);
    if (time % DAY_MS === 0) return writeIsoTime(time).slice(0, -'T00:00:00.000Z'.length);
    throw new Error(
      `The column "${name}" is a date, and ${writeIsoTime(time)} is not a midnight in UTC. Give it the type 'timestamp'`,
    );
  }

  function any(value: unknown, field: Field): string {
    if (typeof value === 'string') return string(value);
    if (value === null || value === undefined) {
      if (field.isOptional) return '';
      throw new Error(
        `The record has no value for the column "${field.name}". If it may be missing, make it optional, as in '${field.kind}?'`,
      );
    }
    if (typeof value === 'boolean' || typeof value === 'bigint') return String(value);
    if (typeof value === 'number' || value instanceof Decimal) return number(value.toString());
    if (value instanceof Date) return date(value.getTime(), field);
    const json = toJsonLine(value);
    return string(json.startsWith('"') ? (JSON.parse(json) as string) : json);
  }

  return { string, number, any, hasPlainNumbers: spelling.decimalMark !== ',' && !isPointUnsure };
}
