// Values as Flink's JSON format writes them.

import { Generator } from '@millrace/core';
import { INT, isText, type RowField, type SqlType } from '../types/sql-type.ts';
import { momentWriter, timeOfDayText } from './iso-text.ts';
import type { Row } from './row.ts';
import { dateText, decimalText, doubleText, shortestFloat } from './text.ts';
import type { Exact, Value } from './value.ts';

export interface JsonOptions {
  /** With `T` between date and time, in place of a space. */
  readonly isoTimestamps?: boolean;
  /** 100.00 as it is, in place of 1E+2. */
  readonly plainDecimals?: boolean;
  /** Leaves out the fields of a row that are NULL. */
  readonly omitsNulls?: boolean;
  /** What becomes of an entry of a map whose key is NULL. By default it is an error. */
  readonly nullKeys?: 'drop' | { readonly literal: string };
}

// eslint-disable-next-line no-control-regex
const NEEDS_ESCAPE = /["\\\x00-\x1f\ud800-\udfff]/;

export function jsonOf(type: SqlType, options: JsonOptions = {}): (value: Value) => string {
  const write = writerOf(type, options) as (value: Value) => string;
  return (value) => (value === null ? 'null' : write(value));
}

/** Gives an object with the fields' names. A field's `position` is its place in the row, if that is another. */
export function rowToJson(
  fields: readonly (RowField & { readonly position?: number })[],
  options: JsonOptions = {},
): (row: Row) => string {
  return objectWriter(fields, (i) => `from.c${fields[i].position ?? i}`, options);
}

export function quoteJson(text: string): string {
  return NEEDS_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`;
}

function objectWriter<From>(
  fields: readonly RowField[],
  valueAt: (position: number) => string,
  options: JsonOptions,
): (from: From) => string {
  const code = new Generator();
  const members = fields.map(({ name, type }, i) => {
    const written = `${code.bind(writerOf(type, options))}(v)`;
    const label = code.bind(`${options.omitsNulls || i > 0 ? ',' : '{'}${quoteJson(name)}:`);
    return options.omitsNulls
      ? `((v = ${valueAt(i)}) === null ? '' : ${label} + ${written})`
      : `${label} + ((v = ${valueAt(i)}) === null ? 'null' : ${written})`;
  });
  const all = members.join(' + ');
  const text = fields.length === 0 ? `'{'` : options.omitsNulls ? `'{' + (${all}).slice(1)` : all;
  return code.compile(`return (from) => { let v; return ${text} + '}'; };`);
}

function writerOf(type: SqlType, options: JsonOptions): (value: never) => string {
  switch (type.kind) {
    case 'CHAR':
    case 'VARCHAR':
    case 'SYMBOL':
      return quoteJson;
    case 'FLOAT':
    case 'DOUBLE': {
      const text = type.kind === 'FLOAT' ? (float: number) => doubleText(shortestFloat(float)) : doubleText;
      return (number: number) => (Number.isFinite(number) ? text(number) : `"${number}"`);
    }
    case 'DECIMAL':
      return (unscaled: Exact) => (options.plainDecimals ? decimalText : shortDecimalText)(unscaled, type.scale);
    case 'BINARY':
    case 'VARBINARY':
      return (bytes: string) => `"${btoa(bytes)}"`;
    case 'DATE':
      return (days: number) => `"${dateText(days)}"`;
    case 'TIME':
      return (milliseconds: number) => `"${timeOfDayText(milliseconds)}"`;
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ': {
      const write = momentWriter(type.precision, options.isoTimestamps ? 'T' : ' ');
      const end = type.kind === 'TIMESTAMP' ? '"' : 'Z"';
      return (ticks: Exact) => `"${write(ticks)}${end}`;
    }
    case 'ARRAY': {
      const element = jsonOf(type.element, options);
      return (elements: readonly Value[]) => `[${elements.map(element).join(',')}]`;
    }
    case 'MULTISET':
      return mapWriter(type.element, INT, options);
    case 'MAP':
      return mapWriter(type.key, type.value, options);
    case 'ROW':
      return objectWriter(type.fields, (i) => `from[${i}]`, options);
    default:
      return String;
  }
}

/** A key that is not text, which Flink refuses, is written as the text of its JSON. */
function mapWriter(keyType: SqlType, valueType: SqlType, options: JsonOptions): (entries: Value[][]) => string {
  const [keyJson, valueJson] = [jsonOf(keyType, options), jsonOf(valueType, options)];
  const { nullKeys } = options;
  function nameOf(key: Value): string {
    if (key === null && typeof nullKeys === 'object') return quoteJson(nullKeys.literal);
    if (key === null) {
      throw new TypeError("JSON has no NULL keys. Set the table's 'json.map-null-key.mode' to 'DROP' or 'LITERAL'");
    }
    const json = keyJson(key);
    return isText(keyType) || json.startsWith('"') ? json : quoteJson(json);
  }
  return (entries) => {
    const kept = nullKeys === 'drop' ? entries.filter(([key]) => key !== null) : entries;
    return `{${kept.map(([key, value]) => `${nameOf(key)}:${valueJson(value)}`).join(',')}}`;
  };
}

/** As Java prints a BigDecimal that has lost the zeros at its end: 100.00 is 1E+2. */
function shortDecimalText(unscaled: Exact, scale: number): string {
  if (unscaled === 0) return '0';
  const [sign, all] = unscaled < 0 ? ['-', String(-unscaled)] : ['', String(unscaled)];
  let length = all.length;
  while (all.charCodeAt(length - 1) === 0x30) length--;
  const exponent = all.length - 1 - scale;
  if (exponent >= length || exponent < -6) {
    const mantissa = length === 1 ? all[0] : `${all[0]}.${all.slice(1, length)}`;
    return `${sign}${mantissa}E${exponent > 0 ? '+' : ''}${exponent}`;
  }
  if (exponent < 0) return `${sign}0.${'0'.repeat(-exponent - 1)}${all.slice(0, length)}`;
  const whole = all.slice(0, exponent + 1);
  return exponent + 1 === length ? sign + whole : `${sign}${whole}.${all.slice(exponent + 1, length)}`;
}
