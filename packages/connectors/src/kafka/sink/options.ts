import { inspect } from 'node:util';
import zlib from 'node:zlib';
import {
  type Duration,
  LONGEST_TIMER_MS,
  requireFunction,
  requireOneOf,
  requireOptions,
  type Size,
  type Timestamp,
  toBytes,
  toMilliseconds,
  UsageError,
} from '@millrace/core';
import type { Format, MessageFormat } from '../../formats/format.ts';
import { messagesOf } from '../../formats/messages.ts';
import {
  CONNECTION_OPTIONS,
  type ConnectionSettings,
  type KafkaConnectionOptions,
  requireTopicName,
  toConnectionSettings,
} from '../client/options.ts';

const WHO = 'kafkaSink()';
const GUARANTEES = ['exactly-once', 'at-least-once'] as const;
const COMPRESSIONS = ['none', 'gzip', 'snappy', 'lz4', 'zstd'] as const;
const CLOCKS = ['auto', 'event-time', 'now'] as const;
const FUNCTIONS = ['key', 'value', 'headers', 'partition'] as const;
const TRANSACTION_OPTIONS = ['transactionTimeout', 'transactionalIdPrefix', 'checkTransactions'] as const;
const OTHERS = [
  'topic',
  'format',
  'keyFormat',
  'timestamp',
  'guarantee',
  'compression',
  'maxRecordSize',
  'discoverEvery',
  'acceptLossBefore',
];
const ZONED_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;

export type Compression = (typeof COMPRESSIONS)[number];

type HeaderValue = string | Uint8Array | null | undefined;
/** A list gives a name several values, as `kafkaMessages` does. */
export type OutgoingHeaders =
  Readonly<Record<string, HeaderValue | readonly HeaderValue[]>> | Iterable<readonly [string, HeaderValue]>;

export interface KafkaSinkOptions<T, Value = T, Key = unknown> extends KafkaConnectionOptions {
  readonly topic: string | ((record: T) => string);
  /** For the values. */
  readonly format: Format<Value>;
  /** What to write in place of the whole record. Null is a tombstone. */
  readonly value?: (record: T) => Value | null;
  /** Null or undefined for none. */
  readonly key?: (record: T) => Key | null | undefined;
  /** Without one, a string is written as UTF-8, bytes as they are, and anything else as JSON. */
  readonly keyFormat?: Format<Key>;
  readonly headers?: (record: T) => OutgoingHeaders | undefined;
  /** In place of the one that the key's hash gives. */
  readonly partition?: (record: T) => number;
  /** `auto`, the default, is the event time where the topic would keep such a record, and else the time of writing. */
  readonly timestamp?: (typeof CLOCKS)[number] | ((record: T) => number | Date | Timestamp);
  /** `exactly-once` by default. */
  readonly guarantee?: (typeof GUARANTEES)[number];
  /** `none` by default. */
  readonly compression?: Compression;
  /** The topic's `max.message.bytes` by default. */
  readonly maxRecordSize?: Size;
  /** How often to look for new partitions and changed topic settings. 10 s by default. */
  readonly discoverEvery?: Duration;
  /** How long output may stay uncommitted, also while the job is down. 15 min by default. */
  readonly transactionTimeout?: Duration;
  /** What transactional ids start with, for ACLs. `millrace` by default. */
  readonly transactionalIdPrefix?: string;
  /** Whether to ask each partition if a transaction has ended there, which takes the Read permission. True by default. */
  readonly checkTransactions?: boolean;
  /** Goes on without output that was written before this time, and that Kafka has since aborted. */
  readonly acceptLossBefore?: string;
}

/** Checked options. Times are in milliseconds. */
export interface SinkSettings<T = unknown> extends Pick<
  KafkaSinkOptions<T, unknown>,
  'topic' | (typeof FUNCTIONS)[number]
> {
  readonly connection: ConnectionSettings;
  readonly format: MessageFormat<unknown>;
  readonly keyFormat: MessageFormat<unknown> | undefined;
  readonly timestamp: NonNullable<KafkaSinkOptions<T>['timestamp']>;
  readonly isExactlyOnce: boolean;
  readonly compression: Compression;
  readonly maxRecordSize: number | undefined;
  readonly discoverEvery: number;
  readonly transactionTimeout: number;
  readonly transactionalIdPrefix: string;
  readonly checkTransactions: boolean;
  readonly acceptLossBefore: number;
}

