import type { LookupCacheOptions } from '@millrace/connectors';
import type { RedisOptions } from '@millrace/connectors/redis';
import { type RowField, STRING, TIMESTAMP_LTZ_3 } from '../../types/sql-type.ts';
import { physicalColumns, type TableDefinition } from '../definition.ts';
import type { TableFormat } from '../formats/format.ts';
import type { FormatOf } from '../formats/formats.ts';
import { cacheOf } from '../lookup-cache.ts';
import { Options, revealed } from '../options.ts';
import { requireMetadata } from '../reading.ts';

export const STREAM_METADATA = new Map([
  ['stream', STRING],
  ['id', STRING],
  ['timestamp', TIMESTAMP_LTZ_3],
]);

interface Common {
  readonly options: Options;
  readonly server: () => RedisOptions;
  readonly guarantee: 'exactly-once' | 'at-least-once';
  /** Those that a value or an entry holds. Without a format, each is a field of a hash or an entry. */
  readonly columns: readonly RowField[];
  readonly format: TableFormat | undefined;
}

/** A row for each key. */
export interface KeySettings extends Common {
  readonly kind: 'keys';
  readonly key: readonly RowField[];
  readonly prefix: string;
  readonly ttl: number | undefined;
  readonly cache: LookupCacheOptions | undefined;
}

export interface StreamSettings extends Common {
  readonly kind: 'stream';
  readonly streams: readonly string[];
  readonly field: string | undefined;
  readonly startFrom: 'earliest' | 'latest' | Date;
  readonly isBounded: boolean;
  readonly maxLength: number | undefined;
}

export function redisSettings(table: TableDefinition, formatOf: FormatOf): KeySettings | StreamSettings {
  const options = new Options(table);
  const url = options.required('url');
  const [username, password, ca] = [
    options.text('username'),
    options.text('password'),
    options.text('ssl.certificates'),
  ];
  const [cluster, master, timeout] = [
    options.flag('cluster'),
    options.text('sentinel.master'),
    options.duration('timeout'),
  ];
  const server = (): RedisOptions => ({
    ...{ url: revealed(url).split(';'), username, password: revealed(password), cluster, timeout },
    ...(master !== undefined && { sentinel: { master } }),
    ...(ca !== undefined && { tls: { ca } }),
  });
  const streams = options.list('stream');
  const all = physicalColumns(table);
  const key = streams
    ? []
    : (table.primaryKey ?? options.failTable("needs a PRIMARY KEY, of which keys are made, or a 'stream'"));
  const hasValuesOnly = !streams && options.oneOf('value.fields-include', ['ALL', 'EXCEPT_KEY']) === 'EXCEPT_KEY';
  const columns = all.filter(({ name }) => !hasValuesOnly || !key.includes(name));
  const format = options.text('format') === undefined ? undefined : formatOf(options, columns, 'messages');
  if (format?.isChangelog && !streams) options.fail('format', 'must be one of plain rows, such as json');
  // In a cluster, no script reaches all keys.
  const guarantee =
    options.oneOf('sink.delivery-guarantee', ['exactly-once', 'at-least-once']) ??
    (cluster && !streams ? 'at-least-once' : 'exactly-once');
  const common = { options, server, guarantee, columns, format };
  const settings = streams
    ? streamSettings(common, streams)
    : keySettings(
        common,
        key.map((name) => all.find((column) => column.name === name)!),
      );
  options.refuseUnknown();
  requireMetadata(table, streams ? new Map([...STREAM_METADATA, ...(format?.metadata ?? [])]) : new Map());
  return settings;
}

function keySettings(common: Common, key: readonly RowField[]): KeySettings {
  const { options } = common;
  const prefix = options.text('key-prefix') ?? `${options.table.name}:`;
  return {
    ...common,
    kind: 'keys',
    key,
    prefix,
    ttl: options.duration('sink.ttl') || undefined,
    cache: cacheOf(options.within('lookup.')),
  };
}

function streamSettings(common: Common, streams: readonly string[]): StreamSettings {
  const { options, format } = common;
  const start = options.oneOf('scan.startup.mode', ['earliest-offset', 'latest-offset', 'timestamp']);
  const time = options.count('scan.startup.timestamp-millis');
  return {
    ...{ ...common, kind: 'stream', streams, field: format && options.text('field') },
    startFrom:
      start === 'timestamp'
        ? new Date(time ?? options.lacks('scan.startup.timestamp-millis'))
        : start === 'latest-offset'
          ? 'latest'
          : 'earliest',
    isBounded: options.oneOf('scan.bounded.mode', ['unbounded', 'latest-offset']) === 'latest-offset',
    maxLength: options.count('sink.max-length', 1),
  };
}
