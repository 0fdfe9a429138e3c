// Files with a header or a footer cannot be joined. Their pieces wait as plain records, which one encoder then writes.

import { ByteReader, ByteWriter, encodeValue, readValue, writeValue } from '@millrace/core';
import type { Encoder, Output } from '../../formats/file-format.ts';
import type { Writing } from './sink-options.ts';

export const SPOOL_EXTENSION = '.records';
const BLOCK_BYTES = 64 * 1024;

/** Each record also goes through the real format, so that one which that refuses fails now, and can be skipped. */
export function spooled<T>({ files }: Writing<T>): Writing<T> {
  const encoder = async (output: Output): Promise<Encoder<T>> => spoolEncoder(output, await files.encoder(() => {}));
  return { files: { extension: SPOOL_EXTENSION, encoder }, isGzip: false };
}

/** Writes blocks of records, each after its length. */
function spoolEncoder<T>(output: Output, trial: Encoder<T>): Encoder<T> {
  const block = new ByteWriter(2 * BLOCK_BYTES);
  function endBlock(): void {
    if (block.length === 0) return;
    const length = Buffer.alloc(4);
    length.writeUInt32LE(block.length);
    output(Buffer.concat([length, block.bytes.subarray(0, block.length)]));
    block.length = 0;
  }
  return {
    write(record) {
      if (block.length >= BLOCK_BYTES) endBlock();
      const before = block.length;
      const undo = (error: unknown): never => {
        block.length = before;
        // This names the field that cannot be stored, if that is the fault.
        encodeValue(record, 'record');
        throw error;
      };
      try {
        writeValue(block, record);
        return trial.write(record)?.catch(undo);
      } catch (error) {
        undo(error);
      }
    },
    async end() {
      endBlock();
      await trial.end();
    },
  };
}

/** The records of each block. */
export async function* readSpool<T>(chunks: Iterable<Buffer> | AsyncIterable<Buffer>): AsyncGenerator<T[]> {
  let held: Buffer[] = [];
  let [heldBytes, neededBytes] = [0, 4];
  for await (const chunk of chunks) {
    held.push(Buffer.from(chunk));
    if ((heldBytes += chunk.length) < neededBytes) continue;
    let bytes = Buffer.concat(held);
    while (bytes.length >= (neededBytes = 4 + (bytes.length < 4 ? 0 : bytes.readUInt32LE()))) {
      const block = new ByteReader(bytes.subarray(4, neededBytes));
      const records: T[] = [];
      while (block.position < block.bytes.length) records.push(readValue(block) as T);
      yield records;
      bytes = bytes.subarray(neededBytes);
    }
    [held, heldBytes] = [[bytes], bytes.length];
  }
}
