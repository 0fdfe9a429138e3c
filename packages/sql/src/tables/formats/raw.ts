import { isUtf8 } from 'node:buffer';
import type { Format } from '@millrace/connectors';
import { lineFiles, oneLine } from '@millrace/connectors/formats';
import { UsageError } from '@millrace/core';
import { isBinary } from '../../types/coercion.ts';
import { isText, type RowField, type SqlType, type TypeKind } from '../../types/sql-type.ts';
import type { Row } from '../../values/row.ts';
import { fromUtf8, toUtf8 } from '../../values/text.ts';
import { toExact, type Value } from '../../values/value.ts';
import type { Options } from '../options.ts';
import type { TableFormat } from './format.ts';
import { requireTypes, rowMaker } from './selection.ts';

interface Codec {
  readonly read: (bytes: Buffer) => Value;
  readonly write: (value: never) => Buffer | string;
}

/** The size of each, and the name of its accessors in a `DataView`. */
const NUMBERS: Partial<
  Record<TypeKind, readonly [number, 'Int8' | 'Int16' | 'Int32' | 'BigInt64' | 'Float32' | 'Float64']>
> = {
  BOOLEAN: [1, 'Int8'],
  TINYINT: [1, 'Int8'],
  SMALLINT: [2, 'Int16'],
  INT: [4, 'Int32'],
  BIGINT: [8, 'BigInt64'],
  FLOAT: [4, 'Float32'],
  DOUBLE: [8, 'Float64'],
};

/** A message, or a line of a file, is the value of the one column. */
export function rawFormat(options: Options, columns: readonly RowField[]): TableFormat {
  if (columns.length !== 1) options.failTable(`has ${columns.length} columns for the format raw, which holds one`);
  requireTypes(
    options,
    columns,
    (type) => !isText(type) && !isBinary(type) && !NUMBERS[type.kind] && 'holds only text, bytes or a number',
  );
  options.refuse('charset', "Only 'UTF-8' is. For a file, set the option 'encoding'", 'utf-8');
  const [{ name, type }] = columns;
  const { read, write } = codecOf(
    type,
    options.oneOf('endianness', ['big-endian', 'little-endian']) === 'little-endian',
  );

  function format(toRow: (values: Value[]) => Row, position: number | undefined): Format<Row> {
    function valueOf(row: Row): never {
      const value = row[`c${position!}`];
      if (value === null) throw new TypeError(`The format raw has no NULL, and the column ${name} is NULL`);
      return value as never;
    }
    const parse = (line: string): Row => toRow([isText(type) ? line : toUtf8(line)]);
    const stringify = (row: Row): string =>
      oneLine(isText(type) ? valueOf(row) : lineOf(valueOf(row)), 'The format raw');
    return {
      name: 'raw',
      files: lineFiles({ extension: '.txt', parse, stringify }),
      messages: {
        mediaType: 'application/octet-stream',
        decode: (bytes, start, end) => toRow([read(bytes.subarray(start, end))]),
        encode: (row) => write(valueOf(row)),
      },
    };
  }

  return {
    isOnlyFor: NUMBERS[type.kind] && 'messages',
    reader: (selection) => format(rowMaker(selection), undefined),
    writer: (slots) => format(rowMaker({ width: 0, slots: [], metadata: [], timeZone: 'UTC' }), slots[0].position),
  };
}

function lineOf(bytes: string): string {
  if (isUtf8(Buffer.from(bytes, 'latin1'))) return fromUtf8(bytes);
  throw new TypeError('A file in the format raw holds lines of UTF-8, and these bytes are not that');
}

function codecOf(type: SqlType, isLittleEndian: boolean): Codec {
  if (isBinary(type))
    return { read: (bytes) => bytes.toString('latin1'), write: (bytes: string) => Buffer.from(bytes, 'latin1') };
  if (isText(type))
    return { read: (bytes) => (isUtf8(bytes) ? bytes.toString() : refuse('is not UTF-8 text')), write: String };
  const [size, accessor] = NUMBERS[type.kind]!;
  const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, size);
  return {
    read(bytes) {
      if (bytes.length !== size) refuse(`has ${bytes.length} bytes, and a raw ${type.kind} has ${size}`);
      const number = viewOf(bytes)[`get${accessor}`](0, isLittleEndian);
      return typeof number === 'bigint' ? toExact(number) : type.kind === 'BOOLEAN' ? number !== 0 : number;
    },
    write(value: number) {
      const bytes = Buffer.alloc(size);
      viewOf(bytes)[`set${accessor}`](
        0,
        (accessor === 'BigInt64' ? BigInt(value) : Number(value)) as never,
        isLittleEndian,
      );
      return bytes;
    },
  };
}

function refuse(fault: string): never {
  throw new UsageError(fault);
}
