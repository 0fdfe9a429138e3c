// One writer's way into one topic: it checks each message, picks its partition, and adds it to a batch there.

import { formatSize } from '@millrace/core';
import type { KafkaClient } from '../client/client.ts';
import type { Message } from './message.ts';
import type { SinkSettings } from './options.ts';
import { partitionOfKey } from './partitioner.ts';
import { RecordBatch, sizeAlone } from './record-batch.ts';
import { RecordFields } from './record-fields.ts';
import type { PartitionQueue, Sender } from './sender.ts';
import { type Stamper, stamper } from './timestamps.ts';
import { readTopicRules, type TopicRules } from './topic-rules.ts';

const LARGEST_BATCH = 512 * 1024;

export interface OutputContext {
  readonly client: KafkaClient;
  readonly sender: Sender;
  readonly settings: SinkSettings;
  readonly subtask: number;
  /** Says each text once. */
  readonly warn: (message: string) => void;
}

export class TopicOutput {
  private readonly name: string;
  private readonly context: OutputContext;
  private readonly queues: PartitionQueue[] = [];
  /** The partitions that records with no key take in turn. */
  private available: readonly PartitionQueue[] = [];
  private readonly fields = new RecordFields();
  private turn: number;
  private rules!: TopicRules;
  private stamp!: Stamper;

  static async open(name: string, context: OutputContext): Promise<TopicOutput> {
    const output = new TopicOutput(name, context);
    await context.client.retrying(() => output.refresh());
    return output;
  }

  private constructor(name: string, context: OutputContext) {
    this.name = name;
    this.context = context;
    this.turn = context.subtask;
  }

  /** One try. */
  async refresh(): Promise<void> {
    const { name, queues } = this;
    const { client, settings, warn } = this.context;
    const { partitions } = await client.topic(name);
    const rules = await readTopicRules(client, name);
    this.rules = { ...rules, maxBatchSize: settings.maxRecordSize ?? rules.maxBatchSize };
    this.stamp = stamper(name, rules, settings.timestamp === 'auto', warn);
    while (queues.length < partitions.length)
      queues.push({ topic: name, partition: queues.length, batches: [], open: undefined });
    const led = queues.filter(({ partition }) => partitions[partition]?.leader);
    this.available = led.length > 0 ? led : queues;
  }

  /** If it throws, nothing was added. */
  add(message: Message): void {
    const { fields } = this;
    const { maxBatchSize } = this.rules;
    fields.load(message);
    if (sizeAlone(fields) > maxBatchSize) throw this.tooLarge(sizeAlone(fields));
    if (message.key === null && this.rules.needsKeys)
      throw new Error(`The record has no key, and the topic "${this.name}" is compacted, so Kafka needs one`);
    const time = this.stamp(message.timestamp);

    const { sender } = this.context;
    const chosen = this.chosenQueue(message);
    const { open } = chosen ?? this.stickyQueue(0);
    const added = open ? open.append(fields, time) : 0;
    if (added > 0) return sender.noteBytes(added);
    const batch = new RecordBatch(Math.min(maxBatchSize, LARGEST_BATCH), time, sender.pool);
    batch.append(fields, time);
    sender.enqueue(chosen ?? this.stickyQueue(1), batch);
    if (open) sender.wake();
  }

  private chosenQueue({ partition, key }: Message): PartitionQueue | undefined {
    const { queues, fields } = this;
    if (partition === undefined)
      return key === null ? undefined : queues[partitionOfKey(fields.key, fields.keySize, queues.length)];
    if (partition < queues.length) return queues[partition];
    throw new Error(`The topic "${this.name}" has no partition ${partition}: they go from 0 to ${queues.length - 1}`);
  }

  /** Records with no key stay with one partition until its batch is full or sent. */
  private stickyQueue(advance: number): PartitionQueue {
    this.turn = (this.turn + advance) % this.available.length;
    return this.available[this.turn];
  }

  private tooLarge(size: number): Error {
    const setting = this.context.settings.maxRecordSize
      ? 'maxRecordSize'
      : `max.message.bytes of the topic "${this.name}"`;
    return new Error(
      `The record takes ${size} bytes as a Kafka message, and the limit is ${formatSize(this.rules.maxBatchSize)} (${setting})`,
    );
  }
}
