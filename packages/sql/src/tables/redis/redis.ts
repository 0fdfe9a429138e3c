import { redisStreamEntries, type RedisStreamEntry, redisStreamSink } from '@millrace/connectors/redis';
import type { Sink, Source } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Scan } from '../../plan/relation.ts';
import type { Row } from '../../values/row.ts';
import type { Connector } from '../connector.ts';
import { physicalColumns, type TableDefinition, writableColumns } from '../definition.ts';
import type { Decoded } from '../formats/format.ts';
import type { FormatOf } from '../formats/formats.ts';
import { mapSource } from '../map-source.ts';
import { fillRows, metadataSlots, rowsFrom, selectionOf, slotsOf } from '../reading.ts';
import { mapSink, writeRows } from '../writing.ts';
import { fieldsReader, fieldsWriter } from './fields.ts';
import { keyLookup, keySink } from './keys.ts';
import { type KeySettings, redisSettings, STREAM_METADATA, type StreamSettings } from './settings.ts';

/** A table is a stream, or has a key in Redis for each row. */
export function redisConnector(formatOf: FormatOf): Connector {
  function asStream(table: TableDefinition): StreamSettings {
    const settings = redisSettings(table, formatOf);
    return settings.kind === 'stream'
      ? settings
      : settings.options.failTable(
          'has keys, which can be written, or looked up with JOIN … FOR SYSTEM_TIME AS OF a processing time, but not scanned',
        );
  }

  function asKeys(table: TableDefinition): KeySettings {
    const settings = redisSettings(table, formatOf);
    return settings.kind === 'keys'
      ? settings
      : settings.options.failTable('is a stream, in which nothing can be looked up');
  }

  return {
    asSource(table) {
      const { isBounded, format } = asStream(table);
      return { isBounded, isUpdating: format?.isChangelog === true };
    },
    givesUpserts: (table) => table.primaryKey !== undefined,
    read(scan, context) {
      const settings = asStream(scan.table);
      return rowsFrom(streamSource(scan, settings, context), scan, settings.format ?? {}, context);
    },
    asSink(table) {
      const settings = redisSettings(table, formatOf);
      const { options, format } = settings;
      if (writableColumns(table).length > physicalColumns(table).length)
        options.failTable('cannot write its metadata columns. Declare them VIRTUAL');
      if (settings.kind === 'keys' && table.options.format === 'avro-confluent')
        options.fail('format', 'can be avro-confluent only in a stream or a lookup');
      if (settings.kind === 'stream' && settings.streams.length !== 1)
        options.fail('stream', 'must name one stream to write to');
      return { takes: settings.kind === 'keys' ? 'upserts' : format?.isChangelog ? 'changes' : 'inserts' };
    },
    write(rows, { table }) {
      const settings = redisSettings(table, formatOf);
      writeRows(rows, settings.kind === 'keys' ? keySink(settings) : streamSink(settings), table);
    },
    checkLookup(table, given) {
      const { options, key } = asKeys(table);
      const missing = key.find(({ name }) => !given.includes(name));
      if (missing)
        options.failTable(`is looked up by its whole primary key, and the join has no equality for ${missing.name}`);
    },
    openLookup: (table, given, fields, context) => keyLookup(asKeys(table), given, fields, context),
  };
}

function streamSource(scan: Scan, settings: StreamSettings, context: SqlContext): Source<Decoded> {
  const { server, streams, field, startFrom, isBounded, columns, format } = settings;
  // Entries are counted, so none can be left out early.
  const selection = selectionOf({ ...scan, filter: undefined }, columns, format, context);
  const decode = format ? (value: unknown) => value as Decoded : fieldsReader(selection);
  const metadata = metadataSlots(scan, STREAM_METADATA, context);
  const toRows = (entry: RedisStreamEntry<unknown>): Decoded =>
    fillRows(decode(entry.value as never), (row) => {
      for (const { key, position, cast } of metadata)
        row[`c${position}`] = cast(entry[key as 'stream' | 'id' | 'timestamp']);
    });
  const until = isBounded ? 'latest' : undefined;
  return mapSource(
    redisStreamEntries<unknown>({ ...server(), streams, field, startFrom, until, format: format?.reader(selection) }),
    () => toRows,
  );
}

function streamSink({
  server,
  streams: [stream],
  field,
  guarantee,
  maxLength,
  columns,
  format,
}: StreamSettings): Sink<Row> {
  const options = { ...server(), stream, guarantee, maxLength };
  const slots = slotsOf(columns, columns);
  if (format) return redisStreamSink({ ...options, field, format: format.writer(slots) });
  const [entries, fieldsOf] = [redisStreamSink<object>(options), fieldsWriter(slots)];
  return mapSink(entries, () => (row) => Object.fromEntries(fieldsOf(row)));
}
