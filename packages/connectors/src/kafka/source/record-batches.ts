// Kafka stores and sends records in the batches that producers made, each with a header of fixed layout.

import { UsageError } from '@millrace/core';
import { FIELD } from '../client/batch-header.ts';
import { describePartition, type TopicPartition } from './split.ts';

const MAGIC = 2;
const IS_TRANSACTIONAL = 0x10;
const IS_MARKER = 0x20;

export interface AbortedTransaction {
  readonly producerId: bigint;
  readonly firstOffset: number;
}

export interface RecordBatch {
  /** With the header. */
  readonly bytes: Buffer;
  readonly baseOffset: number;
  /** From the header, since compaction may have removed the last records, or all. */
  readonly nextOffset: number;
  readonly epoch: number;
  /** It is a transaction's marker, or part of an aborted one. */
  readonly isHidden: boolean;
  /** Called once the reader is done with it, and so with all before it. Their bytes may then be overwritten. */
  onPassed?: () => void;
}

/** The whole batches of one partition's answer to a fetch, in order. */
export function splitIntoBatches(
  fetched: Buffer,
  aborted: readonly AbortedTransaction[],
  source: TopicPartition,
): RecordBatch[] {
  const toBegin = aborted.toSorted((a, b) => b.firstOffset - a.firstOffset);
  const aborting = new Set<bigint>();
  const batches: RecordBatch[] = [];
  for (let at = 0; at + FIELD.magic < fetched.length;) {
    const size = FIELD.leaderEpoch + fetched.readUInt32BE(at + FIELD.length);
    if (at + size > fetched.length) break;
    const bytes = fetched.subarray(at, (at += size));
    const baseOffset = readInt64(bytes, FIELD.baseOffset);
    if (bytes[FIELD.magic] !== MAGIC || size < FIELD.records) {
      throw new UsageError(
        `Offset ${baseOffset} of ${describePartition(source)} is damaged, or in a format from before Kafka 0.11`,
      );
    }
    const nextOffset = baseOffset + bytes.readInt32BE(FIELD.lastOffsetDelta) + 1;
    const attributes = bytes.readInt16BE(FIELD.attributes);
    let isHidden = (attributes & IS_MARKER) !== 0;
    if (attributes & IS_TRANSACTIONAL && aborted.length > 0) {
      while (toBegin.length > 0 && toBegin.at(-1)!.firstOffset < nextOffset) aborting.add(toBegin.pop()!.producerId);
      const producerId = bytes.readBigInt64BE(FIELD.producerId);
      // A producer has one transaction at a time, so its next marker ends the aborted one.
      if (isHidden) aborting.delete(producerId);
      else isHidden = aborting.has(producerId);
    }
    batches.push({ bytes, baseOffset, nextOffset, epoch: bytes.readInt32BE(FIELD.leaderEpoch), isHidden });
  }
  return batches;
}

/** Offsets and times stay far below 2^53. */
export function readInt64(bytes: Buffer, at: number): number {
  return bytes.readInt32BE(at) * 2 ** 32 + bytes.readUInt32BE(at + 4);
}
