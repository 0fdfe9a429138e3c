import { requireOneOf, requireOptions } from '@millrace/core';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Format } from './format.ts';
import { toFieldType, type JsonColumns, type JsonValueOf, type OwnType } from './json/json-columns.ts';
import { JsonDecoder, type JsonReading } from './json/json-decoder.ts';
import { jsonFiles } from './json/json-files.ts';
import { JSON_LAYOUTS, type JsonLayout } from './json/json-layout.ts';
import { jsonLender } from './json/json-lender.ts';
import { jsonWriter } from './json/json-writer.ts';
import { withLender } from './lent-bytes.ts';
import { withSchemaAsOption } from './schema.ts';
import { SPELLING_OPTIONS, toSpelling, type SpellingOptions } from './values/spelling.ts';

export interface JsonOptions extends SpellingOptions {
  /** The fields to read, with their types. Others are passed over. */
  readonly columns?: JsonColumns;
  /** Any Standard Schema validator. It checks what is read, after the columns, and its output is the record. */
  readonly schema?: StandardSchemaV1;
  /** How a file holds its records. By default, reading finds out and writing gives lines. */
  readonly layout?: JsonLayout;
}

/** A JSON value for each record. Its columns or its schema give the records their type. */
export function json<T>(schema: StandardSchemaV1<unknown, T>): Format<T>;
export function json<T>(options: JsonOptions & { readonly schema: StandardSchemaV1<unknown, T> }): Format<T>;
export function json<const C extends JsonColumns>(
  options: JsonOptions & { readonly columns: C },
): Format<JsonValueOf<C>>;
export function json<T = unknown>(options?: JsonOptions): Format<T>;
export function json(given: JsonOptions | StandardSchemaV1 = {}): Format<unknown> {
  const options = withSchemaAsOption(given, 'json()');
  requireOptions(options, ['columns', 'schema', 'layout', ...SPELLING_OPTIONS], 'json()');
  const { columns, schema, layout } = options;
  if (layout !== undefined) requireOneOf(layout, JSON_LAYOUTS, 'The layout of json()');
  const spelling = toSpelling(options, 'json()');
  const reading = { type: columns === undefined ? undefined : toFieldType(columns), schema, spelling };
  const encode = jsonWriter();
  return jsonFormat(reading, withLender(encode, jsonLender(encode)) as typeof encode, layout);
}

/** For records in forms of the caller's own. Reading gives no record where `type` makes `LEFT_OUT`. */
export function ownJson<T>(type: OwnType | undefined, stringify: (record: T) => string): Format<T> {
  return jsonFormat({ type, schema: undefined, spelling: {} }, stringify, undefined);
}

function jsonFormat<T>(reading: JsonReading, encode: (record: T) => string, layout: JsonLayout | undefined): Format<T> {
  const decoder = new JsonDecoder<T>(reading);
  return {
    name: 'JSON',
    files: jsonFiles(reading, encode, layout),
    messages: {
      mediaType: 'application/json',
      decode: (bytes, start, end) => decoder.value(bytes, start, end),
      encode,
    },
  };
}
