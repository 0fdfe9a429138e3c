import { type Batch, Unreadable } from '@millrace/core';
import { BATCH_SIZE } from '../../batch-size.ts';
import { type Decoder, LEFT_OUT } from './decoders.ts';
import type { OpenBatch } from './open-batch.ts';
import type { PartitionFeed } from './partition-feed.ts';
import type { RecordBatch } from './record-batches.ts';
import type { RecordScanner } from './record-scanner.ts';
import type { KafkaCursor } from './split.ts';

export type Step<T> = IteratorResult<Batch<T, KafkaCursor>, undefined>;

/** What a reader needs of whoever fills its feed. */
export interface Supply {
  /** How many bytes of records to decode at a time. */
  readonly sliceBytes: number;
  readonly openBatch: OpenBatch;
  /** Batches were taken, so there may be room for more. */
  refill(feed: PartitionFeed): void;
  remove(feed: PartitionFeed): void;
}

/** Decodes a partition's records, only as the job asks for them: until then they take least room as bytes. */
export class PartitionReader<T> {
  private readonly feed: PartitionFeed;
  private readonly supply: Supply;
  private readonly decode: Decoder<T>;
  private current: { readonly batch: RecordBatch; readonly scanner: RecordScanner } | undefined;
  private epoch: number;

  constructor(feed: PartitionFeed, supply: Supply, decode: Decoder<T>) {
    this.feed = feed;
    this.supply = supply;
    this.decode = decode;
    this.epoch = feed.fetchedEpoch;
  }

  /** Gives a promise only if it must wait, since the engine takes a split that waits for a quiet one. */
  next(): Step<T> | Promise<Step<T>> {
    const { feed } = this;
    const from = feed.readOffset;
    const records: (T | Unreadable)[] = [];
    const offsets: number[] = [];
    const pending = this.fill(records, offsets);
    this.supply.refill(feed);
    const value = { records, offsets, next: { offset: feed.readOffset, epoch: this.epoch } };
    if (pending) return pending.then((record) => (records.push(record), { done: false, value }));
    if (feed.readOffset > from) return { done: false, value };
    if (!feed.outcome) return feed.changed().then(() => this.next());
    if (feed.outcome !== 'ended') throw feed.outcome.error;
    this.supply.remove(feed);
    return { done: true, value: undefined };
  }

  /** Stops at a record whose format must wait, and gives that record's promise. */
  private fill(records: (T | Unreadable)[], offsets: number[]): Promise<T | Unreadable> | undefined {
    const { feed, decode } = this;
    const { end } = feed.split;
    let room = this.supply.sliceBytes;
    while ((this.current ??= this.openNext(records, offsets))) {
      const { batch, scanner } = this.current;
      while (scanner.next() && scanner.offset < end) {
        const { offset } = scanner;
        // A fetch gives the whole of the batch that holds its offset.
        if (offset < feed.readOffset) continue;
        const record = decode(scanner);
        feed.readOffset = offset + 1;
        if (record !== LEFT_OUT) {
          offsets.push(offset);
          if (record instanceof Promise) return record;
          records.push(record);
        }
        if ((room -= scanner.size) <= 0 || records.length >= BATCH_SIZE) return undefined;
      }
      this.current = undefined;
      this.pass(batch);
    }
    return undefined;
  }

  private openNext(records: (T | Unreadable)[], offsets: number[]): PartitionReader<T>['current'] {
    const { feed } = this;
    for (let batch; (batch = feed.take()); this.pass(batch)) {
      const first = Math.max(batch.baseOffset, feed.readOffset);
      if (first >= Math.min(batch.nextOffset, feed.split.end)) continue;
      this.epoch = batch.epoch;
      if (batch.isHidden) continue;
      const scanner = this.supply.openBatch(batch);
      if (!(scanner instanceof Unreadable)) return { batch, scanner };
      records.push(scanner);
      offsets.push(first);
    }
    return undefined;
  }

  private pass({ nextOffset, onPassed }: RecordBatch): void {
    const { feed } = this;
    feed.readOffset = Math.max(feed.readOffset, Math.min(nextOffset, feed.split.end));
    onPassed?.();
  }
}
