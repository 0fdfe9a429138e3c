import { setTimeout as sleep } from 'node:timers/promises';
import { KafkaClient } from '../client/client.ts';
import { PassingError } from '../client/errors.ts';
import { reopenHanging } from './hanging.ts';
import type { SinkSettings } from './options.ts';
import { placesOf } from './places.ts';
import { nextEpoch } from './producer-id.ts';
import { steadyStatesOf } from './transaction-states.ts';

/** Ids are taken from 0 up, but a crash or the broker's expiry can leave gaps, so a few unknown ones prove nothing. */
const IDS_AT_ONCE = 32;
/** A cluster takes a moment to set up its first transaction, and to end each one. */
const SILENT_WAIT_MS = 5000;

/**
 * Aborts the open transactions of these ids, and waits until readers see the outcome of all others. It asks by name:
 * a listing leaves out, without a word, the ids whose coordinator is just being elected.
 */
export async function abortLeftovers(
  settings: SinkSettings,
  idOf: (number: number) => string,
  warn: (message: string) => void,
): Promise<void> {
  // A new client does not wait for a cluster that is down, which would hold up a cancellation.
  const client: KafkaClient = await KafkaClient.create(settings.connection, (message) => {
    sleep(SILENT_WAIT_MS, withAdvice(message), { signal: client.signal }).then(warn, () => {});
  });
  const topics = new Set(typeof settings.topic === 'string' ? [settings.topic] : []);
  try {
    for (let first = 0; ; first += IDS_AT_ONCE) {
      const ids = Array.from({ length: IDS_AT_ONCE }, (_, index) => idOf(first + index));
      if (!(await client.retrying(() => abortAmong(client, settings, ids, topics)))) return;
    }
  } catch (error) {
    throw error instanceof PassingError ? new PassingError(withAdvice(error.message)) : error;
  } finally {
    client.close();
  }
}

/** One try. False if the brokers know none of them. `topics` gains those that their transactions are seen to be in. */
async function abortAmong(
  client: KafkaClient,
  settings: SinkSettings,
  ids: readonly string[],
  topics: Set<string>,
): Promise<boolean> {
  const known = await steadyStatesOf(client, ids);
  const open = known.filter(({ transactionState }) => transactionState === 'Ongoing');
  for (const { topic } of open.flatMap((state) => state.topics)) topics.add(topic);
  const aborted = await Promise.all(
    known
      .filter(({ transactionState }) => transactionState !== 'CompleteCommit')
      .map(async (state) => {
        const { transactionalId, producerId, producerEpoch: epoch } = state;
        if (open.includes(state)) return nextEpoch(client, transactionalId, settings.transactionTimeout);
        return { transactionalId, producerId, epoch };
      }),
  );
  if (settings.checkTransactions && aborted.length > 0) {
    const places = await Promise.all([...topics].map((topic) => placesOf(client, topic)));
    const fault = await reopenHanging(client, aborted, places.flat());
    // The next try finds it open.
    if (fault) throw new PassingError(fault);
  }
  return known.length > 0;
}

/** With Kafka's own defaults, a small cluster never gets a coordinator. */
function withAdvice(message: string): string {
  if (!message.includes('COORDINATOR_NOT_AVAILABLE')) return message;
  return (
    `${message}. With fewer than three brokers, transactions need a lower transaction.state.log.replication.factor ` +
    "and transaction.state.log.min.isr; guarantee: 'at-least-once' uses none"
  );
}
