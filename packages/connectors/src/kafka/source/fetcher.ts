import type { ReadContext } from '@millrace/core';
import { BufferPool } from '../client/buffer-pool.ts';
import { KafkaClient } from '../client/client.ts';
import { nameOfCode, PassingError } from '../client/errors.ts';
import { UnknownTopicError } from '../client/metadata.ts';
import { describeAddress } from '../client/options.ts';
import { BrokerPolls, type PollHost } from './broker-polls.ts';
import { reportLag } from './lag.ts';
import { explainOutOfRange, requireNotTruncated, requireSameTopic, topicIsGone } from './lost-offsets.ts';
import { batchOpener, type OpenBatch } from './open-batch.ts';
import type { ReadSettings } from './options.ts';
import type { PartitionFeed } from './partition-feed.ts';
import type { Supply } from './partition-reader.ts';
import { describePartition } from './split.ts';

/** Divided among a subtask's partitions, so that one which is held back takes nothing from the others. */
const AHEAD_BYTES = 16 * 2 ** 20;
const SHARE_BYTES = { least: 16 * 2 ** 10, most: 2 * 2 ** 20 };
const MAX_SLICE_BYTES = 256 * 2 ** 10;

/** Fills the feeds of one subtask, each from its partition's leader, wherever that moves. */
export class Fetcher implements PollHost, Supply {
  readonly client: KafkaClient;
  readonly openBatch: OpenBatch;
  readonly isolationLevel: number;
  readonly pool: BufferPool = new BufferPool(AHEAD_BYTES);
  private readonly settings: ReadSettings;
  private readonly warn: (message: string) => void;
  private readonly feeds = new Set<PartitionFeed>();
  private readonly brokers = new Map<string, BrokerPolls>();
  private forgottenAt = 0;

  /** It ends with the context's signal. */
  static async create(settings: ReadSettings, context: ReadContext): Promise<Fetcher> {
    const client = await KafkaClient.create(settings.connection, context.warn, context.signal);
    const openBatch = await batchOpener(client.kafka, settings.maxRecordSize);
    return new Fetcher(client, openBatch, settings, context);
  }

  private constructor(client: KafkaClient, openBatch: OpenBatch, settings: ReadSettings, context: ReadContext) {
    this.client = client;
    this.openBatch = openBatch;
    this.settings = settings;
    this.isolationLevel = settings.isolationLevel;
    this.warn = context.warn;
    reportLag(client, this.feeds, settings.isolationLevel, context.metrics);
    client.signal.addEventListener('abort', () => {
      for (const feed of this.feeds) feed.end({ error: client.signal.reason });
    });
  }

  get shareBytes(): number {
    return Math.max(SHARE_BYTES.least, Math.min(SHARE_BYTES.most, Math.floor(AHEAD_BYTES / this.feeds.size)));
  }

  get sliceBytes(): number {
    return Math.min(this.shareBytes, MAX_SLICE_BYTES);
  }

  add(feed: PartitionFeed): void {
    this.feeds.add(feed);
    if (!feed.outcome) this.place(feed).catch((error: unknown) => this.recover(feed, error));
  }

  remove(feed: PartitionFeed): void {
    feed.end('ended');
    this.feeds.delete(feed);
  }

  refill(feed: PartitionFeed): void {
    for (const polls of this.brokers.values()) polls.refill(feed);
  }

  recover(feed: PartitionFeed, error: unknown, errorCode = 0): void {
    if (feed.outcome) return;
    const failedAt = performance.now();
    const isOutOfRange = nameOfCode(this.client.kafka, errorCode) === 'OFFSET_OUT_OF_RANGE';
    // A broker may not yet know of a topic, so only one that stays unknown is gone.
    const reason = error instanceof UnknownTopicError ? new PassingError(error.message) : error;
    const tryAgain = async (): Promise<void> => {
      // Partitions that failed together share one look at the cluster.
      if (this.forgottenAt < failedAt) this.forget();
      if (!isOutOfRange) return this.place(feed);
      requireSameTopic(feed, await this.client.topic(feed.split.topic));
      throw await explainOutOfRange(this.client, feed);
    };
    const due = isOutOfRange
      ? Promise.resolve()
      : (feed.retries ??= this.client.startRetries()).after(reason, this.client.signal);
    due.then(
      () => tryAgain().catch((next: unknown) => this.recover(feed, next)),
      () => (error instanceof UnknownTopicError ? this.endWithTopic(feed) : feed.end({ error })),
    );
  }

  private forget(): void {
    this.client.forget();
    this.forgottenAt = performance.now();
  }

  private async place(feed: PartitionFeed): Promise<void> {
    const { split } = feed;
    const topic = await this.client.topic(split.topic);
    requireSameTopic(feed, topic);
    const { leader, leaderEpoch } = topic.partitions[split.partition] ?? {};
    if (!leader) throw new PassingError(`Kafka has no leader for ${describePartition(split)}`);
    feed.leaderEpoch = leaderEpoch;
    await requireNotTruncated(this.client, leader, feed);
    const address = describeAddress(leader);
    if (!this.brokers.has(address)) this.brokers.set(address, new BrokerPolls(this, leader));
    this.brokers.get(address)!.add(feed);
  }

  /** Under a pattern topics come and go, and one that was read to its end is not missed. */
  private endWithTopic(feed: PartitionFeed): void {
    const { split, fetchOffset, wasAtEnd } = feed;
    if (!(this.settings.topics instanceof RegExp && wasAtEnd)) return feed.end({ error: topicIsGone(feed) });
    this.warn(`The topic of ${describePartition(split)} was deleted. It had been read to its end, at ${fetchOffset}`);
    feed.end('ended');
  }
}
