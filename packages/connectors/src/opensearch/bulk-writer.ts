import { formatSize, type SinkContext, type SinkWriter } from '@millrace/core';
import type { BulkSender, Refusal } from './bulk.ts';
import type { Operation } from './operation.ts';

export interface BulkLimits {
  readonly records: number;
  readonly bytes: number;
  readonly recordBytes: number;
}

/** Fills one request while the one before it is under way, and no more: that bounds memory and keeps the order. */
export function bulkWriter<T>(
  toOperation: (record: T) => Operation,
  sender: BulkSender,
  limits: BulkLimits,
  { reject }: SinkContext,
): SinkWriter<T> {
  let filling: Operation[] = [];
  let bytes = 0;
  let underWay: Promise<Refusal[]> | undefined;

  async function settle(): Promise<void> {
    const refusals = (await underWay) ?? [];
    underWay = undefined;
    for (const { error, record } of refusals) reject(error, record);
  }

  async function sendFilled(): Promise<void> {
    await settle();
    underWay = sender.send(filling);
    // The next `settle` reports it.
    underWay.catch(() => {});
    filling = [];
    bytes = 0;
  }

  return {
    write(record) {
      const operation = toOperation(record);
      const size = Buffer.byteLength(operation.lines);
      if (size > limits.recordBytes)
        throw new RangeError(`The document has ${size} bytes, and maxRecordSize is ${formatSize(limits.recordBytes)}`);
      filling.push(operation);
      bytes += size;
      return filling.length >= limits.records || bytes >= limits.bytes ? sendFilled() : undefined;
    },
    async flush() {
      if (filling.length > 0) await sendFilled();
      await settle();
    },
  };
}
