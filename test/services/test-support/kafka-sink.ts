// What the sink's tests share.

import { Connection, initProducerIdV2, listTransactionsV0 } from '@platformatic/kafka';
import { expect, onTestFinished } from 'vitest';
import { kafkaSink, type KafkaSinkOptions } from '../../../src/kafka.ts';
import { type EnvironmentOptions, type Sink, text } from '../../../src/index.ts';
import { start } from '../../test-support/jobs.ts';
import { heldSource } from '../../test-support/recovery.ts';
import type { Kafka } from './kafka.ts';

let topics = 0;

/** A new topic, with sinks that write text to it unless told otherwise. */
export async function newTopic(kafka: Kafka, options?: Parameters<Kafka['createTopic']>[1]) {
  const name = `out-${topics++}`;
  await kafka.createTopic(name, options);
  return {
    name,
    sink: <T = any>(more: Partial<KafkaSinkOptions<T, any, any>> = {}) =>
      kafkaSink<T, any, any>({ brokers: kafka.brokers, topic: name, format: text(), ...more }),
    messages: () => kafka.consume(name),
    values: async (how?: { uncommitted: boolean }) => (await kafka.consume(name, how)).map(({ value }) => value),
  };
}

/** `'1'` up to `count`. */
export const numbers = (count: number) => Array.from({ length: count }, (_, index) => String(index + 1));

export const inOrder = (values: (string | null)[]) => values.toSorted((a, b) => Number(a) - Number(b));

/** A job that takes records and checkpoints only when the test says so. */
export function steppedJob<T>(
  records: T[],
  sink: Sink<T>,
  { dir, ...options }: EnvironmentOptions & { dir?: string } = {},
) {
  const input = heldSource(records);
  const job = start((env) => void env.fromSource(input.source).rebalance().sinkTo(sink), {
    checkpoints: { interval: '1h', dir },
    restart: { strategy: 'none' },
    ...options,
  });
  job.done.catch(() => {});
  onTestFinished(async () => void (await job.cancel()));
  return {
    ...job,
    release: (count: number) => Promise.race([input.release(count), job.done]),
    checkpoint: () => job.request({ type: 'checkpoint' }),
    finish: () => (input.end(), job.done),
    warnings: () => job.events.flatMap((event) => (event.type === 'warning' ? [event.message] : [])),
  };
}

async function withConnection<R>(kafka: Kafka, use: (connection: Connection) => Promise<R>) {
  const connection = new Connection('tests');
  const [host, port] = kafka.brokers.split(':');
  await connection.connect(host, Number(port));
  return use(connection).finally(() => connection.close());
}

/** The state of every transactional id that starts with `prefix`. */
export async function transactionsOf(kafka: Kafka, prefix: string) {
  const { transactionStates } = await withConnection(kafka, (connection) =>
    listTransactionsV0.api.async(connection, [], [], -1n, null),
  );
  return transactionStates.filter(({ transactionalId }) => transactionalId.startsWith(prefix));
}

/** As an administrator would, with Kafka's own tool. */
export async function abortTransactions(kafka: Kafka, prefix: string) {
  for (const { transactionalId } of await transactionsOf(kafka, prefix))
    await kafka.tool('TransactionsCommand', ['forceTerminateTransaction', '--transactionalId', transactionalId]);
}

/** As the start of a job does. The broker answers that it is busy with the abort, and nobody asks again. */
export async function beginAborting(kafka: Kafka, prefix: string) {
  for (const { transactionalId } of await transactionsOf(kafka, prefix)) {
    await withConnection(kafka, (connection) =>
      expect(initProducerIdV2.api.async(connection, transactionalId, 60_000)).rejects.toMatchObject({
        errors: [{ apiId: 'CONCURRENT_TRANSACTIONS' }],
      }),
    );
  }
}
