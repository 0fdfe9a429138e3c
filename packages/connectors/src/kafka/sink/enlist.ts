import type { KafkaClient } from '../client/client.ts';
import { nameOfCode } from '../client/errors.ts';
import { byTopic, type Place } from './places.ts';
import type { TransactionId } from './producer-id.ts';
import { throwWorst, writeError } from './write-errors.ts';

/** One try. Adds partitions to the id's open transaction, or opens one with them. Its end is then marked in each. */
export async function enlist(client: KafkaClient, id: TransactionId, places: readonly Place[]): Promise<void> {
  const { transactionalId, producerId, epoch } = id;
  const { resultsByTransaction } = await client.send(
    await client.coordinatorOf('transaction', transactionalId),
    client.kafka.addPartitionsToTxnV3.api,
    [[{ transactionalId, producerId, producerEpoch: epoch, verifyOnly: false, topics: byTopic(places) }]],
  );
  const codes = resultsByTransaction[0].topicResults.flatMap(({ name, resultsByPartition }) =>
    resultsByPartition.map(({ partitionErrorCode }) => ({ name, code: partitionErrorCode })),
  );
  // Beside the partition at fault, the others say only that they were not tried.
  const faults = codes.filter(({ code }) => code !== 0 && nameOfCode(client.kafka, code) !== 'OPERATION_NOT_ATTEMPTED');
  throwWorst(faults.map(({ name, code }) => writeError(client, code, name)));
}
