import { formatDuration, type SinkOwner, UsageError } from '@millrace/core';
import type { KafkaClient } from '../client/client.ts';
import { errorForCode, PassingError } from '../client/errors.ts';
import { reopenHanging } from './hanging.ts';
import type { SinkSettings } from './options.ts';
import { existingAmong, type Place } from './places.ts';
import { isFenced, type TransactionId } from './producer-id.ts';
import { statesOf, steadyStatesOf } from './transaction-states.ts';

/** An abort by the broker moves the epoch on by one or two. */
const EPOCHS_OF_AN_ABORT = 2;

export interface PreparedTransaction extends TransactionId {
  readonly places: readonly Place[];
  readonly records: number;
  /** When it was prepared. */
  readonly time: number;
}

/** A repeat is harmless: the broker answers it as it did the first, since the id is not used again until then. */
export async function commitTransaction(
  client: KafkaClient,
  prepared: PreparedTransaction,
  { acceptLossBefore, checkTransactions }: SinkSettings,
  context: Pick<SinkOwner, 'warn'>,
): Promise<void> {
  const { transactionalId, producerId, epoch, time } = prepared;
  const loss = await client.retrying(async () => {
    const coordinator = await client.coordinatorOf('transaction', transactionalId);
    const { errorCode } = await client.send(coordinator, client.kafka.endTxnV3.api, [
      transactionalId,
      producerId,
      epoch,
      true,
    ]);
    if (isFenced(client, errorCode)) return describeLoss(client, prepared);
    if (errorCode !== 0) throw errorForCode(client.kafka, errorCode, `commit the transaction "${transactionalId}"`);
    if (checkTransactions) await requireMarked(client, prepared);
    return undefined;
  });
  if (loss === undefined) return;
  if (time < acceptLossBefore) return context.warn(`${loss} The job goes on, as acceptLossBefore allows.`);
  const soon = new Date(Math.max(time, Date.now()) + 1000).toISOString().replace(/\.\d+/, '');
  throw new UsageError(
    `${loss} The same may hold for the checkpoint's other transactions. To write the records again, restore an ` +
      `earlier checkpoint or savepoint. To go on without them, add acceptLossBefore: '${soon}' to kafkaSink(). ` +
      "To allow for longer downtime, raise transactionTimeout and the brokers' transaction.max.timeout.ms",
  );
}

/** What is opened again keeps its epoch, so the next try commits it, and so would a restore. */
async function requireMarked(client: KafkaClient, prepared: PreparedTransaction): Promise<void> {
  await steadyStatesOf(client, [prepared.transactionalId]);
  const fault = await reopenHanging(client, [prepared], await existingAmong(client, prepared.places));
  if (fault) throw new PassingError(fault);
}

async function describeLoss(client: KafkaClient, prepared: PreparedTransaction): Promise<string> {
  const { transactionalId, producerId, epoch, records, time } = prepared;
  const state = (await statesOf(client, [transactionalId])).at(0);
  const what = `the transaction "${transactionalId}", with ${records} ${records === 1 ? 'record' : 'records'} from the checkpoint of ${new Date(time).toISOString()}`;
  const isAborted =
    state?.producerId === producerId &&
    state.producerEpoch <= epoch + EPOCHS_OF_AN_ABORT &&
    state.transactionState.endsWith('Abort');
  if (isAborted) {
    return (
      `Output is lost: Kafka has aborted ${what}. ` +
      `It does so when a transaction is not committed within transactionTimeout (${formatDuration(state.transactionTimeoutMs)}).`
    );
  }
  const why = state
    ? 'Its id has been used again since, as by a run from a copy of the checkpoints'
    : 'Its id has expired, or this is another cluster';
  return `Output may be lost: Kafka no longer knows whether it committed ${what}. ${why}.`;
}
