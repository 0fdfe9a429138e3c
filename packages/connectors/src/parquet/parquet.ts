import { requireOneOf, requireOptions, type Size, toBytes, UsageError } from '@millrace/core';
import { loadCompressor } from '../binary/compression.ts';
import type { FileFormat } from '../formats/file-format.ts';
import type { Format } from '../formats/format.ts';
import { type ParquetColumns, type ParquetRow, parseStruct } from './columns.ts';
import { type Cursor, divideAtRowGroups, fileReader, type RowsPart, shareOfRows } from './read/read-file.ts';

const WRITTEN_CODECS = { snappy: 'SNAPPY', zstd: 'ZSTD', gzip: 'GZIP', none: 'UNCOMPRESSED' } as const;

export interface ParquetOptions<Columns = ParquetColumns | readonly string[]> {
  /** The only columns to read, or those to write. Without them, all are read, and written ones are inferred. */
  readonly columns?: Columns;
  /** Of written files. The default is snappy. */
  readonly compression?: keyof typeof WRITTEN_CODECS;
  /** How much, once packed, an open file holds in memory before it writes a row group. The default is 32 MiB. */
  readonly rowGroupSize?: Size;
}

/** Parquet files. */
export function parquet<const C extends ParquetColumns>(
  options: ParquetOptions<C> & { readonly columns: C },
): Format<ParquetRow<C>>;
export function parquet<T = Record<string, unknown>>(options?: ParquetOptions): Format<T>;
export function parquet<T>(options: ParquetOptions = {}): Format<T> {
  requireOptions(options, ['columns', 'compression', 'rowGroupSize'], 'parquet');
  const { columns, compression = 'snappy', rowGroupSize = '32MiB' } = options;
  requireOneOf(compression, Object.keys(WRITTEN_CODECS), 'The compression of parquet');
  const groupBytes = toBytes(rowGroupSize, 'rowGroupSize');
  const names = isNames(columns) ? columns : undefined;
  const declared = names || columns === undefined ? undefined : parseStruct(columns as ParquetColumns);
  const choice = declared?.fields ?? (names && new Map(names.map((name) => [name, undefined])));

  const files: FileFormat<T, RowsPart, Cursor> = {
    extension: '.parquet',
    isText: false,
    divide: divideAtRowGroups,
    read: fileReader<T>(choice, declared),
    shareRead: shareOfRows,
    locate: (part, offset) => ({ row: (part?.firstRow ?? 0) + offset + 1 }),
    async encoder(output) {
      if (names)
        throw new UsageError(
          "To write Parquet, give the columns their types, as in { id: 'bigint' }, or leave them out",
        );
      const codec = { name: WRITTEN_CODECS[compression], compress: await loadCompressor(compression) };
      const writing = { codec, groupBytes, output };
      if (declared) return (await import('./write/file-encoder.ts')).fileEncoder(declared, writing);
      return (await import('./write/inferring-encoder.ts')).inferringEncoder(writing);
    },
  };
  return { name: 'Parquet', files };
}

function isNames(columns: unknown): columns is readonly string[] {
  return Array.isArray(columns) && columns.length > 0 && columns.every((name) => typeof name === 'string');
}
