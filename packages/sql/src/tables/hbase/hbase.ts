import { changeSink, openRowLookup, scanSource, type StoredRow, Table } from '@millrace/connectors/hbase';
import type { Field } from '../../plan/expression.ts';
import { TIMESTAMP_LTZ_3 } from '../../types/sql-type.ts';
import { INSERT, type Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import type { Connector, Lookup } from '../connector.ts';
import { writableColumns } from '../definition.ts';
import { lateLookup } from '../late-lookup.ts';
import { caster, rowsFrom } from '../reading.ts';
import { writeRows } from '../writing.ts';
import { keyRange } from './key-range.ts';
import { changeMaker, readersOf } from './layout.ts';
import { type HBaseSettings, hbaseSettings } from './settings.ts';

export const HBASE: Connector = {
  asSource: (table) => (hbaseSettings(table), { isBounded: true, isUpdating: false }),
  read(scan, context) {
    const settings = hbaseSettings(scan.table);
    const members = readersFor(settings, scan.fields).map((read, at) => ({ name: `c${at}` as const, read }));
    const source = scanSource(settings.target(), keyRange(scan, settings.layout), (stored) => {
      const row: Row = { op: INSERT };
      for (const { name, read } of members) row[name] = read(stored);
      return row;
    });
    return rowsFrom(source, scan, {}, context);
  },

  asSink(table) {
    const { options, layout } = hbaseSettings(table);
    if (!layout.key) options.failTable('needs a column for the row key to be written');
    return { takes: table.primaryKey ? 'upserts' : 'inserts' };
  },
  write(rows, { table }, context) {
    const { options, layout, target, skipsNulls } = hbaseSettings(table);
    const changeOf = changeMaker(layout, options, skipsNulls);
    const columns = writableColumns(table);
    const at = columns.findIndex(({ kind }) => kind === 'metadata');
    if (at < 0) return writeRows(rows, changeSink(target(), changeOf), table);
    const toTime = caster(columns[at].type, TIMESTAMP_LTZ_3, columns[at].name, context.settings.timeZone);
    const timeOf = (row: Row): number =>
      Number(toTime(row[`c${at}`]) ?? options.failTable(`has NULL for its cells' timestamp, ${columns[at].name}`));
    const sink = changeSink<Row>(target(), (row) => ({ ...changeOf(row), timestamp: timeOf(row) }));
    writeRows(rows, sink, table);
  },

  checkLookup(table, given) {
    const { options, layout } = hbaseSettings(table);
    if (given.length !== 1 || given[0] !== layout.key?.name)
      options.failTable(`is looked up by its row key alone, not by ${given.join(', ')}`);
  },
  openLookup: (table, _, fields) => lookupIn(hbaseSettings(table), fields),
};

function readersFor({ options, layout }: HBaseSettings, fields: readonly Field[]): ReturnType<typeof readersOf> {
  const unreadable = options.table.columns.find(
    ({ kind, name }) => kind === 'metadata' && fields.some((field) => field.name === name),
  );
  if (unreadable) options.failTable(`can only write its metadata column ${unreadable.name}, not read it`);
  return readersOf(layout, fields);
}

function lookupIn(settings: HBaseSettings, fields: readonly Field[]): Lookup {
  const { layout, target, cache } = settings;
  const readers = readersFor(settings, fields);
  const decode = (row: StoredRow): Value[][] => [readers.map((read) => read(row))];
  return lateLookup(async ({ signal, metrics }) => {
    const lookUp = await openRowLookup(new Table(target(), { signal }), decode, cache, metrics);
    return ([value]) => {
      const found = lookUp(layout.key!.encoding.write(value));
      return found instanceof Promise ? found.then((rows) => rows ?? []) : (found ?? []);
    };
  });
}
