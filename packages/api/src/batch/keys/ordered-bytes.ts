// Values as bytes that compare as the values do. Each begins with a tag, and ends in a way that no longer one begins.

import { inspect } from 'node:util';
import { type ByteWriter, Decimal, isMoment, nanosecondsOf, refusePromise } from '@millrace/core';

/** Values of different types are in this order. */
const TAG = {
  end: 0,
  nullFirst: 1,
  false: 2,
  true: 3,
  number: 4,
  moment: 5,
  string: 6,
  bytes: 7,
  tuple: 8,
  nullLast: 9,
};
/** How a number compares with the double that is nearest to it. */
const [BELOW, EXACT, ABOVE] = [0, 1, 2];
const MAX_DEPTH = 32;
/** A unit from here on takes three bytes. */
const WIDE = 0xfe;

const bits = new DataView(new ArrayBuffer(8));

export function writeOrdered(out: ByteWriter, value: unknown, isNullLast: boolean, depth = 0): void {
  if (typeof value === 'number') writeDouble(out, TAG.number, value, EXACT);
  else if (typeof value === 'string') writeString(out, TAG.string, value);
  else if (value === null || value === undefined) out.uint8(isNullLast ? TAG.nullLast : TAG.nullFirst);
  else if (typeof value === 'boolean') out.uint8(value ? TAG.true : TAG.false);
  else if (typeof value === 'bigint' || value instanceof Decimal) writeExactly(out, value);
  else if (isMoment(value)) {
    writeDouble(out, TAG.moment, value.getTime(), EXACT);
    writeWord(out, nanosecondsOf(value));
  } else if (value instanceof Uint8Array) writeString(out, TAG.bytes, Buffer.from(value).toString('latin1'));
  else if (Array.isArray(value) && depth < MAX_DEPTH) {
    out.uint8(TAG.tuple);
    for (const part of value) writeOrdered(out, part, isNullLast, depth + 1);
    out.uint8(TAG.end);
  } else {
    throw new TypeError(
      `Records are sorted by a number, a string, a date, or a tuple of those, not by ${inspect(refusePromise(value), { depth: 0 })}`,
    );
  }
}

/** Turns the order of what has been written since `from` around. */
export function invert(out: ByteWriter, from: number): void {
  const { view, length } = out;
  for (let at = from; at < length; at++) view.setUint8(at, ~view.getUint8(at));
}

/**
 * NaN is the greatest, and -0 equals 0. The last 16 bits of a whole number below 2^37 are 0, so those, and `after`, are
 * written only where they are not as usual. The byte before them says whether they are less, or greater.
 */
function writeDouble(out: ByteWriter, before: number, value: number, after: number): void {
  bits.setFloat64(0, value + 0, true);
  const isNaN = value !== value;
  const high = isNaN ? 0x7ff80000 : bits.getInt32(4, true);
  const sign = high >> 31;
  const low = (isNaN ? 0 : bits.getInt32(0, true)) ^ sign;
  const unusual = (low & 0xffff) - (sign & 0xffff) || after - EXACT;
  const at = out.claim(11);
  const { view } = out;
  view.setUint8(at, before);
  view.setInt32(at + 1, high ^ (sign | 0x80000000));
  view.setUint16(at + 5, low >>> 16);
  view.setUint8(at + 7, unusual === 0 ? EXACT : unusual < 0 ? BELOW : ABOVE);
  if (unusual === 0) return void (out.length = at + 8);
  view.setUint16(at + 8, low);
  view.setUint8(at + 10, after);
}

function writeWord(out: ByteWriter, value: number): void {
  const at = out.claim(4);
  out.view.setInt32(at, value ^ 0x80000000);
}

/** By UTF-16 unit, as `<` compares. */
function writeString(out: ByteWriter, tag: number, text: string): void {
  let at = out.claim(2 + 3 * text.length);
  const { view } = out;
  view.setUint8(at++, tag);
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit < WIDE) view.setUint8(at++, unit + 1);
    else {
      view.setUint8(at, WIDE + 1);
      view.setUint16(at + 1, unit);
      at += 3;
    }
  }
  view.setUint8(at, TAG.end);
  out.length = at + 1;
}

/** Among numbers, by value. Its digits follow the nearest double, unless that is the same number. */
function writeExactly(out: ByteWriter, value: bigint | Decimal): void {
  const near = typeof value === 'bigint' ? Number(value) : value.toNumber();
  if (typeof value === 'bigint' && Number.isSafeInteger(near)) return writeDouble(out, TAG.number, near, EXACT);
  const { unscaled, scale } = Decimal.from(value);
  const order = Number.isFinite(near) ? Decimal.from(value).compare(near) : -Math.sign(near);
  writeDouble(out, TAG.number, near, order === 0 ? EXACT : order < 0 ? BELOW : ABOVE);
  if (order === 0) return;
  const from = out.length;
  const digits = String(unscaled < 0n ? -unscaled : unscaled);
  writeWord(out, digits.length - scale);
  writeString(out, TAG.string, digits.slice(0, lengthWithoutZeros(digits)));
  if (unscaled < 0n) invert(out, from);
}

function lengthWithoutZeros(digits: string): number {
  let length = digits.length;
  while (digits[length - 1] === '0') length--;
  return length;
}
