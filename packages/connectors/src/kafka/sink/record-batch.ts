// Kafka's record batch, version 2, written in place. The client library makes several buffers for each record.

import { FIELD } from '../client/batch-header.ts';
import type { BufferPool } from '../client/buffer-pool.ts';
import { checksumOf, type KafkaLibrary } from '../client/library.ts';
import type { Compression } from './options.ts';
import { fieldSize, type RecordFields } from './record-fields.ts';
import { putVarint, varintSize } from './varints.ts';

const { records: HEADER_BYTES, attributes: CHECKED_FROM } = FIELD;
const FIRST_CAPACITY = 1024;

/** Who wrote a batch, and where it stands in their order. With that, a broker knows a repeat. */
export interface BatchOrigin {
  readonly isTransactional: boolean;
  readonly producerId: bigint;
  readonly epoch: number;
  readonly sequence: number;
}

/** The size of a batch with one such record, which is what a topic's limit applies to. */
export function sizeAlone(fields: RecordFields): number {
  return HEADER_BYTES + fieldSize(fields.size + 3);
}

export class RecordBatch {
  count = 0;
  size: number = HEADER_BYTES;
  private buffer: Buffer;
  private readonly pool: BufferPool;
  private readonly limit: number;
  private readonly firstTime: number;
  private latestTime: number;

  /** Its first record may be larger than `limit`. */
  constructor(limit: number, firstTime: number, pool: BufferPool) {
    this.pool = pool;
    this.buffer = pool.take(FIRST_CAPACITY);
    this.limit = limit;
    this.firstTime = this.latestTime = firstTime;
  }

  /** Gives the bytes that it took, or 0 if there is no room. */
  append(fields: RecordFields, time: number): number {
    const { count } = this;
    const timeDelta = time - this.firstTime;
    const length = 1 + varintSize(timeDelta) + varintSize(count) + fields.size;
    const added = fieldSize(length);
    const end = this.size + added;
    if (end > this.limit && count > 0) return 0;
    if (end > this.buffer.length) this.grow(end);

    const { buffer } = this;
    let at = putVarint(buffer, this.size, length);
    buffer[at++] = 0;
    fields.writeTo(buffer, putVarint(buffer, putVarint(buffer, at, timeDelta), count));
    if (time > this.latestTime) this.latestTime = time;
    this.count++;
    this.size = end;
    return added;
  }

  /** The bytes to send. Nothing may be appended from now on. */
  async seal(kafka: KafkaLibrary, compression: Compression, origin: BatchOrigin): Promise<Buffer> {
    let batch = this.buffer.subarray(0, this.size);
    let attributes = origin.isTransactional ? kafka.IS_TRANSACTIONAL : 0;
    if (compression !== 'none') {
      const codec: { compressSync(data: Buffer): Buffer; compress?(data: Buffer): Promise<Buffer>; bitmask: number } =
        kafka.compressionsAlgorithms[compression];
      const records = batch.subarray(HEADER_BYTES);
      const packed = await (codec.compress?.(records) ?? codec.compressSync(records));
      // What does not shrink could outgrow the topic's limit.
      if (packed.length < records.length) {
        records.set(packed);
        batch = batch.subarray(0, HEADER_BYTES + packed.length);
        attributes |= codec.bitmask;
      }
    }
    const [baseOffset, noLeaderEpoch] = [0n, -1];
    let at = batch.writeBigInt64BE(baseOffset, 0);
    at = batch.writeInt32BE(batch.length - kafka.BATCH_HEAD, at);
    at = batch.writeInt32BE(noLeaderEpoch, at);
    const checksumAt = batch.writeInt8(kafka.CURRENT_RECORD_VERSION, at);
    at = batch.writeInt16BE(attributes, CHECKED_FROM);
    at = batch.writeInt32BE(this.count - 1, at);
    at = batch.writeBigInt64BE(BigInt(this.firstTime), at);
    at = batch.writeBigInt64BE(BigInt(this.latestTime), at);
    at = batch.writeBigInt64BE(origin.producerId, at);
    at = batch.writeInt16BE(origin.epoch, at);
    at = batch.writeInt32BE(origin.sequence, at);
    batch.writeInt32BE(this.count, at);
    batch.writeUInt32BE(checksumOf(kafka, batch.subarray(CHECKED_FROM)), checksumAt);
    return batch;
  }

  /** Once its bytes will not be sent again. */
  release(): void {
    this.pool.giveBack(this.buffer);
  }

  private grow(needed: number): void {
    const larger = this.pool.take(Math.max(needed, Math.min(4 * this.buffer.length, this.limit)));
    this.buffer.copy(larger, 0, 0, this.size);
    this.release();
    this.buffer = larger;
  }
}
