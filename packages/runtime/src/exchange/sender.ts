import { inspect } from 'node:util';
import {
  END_OF_TIME,
  explain,
  Generator,
  hashAndStage,
  hashKey,
  keyGroupOf,
  NO_WATERMARK,
  type OperatorContext,
  type Output,
  type Partitioning,
  RecordEncoder,
  refusePromise,
  subtaskOfKeyGroup,
} from '@millrace/core';
import type { Barrier } from '../deployment.ts';
import { KeySampler } from '../signals/key-sampler.ts';
import type { SubtaskFlow } from '../subtask/flow.ts';
import { writeBarrier } from './alignment.ts';
import type { Doorbell } from './doorbell.ts';
import * as frame from './frame.ts';
import { Outbox } from './outbox.ts';
import type { PipeIn } from './pipes.ts';

export interface SenderOptions {
  readonly channels: readonly { readonly ring: PipeIn; readonly bell: Doorbell }[];
  readonly partitioning: Partitioning;
  readonly subtask: number;
  readonly keyGroups: number;
  readonly hasTimestamps: boolean;
  readonly sendsEachRecord: boolean;
  readonly flow: SubtaskFlow;
  /** For a record that cannot be encoded: the producer's fault. */
  readonly rejectValue: OperatorContext['reject'];
  /** For a record without a valid key or subtask: the receiving step's concern. */
  readonly rejectKey: OperatorContext['reject'];
}

/** One subtask's side of an exchange: picks each record's channel, and encodes it into that channel's frame. */
export class Sender implements Output {
  readonly record: Output['record'];
  /** If so, a user's function sees the record, and may change it. */
  readonly runsUserFunction: boolean;
  /** After a `keyBy`. */
  readonly keys: KeySampler | undefined;
  recordsSent = 0;
  /** A channel gets it just before its next record or flush, so a watermark costs the same at any parallelism. */
  latestWatermark = NO_WATERMARK;
  private readonly encoder = new RecordEncoder();
  private readonly outboxes: readonly Outbox[];
  private readonly flow: SubtaskFlow;
  /** Those that take turns to get a latency marker; the first is next. */
  private readonly marked: Outbox[];
  private lastBarrierId = 0;
  private hasEnded = false;

  constructor(options: SenderOptions) {
    this.flow = options.flow;
    this.runsUserFunction = ['HASH', 'CUSTOM'].includes(options.partitioning.strategy);
    this.outboxes = options.channels.map(({ ring, bell }) => new Outbox(ring, bell, this.encoder));
    this.marked = this.outboxes.slice(0, options.partitioning.strategy === 'GLOBAL' ? 1 : undefined);
    this.keys = options.partitioning.strategy === 'HASH' ? new KeySampler() : undefined;
    this.record = this.generateRecord(options);
  }

  readonly watermark = (watermark: number): void => {
    // Or else the last real one would arrive only if a buffer happened to be sent after it.
    if (watermark === END_OF_TIME) this.flush();
    this.latestWatermark = watermark;
  };

  readonly idle = (isIdle: boolean): void => this.signal(isIdle ? frame.IDLE : frame.ACTIVE);

  get bytesSent(): number {
    return this.outboxes.reduce((sum, outbox) => sum + outbox.bytesSent, 0);
  }

  flush(): void {
    this.signal();
  }

  marker(sentAt: number): void {
    const outbox = this.marked.shift()!;
    this.marked.push(outbox);
    outbox.elements.uint8(frame.LATENCY_MARKER);
    outbox.elements.float64(sentAt);
  }

  barrier(barrier: Barrier): void {
    // The head of a loop has sent it ahead of its snapshot.
    if (barrier.id > this.lastBarrierId) this.signal(frame.BARRIER, barrier);
    this.lastBarrierId = barrier.id;
  }

  loopSignal(tag: number): void {
    this.signal(tag);
  }

  end(): void {
    this.signal(frame.END);
    this.hasEnded = true;
  }

  /** Moves overflow into the rings, and tells whether all of it went. */
  drain(): boolean {
    for (const outbox of this.outboxes) outbox.drain();
    return !this.outboxes.some((outbox) => outbox.isOverflowing);
  }

  private signal(tag?: number, barrier?: Barrier): void {
    if (this.hasEnded) return;
    for (const outbox of this.outboxes) {
      if (outbox.watermark !== this.latestWatermark) outbox.writeWatermark(this.latestWatermark);
      if (tag !== undefined) outbox.elements.uint8(tag);
      if (barrier) writeBarrier(outbox.elements, barrier);
      this.send(outbox);
    }
  }

