import { inspect } from 'node:util';
import {
  type Duration,
  requireOneOf,
  requireOptions,
  type Size,
  toBytes,
  toMilliseconds,
  UsageError,
} from '@millrace/core';
import type { Format } from '../../formats/format.ts';
import {
  CONNECTION_OPTIONS,
  type ConnectionSettings,
  type KafkaConnectionOptions,
  requireTopicName,
  toConnectionSettings,
} from '../client/options.ts';
import { type KafkaEnd, type KafkaStart, requireBound } from './bounds.ts';

const ISOLATION_LEVELS = ['read_uncommitted', 'read_committed'] as const;

export interface KafkaReadOptions<T> extends KafkaConnectionOptions {
  /** A name, a list of names, or a pattern, which also takes in topics that are made later. */
  readonly topics: string | readonly string[] | RegExp;
  /** Of the values. */
  readonly format: Format<T>;
  /** For a job that has no checkpoint to go on from. `'earliest'` by default. */
  readonly startFrom?: KafkaStart;
  /** Makes the source bounded. The record at this place is not read. */
  readonly until?: KafkaEnd;
  /** The consumer group that offsets are committed to. By default, one of this job's own. */
  readonly groupId?: string;
  /** Whether offsets are committed after each checkpoint, for monitoring. True by default. */
  readonly commitOffsets?: boolean;
  /** `'read_committed'` by default, which leaves out the records of aborted and open transactions. */
  readonly isolation?: (typeof ISOLATION_LEVELS)[number];
  /** How often new partitions and topics are looked for. 10 s by default. */
  readonly discoverEvery?: Duration;
  /** Of key, value and headers together, after decompression. 16 MiB by default. */
  readonly maxRecordSize?: Size;
}

const READ_OPTIONS = [
  'topics',
  'format',
  'startFrom',
  'until',
  'groupId',
  'commitOffsets',
  'isolation',
  'discoverEvery',
  'maxRecordSize',
] as const satisfies readonly (keyof KafkaReadOptions<unknown>)[];

/** Checked options. */
export interface ReadSettings {
  readonly connection: ConnectionSettings;
  readonly topics: readonly string[] | RegExp;
  readonly startFrom: KafkaStart;
  readonly until: KafkaEnd | undefined;
  readonly groupId: string | undefined;
  readonly commitOffsets: boolean;
  /** As the protocol has it. */
  readonly isolationLevel: number;
  readonly discoverEvery: number;
  readonly maxRecordSize: number;
}

export function toReadSettings(options: KafkaReadOptions<unknown>, more: readonly string[], who: string): ReadSettings {
  requireOptions(options, [...CONNECTION_OPTIONS, ...READ_OPTIONS, ...more], who);
  const { startFrom = 'earliest', until, groupId, commitOffsets = true, isolation = 'read_committed' } = options;
  const discoverEvery = toMilliseconds(options.discoverEvery ?? '10s', `The discoverEvery of ${who}`);
  if (discoverEvery === 0) throw new UsageError(`The discoverEvery of ${who} must be more than 0`);
  if (groupId !== undefined && (typeof groupId !== 'string' || groupId === ''))
    throw new UsageError(`The groupId of ${who} must be a name, not ${inspect(groupId)}`);
  if ((startFrom === 'committed' || startFrom === 'committed-or-latest') && groupId === undefined)
    throw new UsageError(`${who} needs a groupId to start from 'committed': the group whose offsets those are`);
  if (typeof commitOffsets !== 'boolean')
    throw new UsageError(`The commitOffsets of ${who} must be true or false, not ${inspect(commitOffsets)}`);
  return {
    connection: toConnectionSettings(options, who),
    topics: toTopics(options.topics, who),
    startFrom: requireBound(
      startFrom,
      ['earliest', 'latest', 'committed', 'committed-or-latest'],
      `The startFrom of ${who}`,
    ),
    until: until === undefined ? undefined : requireBound(until, ['latest'], `The until of ${who}`),
    groupId,
    commitOffsets,
    isolationLevel: ISOLATION_LEVELS.indexOf(requireOneOf(isolation, ISOLATION_LEVELS, `The isolation of ${who}`)),
    discoverEvery,
    maxRecordSize: toBytes(options.maxRecordSize ?? '16MiB', `The maxRecordSize of ${who}`),
  };
}

function toTopics(topics: KafkaReadOptions<unknown>['topics'], who: string): ReadSettings['topics'] {
  if (topics instanceof RegExp) return topics;
  const names = [...new Set([topics].flat())];
  if (names.length === 0) throw new UsageError(`${who} needs at least one topic`);
  for (const name of names) requireTopicName(name, who);
  return names.sort();
}
