import type { SinkContext, SinkWriter } from '@millrace/core';
import { KafkaClient } from '../client/client.ts';
import { requireTopicName } from '../client/options.ts';
import { beginTransaction } from './begin.ts';
import type { PreparedTransaction } from './commit.ts';
import { type DraftMessage, isEncoded, type Message, messageMaker, settled } from './message.ts';
import type { SinkSettings } from './options.ts';
import type { Place } from './places.ts';
import { idempotentProducerId, type TransactionId } from './producer-id.ts';
import { Producer } from './producer.ts';
import { Sender } from './sender.ts';
import { TopicOutput } from './topic-output.ts';

export async function openWriter(
  settings: SinkSettings,
  context: SinkContext,
): Promise<SinkWriter<unknown, PreparedTransaction>> {
  const client = await KafkaClient.create(settings.connection, context.warn);
  const close = (): void => client.close();
  context.signal.addEventListener('abort', close);
  const sender = new Sender(client, settings.compression, producerMaker(client, settings, context));
  const warned = new Set<string>();
  const warn = (message: string): void => void (warned.has(message) || (warned.add(message), context.warn(message)));
  const outputs = new Map<string, TopicOutput>();
  const toMessage = messageMaker(settings);
  let records = 0;
  let refreshedAt = performance.now();

  async function openOutput(topic: string): Promise<TopicOutput> {
    const output = await TopicOutput.open(topic, { client, sender, settings, warn, subtask: context.subtask });
    outputs.set(topic, output);
    return output;
  }

  function add(output: TopicOutput, message: Message): Promise<void> | undefined {
    output.add(message);
    records++;
    return sender.room();
  }

  async function addLater(draft: DraftMessage): Promise<void> {
    const message = await settled(draft);
    await add(outputs.get(message.topic) ?? (await openOutput(checkedTopic(message.topic))), message);
  }

  /** What is known stays in use if this fails; a real outage shows when sending. */
  async function refresh(): Promise<void> {
    refreshedAt = Infinity;
    client.forget();
    for (const output of outputs.values()) await output.refresh().catch(() => {});
    refreshedAt = performance.now();
  }

  try {
    if (typeof settings.topic === 'string') await openOutput(settings.topic);
  } catch (error) {
    close();
    throw error;
  }

  return {
    write(record, eventTime) {
      // Thrown here, it would count as this record's fault, and could be skipped. No checkpoint can follow.
      if (sender.failure) return;
      const message = toMessage(record, eventTime);
      const output = outputs.get(message.topic);
      return output && isEncoded(message) ? add(output, message) : addLater(message);
    },
    flush() {
      if (sender.failure) throw sender.failure;
      sender.wake();
      if (performance.now() - refreshedAt >= settings.discoverEvery) void refresh();
    },
    async prepare() {
      await sender.drain();
      const { producer } = sender;
      if (!settings.isExactlyOnce || !producer) return undefined;
      // Found now, an abort costs a restart. Found at the commit, it costs the records.
      await producer.confirm();
      const prepared = { ...(producer.id as TransactionId), places: producer.places, records, time: Date.now() };
      sender.producer = undefined;
      records = 0;
      return prepared;
    },
    close,
  };
}

function producerMaker(client: KafkaClient, settings: SinkSettings, context: SinkContext): () => Promise<Producer> {
  const checked = new Map<bigint, Set<Place>>();
  return async () => {
    if (!settings.isExactlyOnce) return new Producer(client, await idempotentProducerId(client));
    const id = await beginTransaction(context, settings.transactionTimeout);
    if (settings.checkTransactions && !checked.has(id.producerId)) checked.set(id.producerId, new Set());
    return new Producer(client, id, checked.get(id.producerId));
  };
}

/** A bad name is the fault of the record that gave it. */
function checkedTopic(topic: string): string {
  try {
    requireTopicName(topic, 'kafkaSink()');
    return topic;
  } catch (cause) {
    throw new Error((cause as Error).message, { cause });
  }
}
