import type {
  KafkaConnectionOptions,
  KafkaEnd,
  KafkaSinkOptions,
  KafkaSourceOptions,
} from '@millrace/connectors/kafka';
import { BIGINT, BYTES, INT, type RowField, type SqlType, STRING, TIMESTAMP_LTZ_3 } from '../../types/sql-type.ts';
import { physicalColumns, type TableDefinition } from '../definition.ts';
import type { TableFormat } from '../formats/format.ts';
import type { FormatOf } from '../formats/formats.ts';
import { Options } from '../options.ts';
import { requireMetadata } from '../reading.ts';
import { connectionOf } from './connection.ts';

export const METADATA = new Map<string, SqlType>([
  ['topic', STRING],
  ['partition', INT],
  ['offset', BIGINT],
  ['timestamp', TIMESTAMP_LTZ_3],
  ['headers', { kind: 'MAP', key: STRING, value: BYTES, nullable: true }],
]);
/** Comes before the metadata of the value's format. */
export const OF_VALUE = 'value.';

/** The key or the value of a message. */
export interface Part {
  readonly format: TableFormat;
  /** With the table's names for them. */
  readonly columns: readonly RowField[];
  /** What those names start with, and the part's own do not. */
  readonly prefix: string;
}

export interface KafkaSettings {
  readonly options: Options;
  readonly connection: () => KafkaConnectionOptions;
  readonly topics: readonly string[] | RegExp;
  readonly key: Part | undefined;
  readonly value: Part;
  readonly reading: Pick<
    KafkaSourceOptions<never>,
    'startFrom' | 'until' | 'groupId' | 'commitOffsets' | 'isolation' | 'discoverEvery'
  >;
  readonly writing: Pick<
    KafkaSinkOptions<never>,
    'guarantee' | 'compression' | 'transactionTimeout' | 'transactionalIdPrefix'
  >;
}

export function kafkaSettings(table: TableDefinition, isUpsert: boolean, formatOf: FormatOf): KafkaSettings {
  const options = new Options(table);
  const pattern = options.pattern('topic-pattern');
  if (pattern && options.text('topic') !== undefined) options.fail('topic-pattern', "cannot go with 'topic'");
  const topics = pattern ?? options.list('topic') ?? options.lacks('topic');
  const connection = connectionOf(options.within('properties.'));
  const { key, value } = partsOf(options, isUpsert, formatOf);
  const [reading, writing] = [readingOf(options, topics, isUpsert), writingOf(options, key !== undefined)];
  options.refuseUnknown();
  const ofValue = Array.from(value.format.metadata ?? [], ([name, type]) => [OF_VALUE + name, type] as const);
  requireMetadata(table, new Map([...METADATA, ...ofValue]));
  return { options, connection, topics, key, value, reading, writing };
}

function partsOf(options: Options, isUpsert: boolean, formatOf: FormatOf): Pick<KafkaSettings, 'key' | 'value'> {
  const { primaryKey } = options.table;
  const all = physicalColumns(options.table);
  const names = isUpsert
    ? (primaryKey ?? options.failTable('needs a PRIMARY KEY, which is the key of its messages'))
    : options.list('key.fields');
  const prefix = options.text('key.fields-prefix') ?? '';
  const hasAll = options.oneOf('value.fields-include', ['ALL', 'EXCEPT_KEY']) !== 'EXCEPT_KEY';
  if (prefix !== '' && hasAll) options.fail('key.fields-prefix', "needs 'value.fields-include' = 'EXCEPT_KEY'");
  if (!names && options.text('key.format') !== undefined) options.lacks('key.fields');

  const keyColumns = names?.map((name) => {
    const column =
      all.find((each) => each.name === name) ??
      options.fail('key.fields', `names ${name}, which is not a physical column`);
    return name.startsWith(prefix)
      ? column
      : options.fail('key.fields-prefix', `is not what the key's column ${name} starts with`);
  });
  const partOf = (own: Options, columns: readonly RowField[], start: string): Part => {
    const format = formatOf(
      own,
      columns.map(({ name, type }) => ({ name: name.slice(start.length), type })),
      'messages',
    );
    const isPlainOnly = isUpsert || columns === keyColumns;
    return isPlainOnly && format.isChangelog
      ? own.fail('format', 'must be one of plain rows, such as json')
      : { format, columns, prefix: start };
  };
  const key = keyColumns && partOf(options.within('key.'), keyColumns, prefix);
  const isShort = !isUpsert && options.text('value.format') === undefined;
  const value = partOf(
    isShort ? options : options.within('value.'),
    all.filter(({ name }) => hasAll || !names?.includes(name)),
    '',
  );
  if (primaryKey && !isUpsert && !value.format.isChangelog)
    options.failTable(
      "has a PRIMARY KEY, which plain messages cannot keep. Use the connector 'upsert-kafka', or a format such as 'debezium-json'",
    );
  return { key, value };
}

