import { crc32 } from 'node:zlib';
import { formatSize, UsageError } from '@millrace/core';
import { type Decompress, loadDecompressor, type ReadCodec } from '../binary/compression.ts';
import { Malformed, messageOf, Shortfall, shown } from '../binary/faults.ts';
import { Scanner } from '../binary/scanner.ts';
import { type Input, RecordFault } from '../formats/file-format.ts';
import type { Window } from '../formats/windows.ts';
import { type Header, SYNC_BYTES } from './container-header.ts';
import { readLength } from './scalars.ts';

const CODECS = new Map<string, ReadCodec>([
  ['null', 'none'],
  ['deflate', 'deflate'],
  ['snappy', 'snappy'],
  ['zstandard', 'zstd'],
]);

interface Block {
  readonly count: number;
  readonly data: Scanner;
}

/** Takes the next block from a window, if that is whole. `offset` is the number of its first record. */
export type TakeBlock = (window: Window, offset: number) => Block | undefined;

export async function blockTaker(header: Header, { name, maxRecordBytes: limit }: Input): Promise<TakeBlock> {
  const codec = CODECS.get(header.codec);
  if (!codec) {
    throw new UsageError(
      `${name} is compressed with ${shown(header.codec)}. Avro is read with ${[...CODECS.keys()].join(', ')}`,
    );
  }
  const decompress = codec === 'snappy' ? withChecksum(await loadDecompressor(codec)) : await loadDecompressor(codec);
  const sync = Buffer.from(header.sync, 'hex');

  function take(window: Window): Block {
    const input = new Scanner(window.bytes, window.used);
    const [count, size] = [readLength(input), readLength(input)];
    if (size > limit) {
      throw new Malformed(
        `it claims ${size} bytes, and the limit is ${formatSize(limit)}. Raise maxRecordSize if that is meant`,
      );
    }
    const packed = input.view(size);
    if (!input.view(SYNC_BYTES).equals(sync)) throw new Malformed("it does not end with the file's sync marker");
    const data = new Scanner(decompress(packed, limit));
    // Of its own, since the items within the records have the same bytes to share.
    new Scanner(data.bytes).claimItems(count);
    window.used = input.at;
    return { count, data };
  }

  return (window, offset) => {
    if (window.used === window.bytes.length) return undefined;
    try {
      return take(window);
    } catch (error) {
      if (error instanceof Shortfall && !window.isEnd) return undefined;
      const fault = error instanceof Shortfall ? 'is cut short' : `cannot be read: ${messageOf(error)}`;
      throw new RecordFault(`starts a block at byte ${window.position + window.used} that ${fault}`, offset);
    }
  };
}

function withChecksum(decompress: Decompress): Decompress {
  return (bytes, limit) => {
    const data = decompress(bytes.subarray(0, -4), limit);
    if (crc32(data) === bytes.readUInt32BE(bytes.length - 4)) return data;
    throw new Malformed('its checksum is wrong');
  };
}
