import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BufferPool } from '../client/buffer-pool.ts';
import { loadKafkaLibrary } from '../client/library.ts';
import type { Bytes } from './message.ts';
import { partitionOfKey } from './partitioner.ts';
import { RecordBatch, sizeAlone } from './record-batch.ts';
import { RecordFields } from './record-fields.ts';

await loadKafkaLibrary();
const kafka = await import('@platformatic/kafka');
const origin = { isTransactional: true, producerId: 2n ** 60n + 1n, epoch: 7, sequence: 2 ** 31 - 1 };

const text = fc.oneof(
  fc.string({ maxLength: 300, size: 'max' }),
  fc.string({ unit: 'binary' }),
  fc.constant('é'.repeat(9000)),
);
const data = fc.oneof(text, fc.uint8Array({ maxLength: 200, size: 'max' }));
const messages = fc.record({
  key: fc.option(data),
  value: fc.option(data),
  headers: fc.array(fc.tuple(text, fc.option(data)), { maxLength: 3 }).map((pairs) => pairs.flat()),
  timestamp: fc.oneof(fc.nat(200), fc.integer({ min: 0, max: 8.64e15 })),
});

const fields = new RecordFields();

function append(batch: RecordBatch, message: { key: Bytes; value: Bytes; headers: Bytes[]; timestamp: number }) {
  fields.load(message);
  return { added: batch.append(fields, message.timestamp), alone: sizeAlone(fields) };
}

const hex = (bytes: Bytes | undefined) =>
  bytes === null || bytes === undefined ? null : Buffer.from(bytes).toString('hex');

test("the client library's reader gets back every field", async () => {
  const compressions = fc.constantFrom('none', 'gzip', 'snappy', 'lz4');
  await fc.assert(
    fc.asyncProperty(
      fc.array(messages, { minLength: 1, maxLength: 80, size: 'max' }),
      compressions,
      async (written, compression) => {
        const batch = new RecordBatch(Infinity, written[0].timestamp, new BufferPool(0));
        for (const message of written) append(batch, message);
        const bytes = await batch.seal(kafka, compression, origin);

        const read = kafka.readRecordsBatch(kafka.Reader.from(bytes));
        expect(read).toMatchObject({
          length: bytes.length - 12,
          crc: kafka.jsCRC32C(bytes.subarray(21)),
          lastOffsetDelta: written.length - 1,
          maxTimestamp: BigInt(Math.max(...written.map(({ timestamp }) => timestamp))),
          producerId: origin.producerId,
          producerEpoch: 7,
          firstSequence: origin.sequence,
        });
        expect(
          read.records.map(({ offsetDelta, timestampDelta, key, value, headers }) => [
            offsetDelta,
            Number(read.firstTimestamp + timestampDelta),
            ...[key, value, ...headers.flat()].map(hex),
          ]),
        ).toEqual(
          written.map(({ timestamp, key, value, headers }, index) => [
            index,
            timestamp,
            ...[key, value, ...headers].map(hex),
          ]),
        );
      },
    ),
    { numRuns: 40 },
  );
});

test('a batch takes its first record whatever the size, and no other past its limit', () => {
  fc.assert(
    fc.property(fc.array(messages, { minLength: 1 }), fc.nat(2000), ([first, ...others], limit) => {
      const batch = new RecordBatch(limit, first.timestamp, new BufferPool(0));
      const { alone } = append(batch, first);
      expect(batch).toMatchObject({ count: 1, size: alone });
      for (const message of others) {
        const { size } = batch;
        const { added } = append(batch, message);
        expect(batch.size).toBe(size + added);
      }
      expect(batch.size).toBeLessThanOrEqual(Math.max(limit, alone));
    }),
  );
});

test("a key's partition follows from the client library's murmur2 of its bytes", () => {
  fc.assert(
    fc.property(data, fc.integer({ min: 1, max: 10_000 }), (key, count) => {
      fields.load({ key, value: null, headers: [] });
      expect(partitionOfKey(fields.key, fields.keySize, count)).toBe(
        (kafka.murmur2(Buffer.from(key)) & 0x7fffffff) % count,
      );
    }),
    { numRuns: 300 },
  );
});
