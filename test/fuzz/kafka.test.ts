// Any answer to a fetch gives messages, or an error that names an offset. Checksums are mended after the damage, as a
// faulty producer's would be right.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FIELD } from '../../packages/connectors/src/kafka/client/batch-header.ts';
import { loadKafkaLibrary } from '../../packages/connectors/src/kafka/client/library.ts';
import { batchOpener } from '../../packages/connectors/src/kafka/source/open-batch.ts';
import { splitIntoBatches } from '../../packages/connectors/src/kafka/source/record-batches.ts';
import { Unreadable } from '../../packages/core/src/index.ts';
import { damaged, MANY } from './test-support/damage.ts';

await loadKafkaLibrary();
const kafka = await import('@platformatic/kafka');
const openBatch = await batchOpener(kafka, 1000);

const messages: any[] = ['a', 'bb', 'c'.repeat(150)].map((text, i) => ({
  key: i ? Buffer.from(text) : undefined,
  value: Buffer.from(text),
  headers: new Map([[Buffer.from('name'), Buffer.from(text)]]),
  timestamp: BigInt(1e12 + i),
}));
const samples = (['none', 'none', 'gzip', 'snappy', 'lz4'] as const).map(
  (compression) => kafka.createRecordsBatch(messages, { compression }).buffer,
);

/** Where each part of each message starts and ends, with the length of the bytes that it is in. */
function partsOf(fetched: Buffer) {
  const parts: number[][] = [];
  for (const batch of splitIntoBatches(fetched, [], { topic: 't', partition: 0 })) {
    batch.bytes.writeUInt32BE(kafka.crc32c(batch.bytes.subarray(FIELD.attributes)), FIELD.crc);
    const scanner = openBatch(batch);
    while (!(scanner instanceof Unreadable) && scanner.next()) {
      const add = (start: number, end: number) => parts.push([start, end, scanner.bytes.length]);
      add(scanner.keyStart, scanner.keyEnd);
      add(scanner.valueStart, scanner.valueEnd);
      scanner.forEachHeader((_, start, end) => add(start, end));
    }
  }
  return parts;
}

test('a damaged batch', () => {
  for (const sample of samples) expect(partsOf(sample)).toHaveLength(9);
  fc.assert(
    fc.property(damaged(samples), (fetched) => {
      let parts: number[][];
      try {
        parts = partsOf(fetched);
      } catch (error) {
        expect((error as Error).message).toMatch(/^(Offset|The Kafka batch at offset) -?\d+ /);
        return;
      }
      expect(parts.filter(([start, end, length]) => !(start <= end && end <= length))).toEqual([]);
    }),
    { numRuns: 5 * MANY.numRuns },
  );
});
