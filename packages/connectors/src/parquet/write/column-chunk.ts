import { crc32 } from 'node:zlib';
import type { ByteWriter } from '@millrace/core';
import type { CompressionCodec } from 'hyparquet';
import { ByteWriter as LibraryWriter } from 'hyparquet-writer';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import type { Compress } from '../../binary/compression.ts';
import { Bounds } from './bounds.ts';
import { Dictionary } from './dictionary.ts';
import type { Column } from './column.ts';
import type { ColumnMetaData, PageHeader, SchemaElement } from './library-types.ts';
import { packBooleans, packIndexes, packLevels } from './packing.ts';

const WIDTHS: Record<string, number> = { INT32: 4, FLOAT: 4, INT64: 8, DOUBLE: 8 };

export interface Codec {
  readonly name: CompressionCodec;
  readonly compress: Compress;
}

/** The finished pages of a column in one row group. Values go into a dictionary for as long as that saves room. */
export class ColumnChunk {
  /** Of what it holds in memory. */
  bytesHeld = 0;
  private readonly pages: Buffer[] = [];
  private readonly encodings = new Set<ColumnMetaData['encodings'][number]>(['PLAIN', 'RLE']);
  private readonly dictionary: Dictionary;
  private readonly bounds: Bounds;
  private readonly column: Column;
  private readonly codec: Codec;
  private isIndexing: boolean;
  private unpackedBytes = 0;
  private entries = 0;
  private nulls = 0;

  constructor(column: Column, codec: Codec) {
    const { type, type_length: width = WIDTHS[type!] ?? 0 }: SchemaElement = column.element;
    this.column = column;
    this.codec = codec;
    this.dictionary = new Dictionary(width);
    this.bounds = new Bounds(column.element);
    this.isIndexing = type !== 'BOOLEAN';
  }

  /** Makes a page of what the column has gathered. */
  addPage(): void {
    const { values, definitions, repetitions, nulls, maxDefinition, maxRepetition, element } = this.column;
    const levels = [packLevels(repetitions, maxRepetition), packLevels(definitions, maxDefinition, nulls === 0)];
    const indexes = this.indexBytes(values, definitions.length - nulls);
    if (!indexes) this.bounds.add(values.written());
    const data = indexes ?? (element.type === 'BOOLEAN' ? packBooleans(values.written()) : values.written());
    const encoding = indexes ? 'RLE_DICTIONARY' : 'PLAIN';
    const page = this.pack(Buffer.concat([...levels, data]), {
      type: 'DATA_PAGE',
      data_page_header: {
        num_values: definitions.length,
        encoding,
        definition_level_encoding: 'RLE',
        repetition_level_encoding: 'RLE',
      },
    });
    this.pages.push(page);
    this.encodings.add(encoding);
    this.bytesHeld += page.length;
    this.entries += definitions.length;
    this.nulls += nulls;
  }

  /** For a chunk that starts at `position` in the file. */
  finish(position: number): { pages: Buffer[]; metadata: ColumnMetaData } {
    const { dictionary, column } = this;
    const header = {
      type: 'DICTIONARY_PAGE',
      dictionary_page_header: { num_values: dictionary.size, encoding: 'PLAIN' },
    } as const;
    const first = dictionary.size > 0 ? [this.pack(dictionary.plain.written(), header)] : [];
    this.bounds.add(dictionary.plain.written());
    const pages = [...first, ...this.pages];
    const size = pages.reduce((sum, page) => sum + page.length, 0);
    const metadata: ColumnMetaData = {
      type: column.element.type!,
      encodings: [...this.encodings],
      path_in_schema: column.path,
      codec: this.codec.name,
      num_values: BigInt(this.entries),
      total_uncompressed_size: BigInt(this.unpackedBytes),
      total_compressed_size: BigInt(size),
      dictionary_page_offset: first.length > 0 ? BigInt(position) : undefined,
      data_page_offset: BigInt(position + (first[0]?.length ?? 0)),
      statistics: { ...this.bounds.statistics(), null_count: BigInt(this.nulls) },
    };
    return { pages, metadata };
  }

  private indexBytes(values: ByteWriter, count: number): Uint8Array | undefined {
    if (!this.isIndexing || count === 0) return undefined;
    const { dictionary } = this;
    const [sizeBefore, bytesBefore] = [dictionary.size, dictionary.plain.length];
    const indexes = dictionary.indexesOf(values, count);
    const width = Math.max(1, 32 - Math.clz32(dictionary.size - 1));
    const addedBytes = dictionary.plain.length - bytesBefore;
    if (!indexes || addedBytes + (count * width) / 8 >= values.length) {
      this.isIndexing = false;
      dictionary.cut(sizeBefore, bytesBefore);
      return undefined;
    }
    this.bytesHeld += addedBytes;
    return packIndexes(indexes, width);
  }

  private pack(data: Buffer, header: Omit<PageHeader, `${'un' | ''}compressed_page_size`>): Buffer {
    const packed = this.codec.compress(data);
    const out = new LibraryWriter(64);
    writePageHeader(out, {
      ...header,
      uncompressed_page_size: data.length,
      compressed_page_size: packed.length,
      crc: crc32(packed) | 0,
    });
    this.unpackedBytes += out.offset + data.length;
    return Buffer.concat([out.getBytes(), packed]);
  }
}
