// All of a subtask's partitions on one broker share its fetches. Those with room in their feeds wait together in one
// long poll. One that gains room meanwhile cannot join that poll, and must not wait for it, so it is fetched in short
// polls on a second connection. A long poll starts only when no short one is out, which brings them all together again.

import { setTimeout as sleep } from 'node:timers/promises';
import type { BufferPool } from '../client/buffer-pool.ts';
import type { KafkaClient } from '../client/client.ts';
import { errorForCode } from '../client/errors.ts';
import type { Address } from '../client/options.ts';
import { type FetchedPartition, fetchPartitions } from './fetch-request.ts';
import { READ_UNCOMMITTED } from './list-offsets.ts';
import type { PartitionFeed } from './partition-feed.ts';
import { splitIntoBatches } from './record-batches.ts';
import { describePartition } from './split.ts';

const MAX_WAIT_MS = { long: 500, short: 10 };
type Lane = keyof typeof MAX_WAIT_MS;

export interface PollHost {
  readonly client: KafkaClient;
  readonly isolationLevel: number;
  readonly pool: BufferPool;
  /** A feed that holds fewer bytes is given up to as many more. */
  readonly shareBytes: number;
  /** The feed is no longer this broker's. `errorCode` is the broker's, if it gave one. */
  recover(feed: PartitionFeed, error: unknown, errorCode?: number): void;
}

export class BrokerPolls {
  private readonly host: PollHost;
  private readonly broker: Address;
  /** Whose turn is next comes first: a feed that is given data moves to the back. */
  private readonly feeds = new Set<PartitionFeed>();
  private readonly asked = new Set<PartitionFeed>();
  private readonly busyLanes = new Set<Lane>();
  /** If batches are larger than a share, asking for only a share would bring one batch for each fetch. */
  private largestBatch = 0;
  private isScheduled = false;

  constructor(host: PollHost, broker: Address) {
    this.host = host;
    this.broker = broker;
  }

  add(feed: PartitionFeed): void {
    this.feeds.add(feed);
    this.schedule();
  }

  refill(feed: PartitionFeed): void {
    if (this.feeds.has(feed) && this.wants(feed)) this.schedule();
  }

  private wants(feed: PartitionFeed): boolean {
    return !feed.outcome && feed.queuedBytes < this.host.shareBytes && !this.asked.has(feed);
  }

  /** Not at once, so that feeds which gain room together are asked for together. */
  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      if (this.busyLanes.has('short')) return;
      for (const feed of this.feeds) if (feed.outcome) this.feeds.delete(feed);
      const wanting = [...this.feeds].filter((feed) => this.wants(feed));
      if (wanting.length > 0) void this.poll(this.busyLanes.has('long') ? 'short' : 'long', wanting);
    });
  }

  private async poll(lane: Lane, feeds: readonly PartitionFeed[]): Promise<void> {
    const { client, isolationLevel, shareBytes, pool } = this.host;
    const maxWaitMs = Math.min(MAX_WAIT_MS[lane], Math.floor(client.settings.requestTimeout / 2));
    const options = {
      lane,
      maxWaitMs,
      isolationLevel,
      pool,
      partitionMaxBytes: Math.max(shareBytes, this.largestBatch),
    };
    this.busyLanes.add(lane);
    for (const feed of feeds) this.asked.add(feed);
    try {
      const { answers, throttleMs } = await fetchPartitions(client, this.broker, feeds, options);
      const largest = answers.reduce((most, [feed, fetched]) => Math.max(most, this.deliver(feed, fetched)), 0);
      if (largest > 0) this.largestBatch = Math.max(largest, this.largestBatch >> 1);
      // Over its quota, a client is not answered for this long.
      if (throttleMs > 0) await sleep(throttleMs, undefined, { signal: client.signal });
    } catch (error) {
      for (const feed of feeds) this.giveUp(feed, error);
    }
    for (const feed of feeds) this.asked.delete(feed);
    this.busyLanes.delete(lane);
    this.schedule();
  }

  /** Gives the size of the largest batch. */
  private deliver(feed: PartitionFeed, fetched: FetchedPartition): number {
    const { client, isolationLevel, pool } = this.host;
    const { errorCode, highWatermark, lastStableOffset, borrowed } = fetched;
    try {
      if (errorCode !== 0) throw errorForCode(client.kafka, errorCode, `read ${describePartition(feed.split)}`);
      const batches = splitIntoBatches(fetched.batches, fetched.aborted, feed.split);
      const offset = isolationLevel === READ_UNCOMMITTED ? highWatermark : lastStableOffset;
      feed.latest = { offset, at: performance.now() };
      feed.retries = undefined;
      if (batches.length > 0) batches.at(-1)!.onPassed = () => pool.giveBack(borrowed);
      else pool.giveBack(borrowed);
      feed.add(batches);
      if (batches.length > 0 && this.feeds.delete(feed)) this.feeds.add(feed);
      return batches.reduce((most, { bytes }) => Math.max(most, bytes.length), 0);
    } catch (error) {
      this.giveUp(feed, error, errorCode);
      return 0;
    }
  }

  private giveUp(feed: PartitionFeed, error: unknown, errorCode?: number): void {
    if (this.feeds.delete(feed)) this.host.recover(feed, error, errorCode);
  }
}
