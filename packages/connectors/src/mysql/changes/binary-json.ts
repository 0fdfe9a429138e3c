// MySQL's stored JSON, to the very text that a query gives: a row that is taken back must equal the one that was copied.

import { EventReader } from './event-reader.ts';
import { dateTimeText, readDecimal, readInteger, timeText } from './packed-values.ts';

const [SMALL_OBJECT, LARGE_OBJECT, LARGE_ARRAY, LITERAL, INT16, UINT16, UINT32, UINT64, DOUBLE, STRING] = [
  0, 1, 3, 4, 5, 6, 8, 10, 11, 12,
];
const [TIMESTAMP, DATE, TIME, DATETIME, DECIMAL] = [7, 10, 11, 12, 246];
const LITERALS = ['null', 'true', 'false'];

export function jsonText(stored: Buffer): string {
  return stored.length === 0 ? 'null' : valueText(stored[0], new EventReader(stored, 1));
}

function valueText(type: number, reader: EventReader): string {
  if (type <= LARGE_ARRAY) return containerText(type, reader);
  if (type === LITERAL) return LITERALS[reader.unsigned(1)];
  // Signed and unsigned, of 2, 4 and 8 bytes.
  if (type <= UINT64) return readInteger(reader, 2 << ((type - INT16) >> 1), type % 2 === 0);
  if (type === DOUBLE) return doubleText(reader.bytes.readDoubleLE(reader.at));
  if (type === STRING) return JSON.stringify(reader.text(readLength(reader)));
  const columnType = reader.unsigned(1);
  return opaqueText(columnType, new EventReader(reader.take(readLength(reader))));
}

function containerText(type: number, reader: EventReader): string {
  const { bytes, at: start } = reader;
  const size = type % 2 === 1 ? 4 : 2;
  const count = reader.unsigned(size);
  reader.skip(size);
  const pointedAt = (): EventReader => new EventReader(bytes, start + reader.unsigned(size));
  const isObject = type === SMALL_OBJECT || type === LARGE_OBJECT;
  const keys = Array.from({ length: count }, () =>
    isObject ? `${JSON.stringify(pointedAt().text(reader.unsigned(2)))}: ` : '',
  );
  const items = keys.map((key) => {
    const itemType = reader.unsigned(1);
    const isInline = itemType >= LITERAL && itemType <= (size === 4 ? UINT32 : UINT16);
    return key + valueText(itemType, isInline ? new EventReader(bytes, reader.skip(size)) : pointedAt());
  });
  return isObject ? `{${items.join(', ')}}` : `[${items.join(', ')}]`;
}

function doubleText(value: number): string {
  const [mantissa, power] = Math.abs(value).toExponential().split('e');
  const [digits, point] = [mantissa.replace('.', ''), Number(power) + 1];
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  if (point < -14 || (point > 15 && digits.length <= point)) return `${sign}${mantissa}e${Number(power)}`;
  if (point <= 0) return `${sign}0.${'0'.repeat(-point)}${digits}`;
  return `${sign}${digits.slice(0, point).padEnd(point, '0')}.${digits.slice(point) || '0'}`;
}

/** A value of one of SQL's own types. */
function opaqueText(columnType: number, reader: EventReader): string {
  if (columnType === DECIMAL) return readDecimal(reader, reader.unsigned(1), reader.unsigned(1));
  if (![TIMESTAMP, DATE, TIME, DATETIME].includes(columnType))
    return `"base64:type${columnType}:${reader.bytes.toString('base64').replace(/.{76}(?=.)/g, '$&\n')}"`;
  const packed = reader.bytes.readBigInt64LE();
  const size = packed < 0n ? -packed : packed;
  const [whole, fraction] = [Number(size >> 24n), `.${String(size & 0xffffffn).padStart(6, '0')}`];
  if (columnType === TIME) return `"${packed < 0n ? '-' : ''}${timeText(whole)}${fraction}"`;
  return `"${columnType === DATE ? dateTimeText(whole).slice(0, 10) : dateTimeText(whole) + fraction}"`;
}

function readLength(reader: EventReader): number {
  for (let length = 0, weight = 1; ; weight *= 128) {
    const byte = reader.unsigned(1);
    length += (byte & 127) * weight;
    if (byte < 128) return length;
  }
}
