// Sends batches in the background, in rounds: the oldest batch of every partition, to all their leaders at once.
// With one batch of a partition on its way at a time, no retry can reorder them, whatever a broker has forgotten.
// Meanwhile the next batches fill, so they grow with the load and with the distance to the brokers.

import { BufferPool } from '../client/buffer-pool.ts';
import type { KafkaClient } from '../client/client.ts';
import type { Compression } from './options.ts';
import type { Place } from './places.ts';
import type { Producer } from './producer.ts';
import type { RecordBatch } from './record-batch.ts';

/** Of one writer, including those on their way. */
const MAX_UNSENT_BYTES = 8 * 1024 * 1024;

export interface PartitionQueue extends Place {
  readonly batches: RecordBatch[];
  /** The last of them, while it takes more. */
  open: RecordBatch | undefined;
}

export class Sender {
  /** Set for good by the first failure. */
  failure: Error | undefined;
  /** Made when there is something to send. Unset it, once drained, to go on under a new id. */
  producer: Producer | undefined;
  /** For its batches. */
  readonly pool: BufferPool = new BufferPool(MAX_UNSENT_BYTES);
  private readonly client: KafkaClient;
  private readonly compression: Compression;
  private readonly newProducer: () => Promise<Producer>;
  private readonly waiting = new Set<PartitionQueue>();
  private unsentBytes = 0;
  private isWanted = false;
  private round: Promise<void> | undefined;

  constructor(client: KafkaClient, compression: Compression, newProducer: () => Promise<Producer>) {
    this.client = client;
    this.compression = compression;
    this.newProducer = newProducer;
  }

  enqueue(queue: PartitionQueue, batch: RecordBatch): void {
    queue.batches.push((queue.open = batch));
    this.waiting.add(queue);
    this.unsentBytes += batch.size;
  }

  /** For what is added to a batch after it was enqueued. */
  noteBytes(count: number): void {
    this.unsentBytes += count;
  }

  /** Sends all that is waiting now, soon. */
  wake(): void {
    this.isWanted = true;
    if (this.round || this.failure || this.waiting.size === 0) return;
    this.round = this.sendRound()
      .catch((error: Error) => void (this.failure = error))
      .then(() => {
        this.round = undefined;
        if (this.isWanted) this.wake();
      });
  }

  /** A promise while the writer must wait. A failure ends the wait, and is not thrown. */
  room(): Promise<void> | undefined {
    return this.unsentBytes > MAX_UNSENT_BYTES ? this.sendDownTo(MAX_UNSENT_BYTES) : undefined;
  }

  async drain(): Promise<void> {
    await this.sendDownTo(0);
    if (this.failure) throw this.failure;
  }

  private async sendDownTo(bytes: number): Promise<void> {
    while (this.unsentBytes > bytes && !this.failure) {
      this.wake();
      await this.round;
    }
  }

  private async sendRound(): Promise<void> {
    const producer = (this.producer ??= await this.newProducer());
    const taken = [...this.waiting].map((queue) => {
      const batch = queue.batches.shift()!;
      if (batch === queue.open) {
        queue.open = undefined;
        this.waiting.delete(queue);
      }
      return { place: queue, batch };
    });
    this.isWanted = this.waiting.size > 0;
    const sealing = taken.map(async ({ place, batch }) => {
      const origin = producer.originOf(place, batch.count);
      return { place, bytes: await batch.seal(this.client.kafka, this.compression, origin) };
    });
    await producer.deliver(await Promise.all(sealing));
    for (const { batch } of taken) {
      this.unsentBytes -= batch.size;
      batch.release();
    }
  }
}
