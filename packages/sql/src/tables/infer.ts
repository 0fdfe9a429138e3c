// The table behind SELECT * FROM 'events.csv'.

import { dirname, relative, sep } from 'node:path';
import { fileSource, type Format, text } from '@millrace/connectors';
import {
  csvFiles,
  type FileFormat,
  type Input,
  isPlainObject,
  ownJson,
  showParsed,
} from '@millrace/connectors/formats';
import { UsageError } from '@millrace/core';
import { resolvePath } from '@millrace/files';
import { SqlError } from '../sql-error.ts';
import { commonType } from '../types/coercion.ts';
import { type RowField, STRING } from '../types/sql-type.ts';
import type { TableDefinition } from './definition.ts';
import { Seen } from './infer/kinds.ts';
import { recordsOf, splitsOf } from './whole-table.ts';

const SAMPLED_FILES = 8;
const SAMPLED_ROWS = 20_000;
const NAMED_AS = /\.(csv|tsv|json|jsonl|ndjson|parquet|avro)(?:\.gz)?$/i;
const YEAR = /^(?:19|20)\d\d$/;

interface Inferred {
  readonly columns: readonly RowField[];
  readonly options: TableDefinition['options'];
}

/** The types hold the first rows of the first files. A later value that they do not hold exactly fails the job. */
export async function inferTable(given: string): Promise<TableDefinition> {
  if (given === '') throw new SqlError("'' is no path. Name a file, a folder or a glob.");
  const path = resolvePath(given);
  const splits = (await splitsOf(fileSource({ path, format: text() }))) as { file: string }[];
  const files = splits.map(({ file }) => file);
  const kinds = new Set(
    files.map((file) =>
      NAMED_AS.exec(file)?.[1]
        .toLowerCase()
        .replace(/jsonl|ndjson/, 'json'),
    ),
  );
  const [kind] = kinds;
  if (files.length === 0) throw new SqlError(`${given} holds no file to take the columns from.`);
  if (kinds.size > 1)
    throw new SqlError(`${given} has files of several formats. Choose one with a glob, such as '*.csv'.`);
  if (!kind)
    throw new SqlError(
      `The name of ${files[0]} does not show its format: csv, tsv, json, jsonl, parquet or avro. Declare it with CREATE TABLE.`,
    );

  const { columns, options } = await inferFrom(files.slice(0, SAMPLED_FILES), kind);
  if (columns.length === 0) throw new SqlError(`${given} has no row to take the columns from.`);
  const partitionedBy = partitionsOf(path, files).filter((name) => !columns.some((column) => column.name === name));
  const all = [...columns, ...partitionedBy.map((name) => ({ name, type: STRING }))];
  return {
    name: given,
    columns: all.map(({ name, type }) => ({ kind: 'physical', name, type })),
    partitionedBy,
    options: { connector: 'filesystem', path, ...options },
  };
}

async function inferFrom(files: readonly string[], kind: string): Promise<Inferred> {
  if (kind === 'parquet') return fromSchemas(files, kind, (await import('./infer/parquet.ts')).parquetColumns);
  if (kind === 'avro') return fromSchemas(files, kind, (await import('./infer/avro.ts')).avroColumns);
  return kind === 'json' ? fromJson(files) : fromCsv(files, kind === 'tsv' ? '\t' : undefined);
}

async function fromSchemas(
  files: readonly string[],
  format: string,
  columnsOf: (input: Input) => Promise<readonly RowField[]>,
): Promise<Inferred> {
  const types = new Map<string, RowField['type']>();
  await sample(files, describing(columnsOf), (columns) => {
    for (const { name, type } of columns)
      types.set(name, commonType([types.get(name) ?? type, type]) ?? types.get(name) ?? type);
  });
  return { columns: Array.from(types, ([name, type]) => ({ name, type })), options: { format } };
}

async function fromJson(files: readonly string[]): Promise<Inferred> {
  const seen = new Seen();
  function convert(parsed: unknown): unknown {
    if (isPlainObject(parsed)) return parsed;
    throw new UsageError(`has ${showParsed(parsed)} where a table needs an object`);
  }
  await sample(files, ownJson({ kind: 'own', convert }, String), (record) => seen.addJson(record));
  return { columns: seen.fields(), options: { format: 'json', 'json.exact': 'true' } };
}

async function fromCsv(files: readonly string[], delimiter: string | undefined): Promise<Inferred> {
  const seen = new Seen();
  const rows = csvFiles({
    ...{ fields: undefined, keepsOthers: true, spelling: {}, delimiter },
    readerOf(table) {
      const columns = table.columns.flatMap(({ field, index }) =>
        field.name === '' ? [] : { index, values: seen.member(field.name) },
      );
      return (row) => {
        for (const { index, values } of columns)
          if (index < row.count) values.addText(row.string(index), table.delimiter !== ',');
      };
    },
  });
  await sample(files, { name: 'CSV', files: rows }, () => {});
  const columns = seen.fields();
  if (areNamedByValues(columns))
    throw new SqlError(
      `The first row of ${files[0]} holds values, not the names of columns. Add a header, or declare the columns with CREATE TABLE.`,
    );
  const options = { 'csv.header': 'true', 'csv.trim-spaces': 'true', 'csv.null-literal': '', 'csv.exact': 'true' };
  return {
    columns,
    options: { format: 'csv', ...options, ...(delimiter && { 'csv.field-delimiter': delimiter }) },
  };
}

/** Such a row would be lost as a header. Years are the numbers that do head columns. */
function areNamedByValues(columns: readonly RowField[]): boolean {
  const typed = columns.filter(({ type }) => type !== STRING);
  const names = new Seen();
  for (const { name } of typed) names.member(name).addText(name, true);
  return (
    typed.some(({ name }) => !YEAR.test(name)) &&
    names.fields().every(({ type }, i) => type !== STRING && commonType([type, typed[i].type]) !== undefined)
  );
}

async function sample<T>(files: readonly string[], format: Format<T>, add: (record: T) => void): Promise<void> {
  for (const path of files) {
    let count = 0;
    for await (const records of recordsOf(fileSource({ path, format }))) {
      for (const record of records) add(record);
      if ((count += records.length) >= SAMPLED_ROWS / files.length) break;
    }
  }
}

/** A format whose one record is what `describe` says of the file. */
function describing<T>(describe: (input: Input) => Promise<T>): Format<T> {
  const files: Partial<FileFormat<T>> = {
    async *read(input) {
      yield { records: [await describe(input)], next: null };
    },
  };
  return { name: 'described', files: files as FileFormat<T> };
}

/** The names in folders such as day=2026-01-15, below the path, that every file has. */
function partitionsOf(path: string, files: readonly string[]): string[] {
  const [first, ...others] = files.map((file) =>
    relative(path, dirname(file))
      .split(sep)
      .flatMap((folder) => /^([^=]+)=/.exec(folder)?.[1] ?? []),
  );
  return first.filter((name) => others.every((names) => names.includes(name)));
}
