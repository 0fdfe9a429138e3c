import {
  columnOf,
  databaseLookup,
  type DatabaseRow,
  databaseSink,
  databaseSource,
  type OpenLookup,
  type Table,
  type TableSplit,
} from '@millrace/connectors/database';
import { bindName, Generator, UsageError } from '@millrace/core';
import type { RowField } from '../../types/sql-type.ts';
import { DELETE, INSERT, type Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import type { Connector, Lookup } from '../connector.ts';
import { physicalColumns } from '../definition.ts';
import { lateLookup } from '../late-lookup.ts';
import { mapSource } from '../map-source.ts';
import { rowsFrom } from '../reading.ts';
import { writeRows } from '../writing.ts';
import { boundsFilters, pushedFilters } from './filters.ts';
import { type JdbcSettings, jdbcSettings } from './settings.ts';
import { columnReader, columnWriter } from './values.ts';

/** A table of PostgreSQL or MySQL. With a primary key it is written by upserts, and otherwise appended to. */
export const JDBC: Connector = {
  asSource: (table) => (jdbcSettings(table), { isBounded: true, isUpdating: false }),
  read(scan, context) {
    const { who, connection, fetchSize, bounds, pushesFilters } = jdbcSettings(scan.table);
    const [dialect, options] = connection();
    const source = databaseSource(dialect, { ...options, fetchSize }, who, (table) => ({
      columns: scan.fields.map(({ name }) => columnOf(table, name)),
      filters: [
        ...boundsFilters(table, bounds),
        ...(pushesFilters && scan.filter ? pushedFilters(table, scan.filter) : []),
      ],
    }));
    // All splits have one table.
    let reader: ReturnType<typeof rowReader> | undefined;
    const rows = mapSource(
      source,
      ({ table }: TableSplit) => (reader ??= rowReader(table, scan.fields, context.settings.timeZone)),
    );
    return rowsFrom(rows, scan, {}, context);
  },
  asSink: (table) => ({ takes: jdbcSettings(table).sink.mode === 'upsert' ? 'upserts' : 'inserts' }),
  write(rows, { table }, { settings: { timeZone } }) {
    const { who, connection, sink } = jdbcSettings(table);
    const [dialect, options] = connection();
    const isDelete = sink.mode === 'upsert' ? (row: Row): boolean => row.op === DELETE : undefined;
    const writerOf = (target: Table): ((row: Row) => DatabaseRow) =>
      rowWriter(target, physicalColumns(table), timeZone);
    writeRows(rows, databaseSink<Row>(dialect, { ...options, ...sink, isDelete }, who, writerOf), table);
  },
  checkLookup: (table) => void jdbcSettings(table),
  openLookup: (table, key, fields, { settings }) => tableLookup(jdbcSettings(table), key, fields, settings.timeZone),
};

function rowReader(table: Table, fields: readonly RowField[], timeZone: string): (row: DatabaseRow) => Row {
  const code = new Generator();
  const members = fields.map((field, at) => {
    const column = columnOf(table, field.name);
    return `c${at}: ${code.bind(columnReader(column, field, timeZone))}(row[${bindName(code, column.name)}])`;
  });
  return code.compile(`return (row) => ({ op: ${INSERT}, ${members.join(', ')} });`);
}

function rowWriter(table: Table, fields: readonly RowField[], timeZone: string): (row: Row) => DatabaseRow {
  const code = new Generator();
  const members = fields.map((field, at) => {
    const column = columnOf(table, field.name);
    return `[${bindName(code, column.name)}]: ${code.bind(columnWriter(column, field, timeZone))}(row.c${at})`;
  });
  return code.compile(`return (row) => ({ ${members.join(', ')} });`);
}

function tableLookup(
  { options, who, connection, cache }: JdbcSettings,
  by: readonly string[],
  fields: readonly RowField[],
  timeZone: string,
): Lookup {
  const [dialect, server] = connection();
  const declared = physicalColumns(options.table);
  const columns = [...new Set([...fields.map(({ name }) => name), ...by])];
  const lookup = databaseLookup(
    dialect,
    { ...server, by: [...new Set(by)], columns, cache, key: () => null, join: () => null },
    who,
  );

  function finderOf({ table, find }: OpenLookup): Lookup['find'] {
    const writers = [...new Set(by)].map((name) => {
      const write = columnWriter(
        columnOf(table, name),
        declared.find((column) => column.name === name)!,
        timeZone,
      );
      return (key: readonly Value[]) => write(key[by.indexOf(name)]);
    });
    const readRow = rowReader(table, fields, timeZone);
    function valuesOf(found: DatabaseRow): Value[] {
      try {
        return Object.values(readRow(found)).slice(1) as Value[];
      } catch (error) {
        throw error instanceof UsageError ? new Error(`A row of ${table.quoted} ${error.message}`) : error;
      }
    }
    return (key) => {
      const rows = find(writers.length === 1 ? writers[0](key) : writers.map((write) => write(key)));
      return rows instanceof Promise ? rows.then((found) => found.map(valuesOf)) : rows.map(valuesOf);
    };
  }

  return lateLookup(async (context) => finderOf(await lookup.open(context)));
}
