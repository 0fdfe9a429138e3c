import { formatSize, Unreadable } from '@millrace/core';
import { FIELD } from '../client/batch-header.ts';
import { checksumOf, type KafkaLibrary } from '../client/library.ts';
import { loadCodecs } from './decompress.ts';
import type { RecordBatch } from './record-batches.ts';
import { RecordScanner } from './record-scanner.ts';

const CODEC_BITS = 0x07;
/** A batch of many small records may be far larger than the largest record. */
const LEAST_BATCH_LIMIT = 128 * 2 ** 20;

/** Checks and decompresses a batch. One `Unreadable` stands for all of a batch that cannot be opened. */
export type OpenBatch = (batch: RecordBatch) => RecordScanner | Unreadable;

export async function batchOpener(kafka: KafkaLibrary, maxRecordSize: number): Promise<OpenBatch> {
  const codecs = await loadCodecs(kafka);
  const limit = Math.max(LEAST_BATCH_LIMIT, 2 * maxRecordSize);
  return (batch) => {
    const { bytes } = batch;
    if (checksumOf(kafka, bytes.subarray(FIELD.attributes)) !== bytes.readUInt32BE(FIELD.crc))
      return unreadable(batch, 'is damaged: its checksum does not match');
    const codec = bytes.readInt16BE(FIELD.attributes) & CODEC_BITS;
    if (codec >= codecs.length) return unreadable(batch, `is compressed with the unknown codec ${codec}`);
    try {
      const records = codecs[codec](bytes.subarray(FIELD.records), limit);
      if (records) return new RecordScanner(batch, records);
    } catch (error) {
      return unreadable(batch, `cannot be decompressed: ${(error as Error).message}`);
    }
    return unreadable(batch, `is larger than ${formatSize(limit)} when decompressed. Raise maxRecordSize to read it`);
  };
}

function unreadable({ bytes, baseOffset, nextOffset }: RecordBatch, fault: string): Unreadable {
  return new Unreadable(
    `is in a batch, of offsets ${baseOffset} to ${nextOffset - 1}, that ${fault}`,
    new Uint8Array(bytes),
  );
}
