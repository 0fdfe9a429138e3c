// A coordinator may call a transaction ended without having marked its end in a partition: Kafka 4.3 passes over any
// that has no leader at that moment, as after a crash (KAFKA-20734). The records there hold readers back, and then
// share the fate of the id's next transaction: aborted ones appear, or committed ones vanish.
//
// So the partitions themselves are asked. Where a transaction hangs, it is opened again, empty, and ended once more.

import { OutageError } from '@millrace/core';
import type { KafkaClient } from '../client/client.ts';
import { errorForCode, nameOfCode } from '../client/errors.ts';
import type { Address } from '../client/options.ts';
import { enlist } from './enlist.ts';
import { byLeader, byTopic, type Place } from './places.ts';
import type { TransactionId } from './producer-id.ts';

/** A producer that has records in a partition, with no end marked after them. */
interface OpenWrite extends Place {
  readonly producerId: bigint;
  readonly epoch: number;
}

/**
 * One try, for ids that should have nothing open in these places. For those that do, it opens a transaction there,
 * which the caller must end as the one before was ended; and gives a description of the fault.
 */
export async function reopenHanging(
  client: KafkaClient,
  ids: readonly TransactionId[],
  places: readonly Place[],
): Promise<string | undefined> {
  const shares = await byLeader(client, places, (place) => place);
  const writes = (await Promise.all(shares.map(({ leader, share }) => openWrites(client, leader, share)))).flat();
  let fault: string | undefined;
  for (const id of ids) {
    const hanging = writes.filter(({ producerId, epoch }) => producerId === id.producerId && epoch <= id.epoch);
    if (hanging.length === 0) continue;
    await enlist(client, id, hanging);
    const [{ topic, partition }] = hanging;
    fault = `Kafka has not marked the end of the transaction "${id.transactionalId}" in partition ${partition} of the topic "${topic}"`;
  }
  return fault;
}

async function openWrites(client: KafkaClient, leader: Address, places: readonly Place[]): Promise<OpenWrite[]> {
  const asked = byTopic(places).map(({ name, partitions }) => ({ name, partitionIndexes: partitions }));
  const { topics } = await client.send(leader, client.kafka.describeProducersV0.api, [asked]);
  return topics.flatMap(({ name: topic, partitions }) =>
    partitions.flatMap(({ partitionIndex: partition, errorCode, activeProducers }) => {
      if (errorCode !== 0) throw refusal(client, errorCode, topic);
      return activeProducers
        .filter(({ currentTxnStartOffset }) => currentTxnStartOffset >= 0n)
        .map(({ producerId, producerEpoch: epoch }) => ({ topic, partition, producerId, epoch }));
    }),
  );
}

function refusal({ kafka }: KafkaClient, code: number, topic: string): Error {
  const error = errorForCode(kafka, code, `check that transactions have ended in the topic "${topic}"`);
  if (nameOfCode(kafka, code) !== 'TOPIC_AUTHORIZATION_FAILED') return error;
  return new OutageError(`${error.message}: it takes Read on the topic. Or set checkTransactions: false`);
}
