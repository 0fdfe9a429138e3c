import type { ColumnMetaData, PageHeader } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { loadDecompressor, type ReadCodec, requireWithin } from '../../binary/compression.ts';
import { Malformed, messageOf } from '../../binary/faults.ts';
import type { Seekable } from '../../formats/file-format.ts';
import { MAX_PAGE_BYTES } from './footer.ts';
import type { StoredPage } from './pages.ts';

const USUAL_HEADER_BYTES = 2 ** 12;
/** A header may hold the page's least and greatest value. */
const MAX_HEADER_BYTES = 2 ** 24;

const CODECS: Record<string, ReadCodec | undefined> = {
  UNCOMPRESSED: 'none',
  SNAPPY: 'snappy',
  GZIP: 'gzip',
  BROTLI: 'brotli',
  ZSTD: 'zstd',
  LZ4: 'hadoopLz4',
  LZ4_RAW: 'lz4',
};

export function startOf({ dictionary_page_offset: dictionary, data_page_offset: data }: ColumnMetaData): number {
  return Number(dictionary && dictionary < data ? dictionary : data);
}

/** The pages of a column in one row group, each read when it is asked for. The caller knows when they end. */
export async function* storedPages(file: Seekable, chunk: ColumnMetaData): AsyncGenerator<StoredPage, never> {
  const codec = CODECS[chunk.codec];
  if (!codec) throw new Malformed(`it is compressed with ${chunk.codec}, which cannot be read`);
  const decompress = await loadDecompressor(codec);
  let ahead: Buffer = Buffer.alloc(0);
  for (let position = startOf(chunk); ;) {
    if (!(position >= 0 && position < file.size)) throw new Malformed('it goes on past the end of the file');
    const [header, start] = await readHeader(file, position, ahead);
    requireWithin(header.uncompressed_page_size, MAX_PAGE_BYTES, 'a page');
    const size = requireWithin(header.compressed_page_size, Math.min(MAX_PAGE_BYTES, file.size - start), 'a page');
    position = start + size;
    // With the next header, so that a page takes one read.
    const bytes = await file.read(start, position + USUAL_HEADER_BYTES);
    ahead = bytes.subarray(size);
    yield { header, bytes: bytes.subarray(0, size), decompress };
  }
}

/** With where it ends, which only reading it tells. `ahead` is what has been read from `position` on. */
async function readHeader(file: Seekable, position: number, ahead: Buffer): Promise<[PageHeader, number]> {
  for (let size = USUAL_HEADER_BYTES; ; size *= 16) {
    const bytes = ahead.length === size ? ahead : await file.read(position, position + size);
    const reader = { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
    try {
      return [parquetHeader(reader), position + reader.offset];
    } catch (error) {
      if (bytes.length < size || size >= MAX_HEADER_BYTES)
        throw new Malformed(`a page has no valid header: ${messageOf(error)}`);
    }
  }
}
