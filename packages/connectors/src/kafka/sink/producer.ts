// A writer's requests under one producer id and epoch: for one transaction, or without any for as long as it runs.

import { setTimeout as sleep } from 'node:timers/promises';
import { OutageError } from '@millrace/core';
import type { KafkaClient } from '../client/client.ts';
import { nameOfCode } from '../client/errors.ts';
import type { Address } from '../client/options.ts';
import { enlist } from './enlist.ts';
import { reopenHanging } from './hanging.ts';
import { byLeader, type Place } from './places.ts';
import { produceApi, type SealedBatch } from './produce-request.ts';
import type { ProducerId, TransactionId } from './producer-id.ts';
import type { BatchOrigin } from './record-batch.ts';
import { throwWorst, writeError } from './write-errors.ts';

const SEQUENCES = 2 ** 31;

export class Producer {
  readonly id: ProducerId;
  private readonly client: KafkaClient;
  private readonly checked: Set<Place> | undefined;
  private readonly sequences = new Map<Place, number>();
  private readonly enlisted = new Set<Place>();

  /** `checked` is where nothing hangs from this producer id's earlier runs. Without it, that is taken on trust. */
  constructor(client: KafkaClient, id: ProducerId, checked?: Set<Place>) {
    this.client = client;
    this.id = id;
    this.checked = checked;
  }

  /** Those of its transaction. */
  get places(): Place[] {
    return [...this.enlisted].map(({ topic, partition }) => ({ topic, partition }));
  }

  /** For the partition's next batch. */
  originOf(place: Place, records: number): BatchOrigin {
    const sequence = this.sequences.get(place) ?? 0;
    this.sequences.set(place, (sequence + records) % SEQUENCES);
    return { ...this.id, isTransactional: this.id.transactionalId !== null, sequence };
  }

  /** At most one batch for each partition. Resolves once all in-sync replicas have them. */
  async deliver(batches: readonly SealedBatch[]): Promise<void> {
    const unsent = new Set(batches);
    await this.client.retrying(async () => {
      await this.enlist(batches.map(({ place }) => place).filter((place) => !this.enlisted.has(place)));
      const shares = await byLeader(this.client, unsent, ({ place }) => place);
      // No request may still be on its way when its batches are sent again.
      const results = await Promise.allSettled(shares.map(({ leader, share }) => this.produce(leader, share, unsent)));
      throwWorst(results.flatMap((result) => (result.status === 'rejected' ? [result.reason as Error] : [])));
    });
  }

  /** Throws if Kafka has aborted the transaction. Asking to add a partition again changes nothing. */
  confirm(): Promise<void> {
    return this.client.retrying(() => this.enlist([...this.enlisted].slice(0, 1)));
  }

  private async enlist(places: readonly Place[]): Promise<void> {
    const { client, checked } = this;
    if (this.id.transactionalId === null || places.length === 0) return;
    const id = this.id as TransactionId;
    // Commits are checked as they are made, so whatever hangs here was aborted, and must not join this transaction.
    const unchecked = checked ? places.filter((place) => !checked.has(place)) : [];
    const fault = await reopenHanging(client, [id], unchecked);
    if (fault) throw new OutageError(`${fault}. A restart aborts it again, and loses nothing`);
    for (const place of unchecked) checked?.add(place);
    await enlist(client, id, places);
    for (const place of places) this.enlisted.add(place);
  }

  private async produce(leader: Address, batches: readonly SealedBatch[], unsent: Set<SealedBatch>): Promise<void> {
    const { client } = this;
    const request = { transactionalId: this.id.transactionalId, timeout: client.settings.requestTimeout, batches };
    const { responses, throttleTimeMs } = await client.send(leader, produceApi(client.kafka), [request], 'produce');
    const answers = new Map(
      responses.flatMap(({ name, partitionResponses }) =>
        partitionResponses.map((answer) => [`${name} ${answer.index}`, answer]),
      ),
    );
    const errors: Error[] = [];
    for (const batch of batches) {
      const { topic, partition } = batch.place;
      const { errorCode, errorMessage } = answers.get(`${topic} ${partition}`)!;
      if (errorCode === 0 || nameOfCode(client.kafka, errorCode) === 'DUPLICATE_SEQUENCE_NUMBER') unsent.delete(batch);
      else errors.push(writeError(client, errorCode, topic, errorMessage));
    }
    // Over its quota, a client is not listened to for that long, and its next request could time out.
    if (throttleTimeMs > 0) await sleep(throttleTimeMs, undefined, { signal: client.signal });
    throwWorst(errors);
  }
}