  private send(outbox: Outbox): void {
    outbox.send();
    if (outbox.isOverflowing) this.flow.blockOnOutput();
  }

  private generateRecord(options: SenderOptions): Output['record'] {
    const generator = new Generator();
    const [sender, flow, encoder] = [this, this.flow, this.encoder].map((value) => generator.bind(value));
    const ifTimed = (code: string): string => (options.hasTimestamps ? code : '');
    const write = `
      ${ifTimed(`if (outbox.watermark !== ${sender}.latestWatermark) outbox.writeWatermark(${sender}.latestWatermark);`)}
      const out = outbox.elements, at = out.claim(${frame.recordPrefixBytes(options.hasTimestamps)}), view = out.view;
      view.setUint8(at, ${frame.RECORD});
      view.setInt32(at + ${frame.SPLIT_AT}, ${flow}.split, true);
      view.setFloat64(at + ${frame.INDEX_AT}, ${flow}.indexInSplit, true);
      ${ifTimed(`view.setFloat64(at + ${frame.TIMESTAMP_AT}, timestamp, true);`)}
      try {
        if (!${encoder}.writeShaped(out, record, key)) ${encoder}.writeMisfit(out, record);
      } catch (error) {
        return ${generator.bind(options.rejectValue)}(${generator.bind(explain)}(error, record), record);
      }
      ${options.sendsEachRecord ? '' : 'if (out.length >= outbox.fullAt)'} ${sender}.send(outbox);`;
    return generator.compile(`
      let turn = ${options.subtask % this.outboxes.length};
      return function send(record, timestamp) {
        let key;
        ${route(generator, options, this.outboxes, this.keys, write)}
        ${sender}.recordsSent++;
      }`);
  }
}

/** Code that runs `write` with each `outbox` that `record` goes to. */
function route(
  generator: Generator,
  options: SenderOptions,
  outboxes: readonly Outbox[],
  keys: KeySampler | undefined,
  write: string,
): string {
  const { partitioning, keyGroups } = options;
  const all = generator.bind(outboxes);
  switch (partitioning.strategy) {
    case 'FORWARD':
    case 'GLOBAL':
      return `const outbox = ${generator.bind(outboxes[0])}; ${write}`;
    case 'BROADCAST':
      return `for (const outbox of ${all}) { ${write} }`;
    case 'SHUFFLE':
      return `const outbox = ${all}[Math.floor(Math.random() * ${outboxes.length})]; ${write}`;
    case 'CUSTOM':
      return `
        let outbox;
        try {
          outbox = ${generator.bind(chosenOutbox)}(${all}, ${generator.bind(partitioning.subtaskOf)}(record, ${outboxes.length}));
        } catch (error) {
          return ${generator.bind(options.rejectKey)}(error, record);
        }
        ${write}`;
    case 'REBALANCE':
    case 'RESCALE':
      return `const outbox = ${all}[turn]; if (++turn === ${outboxes.length}) turn = 0; ${write}`;
    case 'HASH': {
      const byKeyGroup = Array.from(
        { length: keyGroups },
        (_, keyGroup) => outboxes[subtaskOfKeyGroup(keyGroup, keyGroups, outboxes.length)],
      );
      return `
        let hash;
        try {
          key = ${generator.bind(partitioning.keyOf)}(record);
          hash = typeof key === 'string' ? ${generator.bind(hashAndStage)}(key) : ${generator.bind(hashKey)}(key);
          if (--${generator.bind(keys)}.skip < 0) ${generator.bind(keys)}.note(key, hash);
        } catch (error) {
          return ${generator.bind(options.rejectKey)}(error, record);
        }
        const outbox = ${generator.bind(byKeyGroup)}[${generator.bind(keyGroupOf)}(hash, ${keyGroups})];
        outbox.hashes.int32(hash);
        ${write}`;
    }
  }
}

function chosenOutbox(outboxes: readonly Outbox[], subtask: number): Outbox {
  if (Number.isInteger(subtask) && subtask >= 0 && subtask < outboxes.length) return outboxes[subtask];
  throw new RangeError(
    `The function given to partitionBy must return a subtask from 0 to ${outboxes.length - 1}, ` +
      `not ${inspect(refusePromise(subtask))}`,
  );
}
