import type { CapturedTable } from '../../change-capture/captured-table.ts';
import type { Column, DatabaseRow } from '../../database/table.ts';
import { typeOf } from '../describe.ts';
import { readingOf } from './column-readers.ts';
import type { EventReader } from './event-reader.ts';
import type { MappedColumn } from './table-map.ts';

export interface RowLayout {
  readonly width: number;
  readRow(reader: EventReader): DatabaseRow;
}

/** `known` are the catalog's columns. MariaDB also logs hidden ones of its own. */
export function layoutOf(
  mapped: readonly MappedColumn[],
  known: readonly Column[],
  charsets: ReadonlyMap<number, string>,
  captured: CapturedTable,
): RowLayout {
  if (mapped[0].name === undefined)
    throw captured.cannotGoOn(
      "was changed while binlog_row_metadata was not 'FULL', so the binlog does not name its columns",
    );
  const columns = mapped.map((column) => {
    const { name = '', collation = 0 } = column;
    const described = known.find((each) => each.name === name);
    const reading = readingOf(column, charsets.get(collation) ?? 'binary', described?.baseType);
    if (!reading) throw captured.cannotGoOn(unreadable(name));
    return { name, declared: reading[0], type: typeOf(reading[0]), read: reading[1], isKnown: described !== undefined };
  });
  const wanted = captured.select(columns.filter(({ isKnown }) => isKnown));
  const fields = columns.map((column) => ({ ...column, isWanted: wanted.includes(column) }));
  const nulls = Object.fromEntries(wanted.map(({ name }) => [name, null]));
  return {
    width: fields.length,
    readRow(reader) {
      const row: DatabaseRow = { ...nulls };
      const [{ bytes }, flags] = [reader, reader.skip((fields.length + 7) >> 3)];
      for (let at = 0; at < fields.length; at++) {
        if (bytes[flags + (at >> 3)] & (1 << (at & 7))) continue;
        const { name, read, isWanted } = fields[at];
        const value = read(reader);
        if (isWanted) row[name] = value;
      }
      return row;
    },
  };
}

/** Goes on from "The table". */
export function unreadable(column: string): string {
  return `has a type or a character set in its column ${column} that cannot be read from the binlog`;
}
