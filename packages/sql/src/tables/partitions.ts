// A partition's value is in the name of a folder, as in day=2026-01-15, and not in the files.

import { dirname } from 'node:path';
import { NO_VALUE, quoted, type Replacing, ValueFault } from '@millrace/connectors/formats';
import { UsageError } from '@millrace/core';
import type { Sink } from '../plan/relation.ts';
import type { RowField } from '../types/sql-type.ts';
import { INSERT, type Row } from '../values/row.ts';
import type { Value } from '../values/value.ts';
import { type TableDefinition, writableColumns } from './definition.ts';
import { misread, textReader, textWriter } from './formats/text-values.ts';

export function partitionReader({ name, type }: RowField, nullName: string, timeZone: string): (file: string) => Value {
  const read = textReader(type, { spelling: { decimalMark: '.' }, timeZone });
  return (file) => {
    const text = partitionText(file, name);
    if (text === undefined)
      throw new UsageError(`${file} lies in no folder ${name}=…, and its table is partitioned by ${name}`);
    const value = text === nullName || text === NO_VALUE ? null : read(text);
    if (value instanceof ValueFault)
      throw new UsageError(`The path ${file} ${misread(value, quoted(text), name).message}`);
    return value;
  };
}

export function partitionText(file: string, name: string): string | undefined {
  const folders = dirname(file)
    .split(/[/\\]/)
    .map((folder) => folder.split(/=(.*)/s).map(unescaped));
  return folders.findLast(([key, value]) => key === name && value !== undefined)?.[1];
}

export function partitionsFor(table: TableDefinition, nullName: string): Replacing<Row>['partitionBy'] {
  const columns = writableColumns(table);
  return table.partitionedBy.map((name) => {
    const position = columns.findIndex((column) => column.name === name);
    const [member, write] = [`c${position}` as const, textWriter(columns[position].type)];
    // As in Flink, an empty text goes where NULL does.
    return { name, value: (row: Row) => (row[member] === null ? '' : write(row[member])) || nullName };
  });
}

/** A row with just the values of its partition, if they are all given. */
export function sampleOf(table: TableDefinition, given: NonNullable<Sink['partition']>): Row | undefined {
  if (given.length < table.partitionedBy.length) return undefined;
  const names = writableColumns(table).map(({ name }) => name);
  return {
    op: INSERT,
    ...Object.fromEntries(given.map(({ name, value }) => [`c${names.indexOf(name)}`, value.value])),
  };
}

function unescaped(text: string): string {
  return text.replace(/%([0-7][\dA-F])/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}
