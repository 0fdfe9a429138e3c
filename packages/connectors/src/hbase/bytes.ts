// Values as Java's `Bytes` class writes them.

import { inspect } from 'node:util';
import { Decimal } from '@millrace/core';

/** One character for each byte. Such strings sort as HBase's keys do, and cost no Buffer each. */
export type Bytes = string;

/** Both throw an error whose message goes on from a cell's name, as in "has 3 bytes, not 4". */
export interface Encoding<V> {
  write(value: V): Bytes;
  read(bytes: Bytes): V;
}

const NOT_ASCII = /[\u0080-\uffff]/;
const scratch = Buffer.alloc(8);

function refuse(value: unknown, expected: string): never {
  throw new TypeError(`must be ${expected}, not ${inspect(value, { depth: 0, maxStringLength: 40 })}`);
}

/** `store` and `load` use the start of `scratch`. */
function fixed<V>(size: number, store: (value: V) => unknown, load: () => V): Encoding<V> {
  return {
    write: (value) => (store(value), scratch.toString('latin1', 0, size)),
    read(bytes) {
      if (bytes.length !== size) throw new RangeError(`has ${bytes.length} bytes, not ${size}`);
      scratch.write(bytes, 'latin1');
      return load();
    },
  };
}

function whole(size: number): Encoding<number> {
  const limit = 2 ** (size * 8 - 1);
  const checked = (value: number): number =>
    Number.isInteger(value) && value >= -limit && value < limit
      ? value
      : refuse(value, `a whole number from ${-limit} to ${limit - 1}`);
  return fixed(
    size,
    (value) => scratch.writeIntBE(checked(value), 0, size),
    () => scratch.readIntBE(0, size),
  );
}

function toLong(value: bigint | number): bigint {
  const fits = typeof value === 'bigint' ? BigInt.asIntN(64, value) === value : Number.isSafeInteger(value);
  return fits ? BigInt(value) : refuse(value, 'a bigint of 64 bits, or a safe integer');
}

const toNumber = (value: number): number => (typeof value === 'number' ? value : refuse(value, 'a number'));
const int = whole(4);

const string: Encoding<string> = {
  write(text) {
    if (typeof text !== 'string') refuse(text, 'a string');
    return NOT_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text;
  },
  read: (bytes) => (NOT_ASCII.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes),
};

const bytes: Encoding<Uint8Array> = {
  write: (value) => (value instanceof Uint8Array ? Buffer.from(value).toString('latin1') : refuse(value, 'bytes')),
  read: (stored) => new Uint8Array(Buffer.from(stored, 'latin1')),
};

/** The scale, then the digits in two's complement, in as few bytes as hold them. */
const decimal: Encoding<Decimal> = {
  write(value) {
    const { unscaled, scale } = value instanceof Decimal ? value : refuse(value, 'a Decimal');
    let size = 1;
    while (BigInt.asIntN(size * 8, unscaled) !== unscaled) size++;
    const hex = BigInt.asUintN(size * 8, unscaled).toString(16);
    return int.write(scale) + Buffer.from(hex.padStart(size * 2, '0'), 'hex').toString('latin1');
  },
  read(stored) {
    const scale = stored.length > 4 ? int.read(stored.slice(0, 4)) : NaN;
    if (!(Math.abs(scale) <= 1000)) throw new RangeError('is not a decimal number');
    const digits = Buffer.from(stored.slice(4), 'latin1');
    return new Decimal(BigInt.asIntN(digits.length * 8, BigInt(`0x${digits.toString('hex')}`)), scale);
  },
};

const long: Encoding<bigint> = fixed(
  8,
  (value) => scratch.writeBigInt64BE(toLong(value)),
  () => scratch.readBigInt64BE(),
);

const timestamp: Encoding<Date> = {
  write: (date) =>
    date instanceof Date && !Number.isNaN(+date) ? long.write(BigInt(+date)) : refuse(date, 'a valid Date'),
  read(stored) {
    const date = new Date(Number(long.read(stored)));
    if (Number.isNaN(+date)) throw new RangeError('is beyond the range of a Date');
    return date;
  },
};

export const ENCODINGS = {
  ...{ string, bytes, byte: whole(1), short: whole(2), int, long, decimal, timestamp },
  boolean: fixed<boolean>(
    1,
    (value) => (scratch[0] = value === true ? 0xff : value === false ? 0 : refuse(value, 'a boolean')),
    () => scratch[0] !== 0,
  ),
  float: fixed<number>(
    4,
    (value) => scratch.writeFloatBE(toNumber(value)),
    () => scratch.readFloatBE(),
  ),
  double: fixed<number>(
    8,
    (value) => scratch.writeDoubleBE(toNumber(value)),
    () => scratch.readDoubleBE(),
  ),
};

/** As HBase's shell shows them. */
export function showBytes(stored: Bytes): string {
  const escape = (byte: string): string => `\\x${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return stored.slice(0, 200).replace(/[^ -[\]-~]/g, escape);
}

export function toBase64(stored: Bytes, alphabet: 'base64' | 'base64url' = 'base64'): string {
  return Buffer.from(stored, 'latin1').toString(alphabet);
}

export function fromBase64(text: string): Bytes {
  return Buffer.from(text, 'base64').toString('latin1');
}

/** The least key after all that start with `prefix`, if there is one. */
export function endOfPrefix(prefix: Bytes): Bytes | undefined {
  let last = prefix.length - 1;
  while (prefix[last] === '\xff') last--;
  return last < 0 ? undefined : prefix.slice(0, last) + String.fromCharCode(prefix.charCodeAt(last) + 1);
}
