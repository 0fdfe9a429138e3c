// MySQL's stored forms of numbers and times, each to the text that a query gives.

import type { EventReader } from './event-reader.ts';

const DIGITS_PER_GROUP = 9;
const BYTES_OF_DIGITS = [0, 1, 1, 2, 2, 3, 3, 4, 4, 4];

const padded = (number: number, width = 2): string => String(number).padStart(width, '0');

export function readInteger(reader: EventReader, size: number, isUnsigned: boolean): string {
  const [{ bytes }, at] = [reader, reader.skip(size)];
  if (size === 8) return String(isUnsigned ? bytes.readBigUInt64LE(at) : bytes.readBigInt64LE(at));
  return String(isUnsigned ? bytes.readUIntLE(at, size) : bytes.readIntLE(at, size));
}

/** Groups of nine digits, outward from the point. The first bit is flipped, and all are in a negative number. */
export function readDecimal(reader: EventReader, precision: number, scale: number): string {
  const isNegative = reader.bytes[reader.at] < 0x80;
  let isFirst = true;
  function group(digits: number): string {
    const size = BYTES_OF_DIGITS[digits];
    if (size === 0) return '';
    const stored = reader.bigEndian(size) ^ (isFirst ? 0x80 << (8 * size - 8) : 0);
    isFirst = false;
    return padded(isNegative ? ~stored & (-1 >>> (32 - 8 * size)) : stored, digits);
  }

  let whole = group((precision - scale) % DIGITS_PER_GROUP);
  while (whole.length < precision - scale) whole += group(DIGITS_PER_GROUP);
  let fraction = '';
  while (fraction.length < scale) fraction += group(Math.min(DIGITS_PER_GROUP, scale - fraction.length));
  return `${isNegative ? '-' : ''}${whole.replace(/^0+/, '') || '0'}${scale > 0 ? '.' : ''}${fraction}`;
}

export function readDate(reader: EventReader): string {
  const packed = reader.unsigned(3);
  return `${padded(packed >> 9, 4)}-${padded((packed >> 5) & 15)}-${padded(packed & 31)}`;
}

export function readDateTime(reader: EventReader, digits: number): string {
  return dateTimeText(reader.bigEndian(5) - 2 ** 39) + fractionText(readMicroseconds(reader, digits));
}

/** In UTC. */
export function readTimestamp(reader: EventReader, digits: number): string {
  const [seconds, microseconds] = [reader.bigEndian(4), readMicroseconds(reader, digits)];
  const whole =
    seconds + microseconds === 0
      ? dateTimeText(0)
      : new Date(seconds * 1000).toISOString().slice(0, 19).replace('T', ' ');
  return whole + fractionText(microseconds);
}

/** Its whole part and its fraction are one number, with a bias. */
export function readTime(reader: EventReader, digits: number): string {
  const size = (digits + 1) >> 1;
  const [packed, one] = [reader.bigEndian(3 + size) - 2 ** (23 + 8 * size), 2 ** (8 * size)];
  const microseconds = (Math.abs(packed) % one) * 100 ** (3 - size);
  return (packed < 0 ? '-' : '') + timeText(Math.floor(Math.abs(packed) / one)) + fractionText(microseconds);
}

export function dateTimeText(packed: number): string {
  const date = Math.floor(packed / 2 ** 17);
  const months = date >> 5;
  return `${padded(Math.floor(months / 13), 4)}-${padded(months % 13)}-${padded(date & 31)} ${timeText(packed % 2 ** 17)}`;
}

export function timeText(packed: number): string {
  return `${padded(packed >> 12)}:${padded((packed >> 6) & 63)}:${padded(packed & 63)}`;
}

function fractionText(microseconds: number): string {
  return microseconds === 0 ? '' : `.${padded(microseconds, 6).replace(/0+$/, '')}`;
}

function readMicroseconds(reader: EventReader, digits: number): number {
  const size = (digits + 1) >> 1;
  return reader.bigEndian(size) * 100 ** (3 - size);
}
