// From a value in the binlog to the one that a scan gives.

import { textParser } from '../../database/from-text.ts';
import { typeOf } from '../describe.ts';
import { jsonText } from './binary-json.ts';
import { textDecoderOf } from './charsets.ts';
import type { EventReader } from './event-reader.ts';
import { readDate, readDateTime, readDecimal, readInteger, readTime, readTimestamp } from './packed-values.ts';
import { type MappedColumn, TYPE } from './table-map.ts';

type Read = (reader: EventReader) => unknown;

/** `declared` is the type, as nearly as the binlog tells it. */
type Reading = readonly [declared: string, read: Read];

const INTEGER_SIZES = new Map([
  [TYPE.TINY, 1],
  [TYPE.SHORT, 2],
  [TYPE.INT24, 3],
  [TYPE.LONG, 4],
  [TYPE.LONGLONG, 8],
]);

/** MariaDB's types that the binlog has as BINARY. */
const SPELLINGS: Partial<Record<string, (bytes: Buffer) => string>> = {
  uuid: (bytes) => bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
  inet4: (bytes) => bytes.join('.'),
  inet6: inet6Text,
};

/** Undefined for a type that cannot be read. `baseType` is the catalog's. */
export function readingOf(column: MappedColumn, charset: string, baseType = ''): Reading | undefined {
  const { type, size, scale, isUnsigned = false } = column;
  const parsed = (declared: string, readText: (reader: EventReader) => string): Reading => {
    const parse = textParser(typeOf(declared));
    return [declared, (reader) => parse(readText(reader))];
  };
  const integerSize = INTEGER_SIZES.get(type);
  if (integerSize)
    return parsed(integerSize === 8 ? 'bigint' : 'int', (reader) => readInteger(reader, integerSize, isUnsigned));
  switch (type) {
    case TYPE.YEAR:
      return ['year', (reader) => reader.bytes[reader.skip(1)] && reader.bytes[reader.at - 1] + 1900];
    case TYPE.FLOAT:
      return ['float', (reader) => reader.bytes.readFloatLE(reader.skip(4))];
    case TYPE.DOUBLE:
      return ['double', (reader) => reader.bytes.readDoubleLE(reader.skip(8))];
    case TYPE.DECIMAL:
      return parsed(`decimal(${size},${scale})`, (reader) => readDecimal(reader, size, scale));
    case TYPE.DATE:
      return parsed('date', readDate);
    case TYPE.DATETIME:
      return parsed('datetime', (reader) => readDateTime(reader, size));
    case TYPE.TIMESTAMP:
      return parsed('timestamp', (reader) => readTimestamp(reader, size));
    case TYPE.TIME:
      return parsed('time', (reader) => readTime(reader, size));
    case TYPE.BIT:
      return [
        `bit(${size})`,
        (reader) => (size === 1 ? reader.unsigned(1) === 1 : new Uint8Array(reader.take((size + 7) >> 3))),
      ];
    case TYPE.JSON:
      return ['json', (reader) => jsonText(reader.take(reader.unsigned(size)))];
    case TYPE.ENUM:
    case TYPE.SET:
      return labelReading(column, charset);
    case TYPE.GEOMETRY:
      return stringReading(column, 'binary', baseType);
    default:
      return [TYPE.CHAR, TYPE.VARCHAR, TYPE.BLOB].includes(type) ? stringReading(column, charset, baseType) : undefined;
  }
}

function stringReading({ type, size }: MappedColumn, charset: string, baseType: string): Reading | undefined {
  const lengthSize = type === TYPE.CHAR || type === TYPE.VARCHAR ? (size > 255 ? 2 : 1) : size;
  const take = (reader: EventReader): Buffer => reader.take(reader.unsigned(lengthSize));
  const decode = textDecoderOf(charset);
  if (charset !== 'binary') return decode && ['text', (reader) => decode(take(reader))];
  if (type !== TYPE.CHAR) return ['blob', (reader) => new Uint8Array(take(reader))];
  // The zeros at its end are left out.
  const takeWhole = (reader: EventReader): Buffer => Buffer.concat([take(reader)], size);
  const spell = SPELLINGS[baseType];
  return spell
    ? [baseType, (reader) => spell(takeWhole(reader))]
    : ['binary', (reader) => new Uint8Array(takeWhole(reader))];
}

function labelReading({ type, size, labels: stored = [] }: MappedColumn, charset: string): Reading | undefined {
  const decode = textDecoderOf(charset);
  if (!decode) return undefined;
  const labels = stored.map(decode);
  if (type === TYPE.ENUM) return ['enum', (reader) => labels[reader.unsigned(size) - 1] ?? ''];
  return [
    'set',
    (reader) => {
      const bits = reader.take(size);
      return labels.filter((_, at) => bits[at >> 3] & (1 << (at & 7))).join();
    },
  ];
}

/** As MariaDB writes it, which shortens even a single group of zeros. */
function inet6Text(bytes: Buffer): string {
  const groups = Array.from({ length: 8 }, (_, at) => bytes.readUInt16BE(2 * at).toString(16));
  let [start, length] = [0, 0];
  for (let at = 0, run = 0; at < groups.length; at++) {
    run = groups[at] === '0' ? run + 1 : 0;
    if (run > length) [start, length] = [at + 1 - run, run];
  }
  const holdsInet4 = start === 0 && (length === 6 || (length === 5 && groups[5] === 'ffff'));
  if (holdsInet4) return `::${length === 5 ? 'ffff:' : ''}${bytes.subarray(12).join('.')}`;
  return length === 0
    ? groups.join(':')
    : `${groups.slice(0, start).join(':')}::${groups.slice(start + length).join(':')}`;
}
