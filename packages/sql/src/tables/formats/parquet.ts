import { parquet, type ParquetColumns } from '@millrace/connectors/parquet';
import { INT, isKind, type RowField, type SqlType } from '../../types/sql-type.ts';
import type { Options } from '../options.ts';
import type { TableFormat } from './format.ts';
import { readingRecords, writingRecords } from './records.ts';
import { wantedSlots } from './selection.ts';

const CODECS = { UNCOMPRESSED: 'none', SNAPPY: 'snappy', GZIP: 'gzip', ZSTD: 'zstd' } as const;
const SCALARS: Partial<Record<SqlType['kind'], string>> = {
  ...{ BOOLEAN: 'boolean', TINYINT: 'int32', SMALLINT: 'int32', INT: 'int32', BIGINT: 'bigint' },
  ...{ FLOAT: 'float', DOUBLE: 'number', BINARY: 'bytes', VARBINARY: 'bytes', DATE: 'date', TIME: 'int32' },
  ...{ INTERVAL_MONTHS: 'int32', INTERVAL_MILLIS: 'bigint' },
};

export function parquetFormat(options: Options): TableFormat {
  const compression = CODECS[options.oneOf('compression', ['UNCOMPRESSED', 'SNAPPY', 'GZIP', 'ZSTD']) ?? 'SNAPPY'];
  const rowGroupSize = options.size('block.size');
  options.ignore('utc-timezone', 'write.int64.timestamp', 'timestamp.time.unit', 'batch-size', 'page.size');
  options.ignore('dictionary.page.size', 'enable.dictionary', 'writer.max-padding', 'writer.version', 'validation');
  return {
    isOnlyFor: 'files',
    reader(selection) {
      const wanted = wantedSlots(selection);
      // Rows are counted by a column. All may be missing from a file, as long as one of them is there.
      const read = wanted.length > 0 ? wanted : selection.slots.slice(0, 1);
      return readingRecords(parquet<object>({ columns: structOf(read, true) }), selection);
    },
    writer: (slots) =>
      writingRecords(parquet<object>({ columns: structOf(slots, false), compression, rowGroupSize }), slots),
  };
}

function structOf(fields: readonly RowField[], isRead: boolean): ParquetColumns {
  return Object.fromEntries(fields.map(({ name, type }) => [name, declared(type, isRead)])) as ParquetColumns;
}

function declared(type: SqlType, isRead: boolean): unknown {
  if (type.kind === 'ROW') return structOf(type.fields, isRead);
  if (type.kind === 'ARRAY') return [declared(type.element, isRead)];
  if (type.kind === 'MAP') return new Map([[declared(type.key, isRead), declared(type.value, isRead)]]);
  if (type.kind === 'MULTISET') return new Map([[declared(type.element, isRead), declared(INT, isRead)]]);
  return `${scalarOf(type, isRead)}${type.nullable || isRead ? '?' : ''}`;
}

function scalarOf(type: SqlType, isRead: boolean): string {
  if (type.kind === 'DECIMAL') return isRead ? 'decimal' : `decimal(${type.precision},${type.scale})`;
  if (isKind(type, 'TIMESTAMP', 'TIMESTAMP_LTZ')) return type.precision > 6 ? 'timestamp(9)' : 'timestamp';
  return SCALARS[type.kind] ?? 'string';
}
