import { setTimeout as sleep } from 'node:timers/promises';
import type { describeTransactionsV0 } from '@platformatic/kafka';
import type { KafkaClient } from '../client/client.ts';
import { errorForCode, nameOfCode, PassingError } from '../client/errors.ts';
import { groupBy } from '../client/group-by.ts';
import { describeAddress } from '../client/options.ts';

type TransactionState = describeTransactionsV0.DescribeTransactionsResponseTransactionState;

/** Marking a transaction's end in its partitions takes a few milliseconds, unless something is amiss. */
const LONGEST_PAUSE_MS = 64;

/** One try. It leaves out the ids that the brokers do not know. */
export async function statesOf(client: KafkaClient, ids: readonly string[]): Promise<TransactionState[]> {
  const { kafka } = client;
  const coordinators = await client.coordinatorsOf('transaction', ids);
  const shares = groupBy(ids.keys(), (index) => describeAddress(coordinators[index]));
  const answers = [...shares.values()].map((share) =>
    client.send(coordinators[share[0]], kafka.describeTransactionsV0.api, [share.map((index) => ids[index])]),
  );
  return (await Promise.all(answers))
    .flatMap(({ transactionStates }) => transactionStates)
    .filter(({ errorCode, transactionalId }) => {
      if (errorCode === 0) return true;
      if (nameOfCode(kafka, errorCode) === 'TRANSACTIONAL_ID_NOT_FOUND') return false;
      throw errorForCode(kafka, errorCode, `use the transactional id "${transactionalId}"`);
    });
}

/** The same, once none of them is in the middle of a commit or an abort. */
export async function steadyStatesOf(client: KafkaClient, ids: readonly string[]): Promise<TransactionState[]> {
  for (let pause = 1; ; pause *= 2) {
    const states = await statesOf(client, ids);
    const ending = states.find(({ transactionState }) => transactionState.startsWith('Prepare'));
    if (!ending) return states;
    if (pause > LONGEST_PAUSE_MS)
      throw new PassingError(`Kafka has not finished ending the transaction "${ending.transactionalId}"`);
    await sleep(pause, undefined, { signal: client.signal });
  }
}