function readingOf(options: Options, topics: KafkaSettings['topics'], isUpsert: boolean): KafkaSettings['reading'] {
  const properties = options.within('properties.');
  const start = isUpsert
    ? 'earliest-offset'
    : options.oneOf('scan.startup.mode', ['earliest-offset', 'group-offsets', ...PLACES]);
  const end = options.oneOf('scan.bounded.mode', ['unbounded', ...PLACES]) ?? 'unbounded';
  const groupId = properties.text('group.id');
  const reset = properties.oneOf('auto.offset.reset', ['earliest', 'latest', 'none']);
  const placeOf = (mode: string, own: Options): KafkaEnd =>
    mode === 'latest-offset'
      ? 'latest'
      : mode === 'timestamp'
        ? { time: own.count('timestamp-millis') ?? own.lacks('timestamp-millis') }
        : offsetsOf(own, topics);
  for (const side of ['startup', 'bounded'])
    options.ignore(`scan.${side}.timestamp-millis`, `scan.${side}.specific-offsets`);
  const committed = reset === 'latest' ? 'committed-or-latest' : 'committed';
  return {
    startFrom:
      start === 'earliest-offset'
        ? 'earliest'
        : start === 'group-offsets' || start === undefined
          ? committed
          : placeOf(start, options.within('scan.startup.')),
    until: end === 'unbounded' ? undefined : placeOf(end, options.within('scan.bounded.')),
    groupId,
    commitOffsets: properties.flag('commit.offsets.on.checkpoint', true),
    isolation: properties.oneOf('isolation.level', ['read_committed', 'read_uncommitted']),
    discoverEvery: options.duration('scan.topic-partition-discovery.interval') || undefined,
  };
}

const PLACES = ['latest-offset', 'timestamp', 'specific-offsets'] as const;

function offsetsOf(options: Options, topics: KafkaSettings['topics']): KafkaEnd {
  if (topics instanceof RegExp || topics.length !== 1) options.fail('specific-offsets', 'is only for one topic');
  const pairs = (options.list('specific-offsets') ?? options.lacks('specific-offsets')).map((pair) => {
    const [, partition, offset] =
      /^partition:(\d+),\s*offset:(\d+)$/.exec(pair) ??
      options.mustBe('specific-offsets', "like 'partition:0,offset:42;partition:1,offset:300'");
    return [Number(partition), Number(offset)] as const;
  });
  return { offsets: { [topics[0]]: Object.fromEntries(pairs) } };
}

function writingOf(options: Options, hasKey: boolean): KafkaSettings['writing'] {
  const choices = ['exactly-once', 'at-least-once', 'none'] as const;
  const asked =
    options.oneOf('sink.delivery-guarantee', choices) ?? options.oneOf('sink.semantic', choices) ?? 'exactly-once';
  const transactions = {
    transactionTimeout: options.count('properties.transaction.timeout.ms', 1),
    transactionalIdPrefix: options.text('sink.transactional-id-prefix'),
  };
  const compression = options.oneOf('properties.compression.type', ['none', 'gzip', 'snappy', 'lz4', 'zstd']);
  options.ignore('sink.buffer-flush.max-rows', 'sink.buffer-flush.interval', 'sink.transaction-naming-strategy');
  if (hasKey || options.text('sink.partitioner') !== 'round-robin')
    options.refuse(
      'sink.partitioner',
      "Messages go by their key's hash, or with no key to each partition in turn",
      'default',
    );
  return asked === 'exactly-once' ? { compression, ...transactions } : { compression, guarantee: 'at-least-once' };
}
