import type { Connector } from '../connector.ts';
import type { TableDefinition } from '../definition.ts';
import type { FormatOf } from '../formats/formats.ts';
import { rowsFrom } from '../reading.ts';
import { writeRows } from '../writing.ts';
import { kafkaSettings } from './settings.ts';
import { checkWritable, topicSink } from './sink.ts';
import { topicSource } from './source.ts';

/** In an upsert topic, a message replaces the row that has its key, and one with no value deletes it. */
export function kafkaConnector(formatOf: FormatOf, isUpsert: boolean): Connector {
  return {
    asSource(table) {
      const { options, reading, value } = kafkaSettings(table, isUpsert, formatOf);
      if (
        typeof reading.startFrom === 'string' &&
        reading.startFrom.startsWith('committed') &&
        reading.groupId === undefined
      )
        options.failTable(
          "starts from a group's offsets, and has no 'properties.group.id'. Give it one, or 'scan.startup.mode' = 'earliest-offset'",
        );
      return { isBounded: reading.until !== undefined, isUpdating: isUpsert || value.format.isChangelog === true };
    },
    givesUpserts: (table) => table.primaryKey !== undefined,
    read(scan, context) {
      const settings = kafkaSettings(scan.table, isUpsert, formatOf);
      const { key, value } = settings;
      const format = { ...value.format, skipsBadRecords: value.format.skipsBadRecords || key?.format.skipsBadRecords };
      return rowsFrom(topicSource(scan, settings, isUpsert, context), scan, format, context);
    },
    asSink(table) {
      const settings = kafkaSettings(table, isUpsert, formatOf);
      checkWritable(settings);
      return { takes: isUpsert ? 'upserts' : settings.value.format.isChangelog ? 'changes' : 'inserts' };
    },
    write(rows, { table }, context) {
      const keyed = isUpsert ? table : withDefaultKey(table);
      writeRows(rows, topicSink(kafkaSettings(keyed, isUpsert, formatOf), isUpsert, context), table);
    },
  };
}

/** Messages with no key go to any partition, so a reader could get the changes of one row in the wrong order. */
function withDefaultKey(table: TableDefinition): TableDefinition {
  const { primaryKey, options } = table;
  const hasChosen =
    Object.keys(options).some((name) => name.startsWith('key.')) || options['sink.partitioner'] === 'round-robin';
  if (!primaryKey || hasChosen) return table;
  const key = { 'key.fields': primaryKey.join(';'), 'key.format': 'json', 'value.fields-include': 'ALL' };
  return { ...table, options: { ...options, ...key } };
}
