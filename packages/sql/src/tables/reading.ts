// What the sources of all connectors share.

import type { DataStream } from '@millrace/api';
import { type Source, UsageError } from '@millrace/core';
import { Code } from '../generate/code.ts';
import { chained, type GenerateContext } from '../generate/rows.ts';
import type { SqlContext } from '../library.ts';
import { allOf, columnsIn, conjunctsOf } from '../plan/expression.ts';
import type { Scan } from '../plan/relation.ts';
import { didYouMean, SqlError } from '../sql-error.ts';
import { canCast } from '../types/coercion.ts';
import { describeType, type RowField, type SqlType } from '../types/sql-type.ts';
import { converter } from '../values/convert.ts';
import type { Row } from '../values/row.ts';
import type { Value } from '../values/value.ts';
import type { TableDefinition } from './definition.ts';
import type { Decoded, EarlyFilter, MetadataSlot, Selection, Slot, TableFormat } from './formats/format.ts';
import { Options } from './options.ts';

export type Metadata = ReadonlyMap<string, SqlType>;

export type Wanted = Pick<Scan, 'table' | 'fields' | 'filter'>;

export function requireMetadata(table: TableDefinition, known: Metadata): void {
  for (const column of table.columns) {
    if (column.kind !== 'metadata') continue;
    const [type, keys] = [known.get(column.key), [...known.keys()]];
    const start = `The column ${column.name} of the table ${table.name} is the metadata '${column.key}', which`;
    if (!type)
      throw new SqlError(`${start} is not known.${didYouMean(column.key, keys)} It has ${keys.join(', ') || 'none'}`);
    if (!canCast(type, column.type, 'explicit')) throw new SqlError(`${start} is ${describeType(type, false)}`);
  }
}

/** The wanted metadata columns whose keys, after `prefix`, are among `known`. */
export function metadataSlots(
  { table, fields }: Wanted,
  known: Metadata | undefined,
  { settings }: SqlContext,
  prefix = '',
): MetadataSlot[] {
  return fields.flatMap(({ name, type }, position) => {
    const column = table.columns.find((each) => each.name === name);
    const key = column?.kind === 'metadata' && column.key.startsWith(prefix) ? column.key.slice(prefix.length) : '';
    const given = known?.get(key);
    return given ? [{ key, position, cast: caster(given, type, name, settings.timeZone) }] : [];
  });
}

export function caster(from: SqlType, to: SqlType, column: string, timeZone: string): (value: Value) => Value {
  const convert = converter(from, to, timeZone);
  return (value) => {
    const converted = value === null || !convert ? value : convert(value as never);
    if (converted !== undefined) return converted;
    throw new UsageError(`has a value for the column ${column} that does not fit ${describeType(to, false)}`);
  };
}

export function slotsOf(columns: readonly RowField[], fields: readonly Pick<RowField, 'name'>[]): Slot[] {
  return columns.map(({ name, type }) => {
    const position = fields.findIndex((field) => field.name === name);
    return { name, type, position: position < 0 ? undefined : position };
  });
}

/** For a format whose records hold `columns`. `prefix` comes before the keys of its metadata. */
export function selectionOf(
  scan: Wanted,
  columns: readonly RowField[],
  format: TableFormat | undefined,
  context: SqlContext,
  prefix = '',
): Selection {
  return {
    width: scan.fields.length,
    slots: slotsOf(columns, scan.fields),
    metadata: metadataSlots(scan, format?.metadata, context, prefix),
    filter: filterOn(scan, columns, context),
    timeZone: context.settings.timeZone,
  };
}

/** The part of a scan's filter that needs no other columns than these. */
export function filterOn(
  { filter, fields }: Wanted,
  columns: readonly RowField[],
  context: SqlContext,
): EarlyFilter | undefined {
  const known = new Set(
    fields.filter(({ name }) => columns.some((column) => column.name === name)).map(({ id }) => id),
  );
  const conditions = (filter ? conjunctsOf(filter) : []).filter((each) =>
    columnsIn(each).every(({ id }) => known.has(id)),
  );
  if (conditions.length === 0) return undefined;
  const condition = allOf(conditions);
  const read = new Map(columnsIn(condition).map(({ id }) => [id, `c${fields.findIndex((field) => field.id === id)}`]));
  const code = new Code(context);
  // The filter that follows meets the same fault, and reports it.
  const body = (): string => `try { return ${code.expression(condition, read)}; } catch { return true; }`;
  const names = [...read.values()];
  return {
    positions: names.map((name) => Number(name.slice(1))),
    keeps: code.compileFunction('keeps', names.join(', '), body),
  };
}

/** Does `fill` to each row of a record. */
export function fillRows(decoded: Decoded, fill: (row: Row) => void): Decoded {
  if (Array.isArray(decoded)) decoded.forEach(fill);
  else fill(decoded);
  return decoded;
}

export function rowsFrom(
  source: Source<Decoded>,
  { table, isUpdating }: Scan,
  format: Pick<TableFormat, 'skipsBadRecords' | 'isChangelog'>,
  { env }: GenerateContext,
): DataStream<Row> {
  const records = env.fromSource({ ...source, howToSkip: howToSkip(table, format) }).name(`Source: ${table.name}`);
  const parallelism = new Options(table).count('scan.parallelism', 1);
  // Changes must not be dealt out to the next step's subtasks.
  if (parallelism !== undefined && !isUpdating && source.parallel !== false) records.setParallelism(parallelism);
  if (format.skipsBadRecords) records.skipFailingRecords();
  if (!format.isChangelog) return records as DataStream<Row>;
  return chained(records, {
    name: 'Changes',
    work: { kind: 'flatMap', fn: (changes) => changes as Row[] },
    timestamps: 'keeps',
  });
}

function howToSkip({ options }: TableDefinition, { skipsBadRecords }: Pick<TableFormat, 'skipsBadRecords'>): string {
  if (skipsBadRecords === undefined) return 'Its format has no option to set such records aside.';
  const format = options.format ?? `value.${options['value.format']}`;
  return `To set such records aside, give the table the option '${format}.ignore-parse-errors' = 'true'.`;
}