export function toSinkSettings(options: KafkaSinkOptions<unknown, unknown>): SinkSettings {
  requireOptions(options, [...CONNECTION_OPTIONS, ...FUNCTIONS, ...TRANSACTION_OPTIONS, ...OTHERS], WHO);
  const { topic, key, value, headers, partition, keyFormat, maxRecordSize } = options;
  const { guarantee = 'exactly-once', timestamp = 'auto', discoverEvery = '10s' } = options;
  const connection = toConnectionSettings(options, WHO);
  if (typeof topic !== 'function') requireTopicName(topic, WHO);
  for (const name of FUNCTIONS) if (options[name] !== undefined) requireFunction(options[name], the(name));
  if (keyFormat !== undefined && !key)
    throw new UsageError(`${WHO} has a keyFormat but no key: add key: (record) => …`);
  const isExactlyOnce = requireOneOf(guarantee, GUARANTEES, the('guarantee')) === 'exactly-once';
  const idle = TRANSACTION_OPTIONS.find((name) => !isExactlyOnce && options[name] !== undefined);
  if (idle) throw new UsageError(`${the(idle)} is for exactly-once: at-least-once uses no transactions`);
  return {
    ...{ connection, topic, key, value, headers, partition, isExactlyOnce },
    format: messagesOf(options.format, the('format')),
    keyFormat: keyFormat === undefined ? undefined : messagesOf(keyFormat, the('keyFormat')),
    timestamp: typeof timestamp === 'function' ? timestamp : requireOneOf(timestamp, CLOCKS, the('timestamp')),
    compression: toCompression(options.compression),
    maxRecordSize: maxRecordSize === undefined ? undefined : toBytes(maxRecordSize, the('maxRecordSize')),
    discoverEvery: toMilliseconds(discoverEvery, the('discoverEvery')),
    transactionTimeout: toTransactionTimeout(options.transactionTimeout),
    transactionalIdPrefix: toPrefix(options.transactionalIdPrefix),
    checkTransactions: toCheck(options.checkTransactions),
    acceptLossBefore: toLossLimit(options.acceptLossBefore),
  };
}

function the(option: string): string {
  return `The ${option} of ${WHO}`;
}

function toCompression(compression: Compression = 'none'): Compression {
  if (compression === 'zstd' && !('zstdCompressSync' in zlib))
    throw new UsageError(`${WHO} needs Node 22.15 or later to write zstd. Here it can write lz4, snappy and gzip`);
  return requireOneOf(compression, COMPRESSIONS, the('compression'));
}

function toTransactionTimeout(timeout: Duration = '15m'): number {
  const milliseconds = toMilliseconds(timeout, the('transactionTimeout'));
  if (milliseconds >= 1000 && milliseconds <= LONGEST_TIMER_MS) return milliseconds;
  throw new UsageError(`${the('transactionTimeout')} must be from 1s to 24d, not ${inspect(timeout)}`);
}

function toPrefix(prefix: unknown = 'millrace'): string {
  if (typeof prefix === 'string' && prefix.length > 0 && prefix.length <= 200) return prefix;
  throw new UsageError(`${the('transactionalIdPrefix')} must have 1 to 200 characters, not ${inspect(prefix)}`);
}

function toCheck(isOn: unknown = true): boolean {
  if (typeof isOn === 'boolean') return isOn;
  throw new UsageError(`${the('checkTransactions')} must be true or false, not ${inspect(isOn)}`);
}

function toLossLimit(time: unknown): number {
  if (time === undefined) return -Infinity;
  const limit = typeof time === 'string' && ZONED_TIME.test(time) ? Date.parse(time) : NaN;
  if (!Number.isNaN(limit)) return limit;
  throw new UsageError(
    `${the('acceptLossBefore')} must be a time such as '2025-03-01T12:00:00Z', not ${inspect(time)}`,
  );
}
