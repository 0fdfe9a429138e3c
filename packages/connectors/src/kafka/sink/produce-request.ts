// The Produce request for batches that are encoded already. The client library's takes only single messages.

import type { API, produceV9, Writer } from '@platformatic/kafka';
import { groupBy } from '../client/group-by.ts';
import type { KafkaLibrary } from '../client/library.ts';
import type { Place } from './places.ts';

const ALL_REPLICAS = -1;

export interface SealedBatch {
  readonly place: Place;
  readonly bytes: Buffer;
}

interface ProduceRequest {
  readonly transactionalId: string | null;
  readonly timeout: number;
  readonly batches: readonly SealedBatch[];
}

/** Version 9 is taken by Kafka 2.8 and later, at every level of `transaction.version`. */
export function produceApi(kafka: KafkaLibrary): API<[ProduceRequest], produceV9.ProduceResponse> {
  const { api, parseResponse } = kafka.produceV9;
  const create = ({ transactionalId, timeout, batches }: ProduceRequest): Writer =>
    kafka.Writer.create()
      .appendString(transactionalId)
      .appendInt16(ALL_REPLICAS)
      .appendInt32(timeout)
      .appendArray([...groupBy(batches, ({ place }) => place.topic)], (topics, [name, share]) => {
        topics.appendString(name).appendArray(share, (partitions, { place, bytes }) => {
          partitions.appendInt32(place.partition).appendBytes(bytes);
        });
      })
      .appendTaggedFields();
  return kafka.createAPI(api.key, api.version, create, parseResponse);
}
