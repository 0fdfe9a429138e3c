// Strings and numbers, read straight from UTF-8 bytes. Decoding a whole chunk first would be slower, and any string cut
// from it would keep all of it alive.

import { isUtf8 } from 'node:buffer';
import { readShortString, UsageError } from '@millrace/core';

export const TAB = 0x09;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const POINT = 0x2e;
export const MINUS = 0x2d;
export const ZERO = 0x30;
const ZEROS = 0x30303030;
const LETTER_F = 0x66;
/** Four letters as one word. */
export const [TRUE, ALSE, NULL] = ['true', 'alse', 'null'].map((letters) => Buffer.from(letters).readInt32LE());

/** So many digits make a whole number that a double holds exactly, and one division then rounds correctly. */
export const EXACT_DIGITS = 15;
export const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, exponent) => Number(`1e${exponent}`));

/** For a longer string, a call into Node's native code is quicker than a loop. */
const SHORT_STRING = 31;

export class ByteText {
  bytes: Buffer = Buffer.alloc(0);
  view: DataView = new DataView(new ArrayBuffer(0));
  size = 0;
  /** Of the last `number`: where it stopped, and how many digits followed its decimal mark. */
  numberEnd = 0;
  scale = 0;

  show(bytes: Buffer): void {
    if (bytes === this.bytes) return;
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.size = bytes.length;
  }

  /** Passes printable ASCII other than these two bytes, four at a time. It may stop in the last three bytes shown. */
  passPlain(start: number, end: number, stop: number, otherStop: number): number {
    const { view } = this;
    const wordsEnd = least(end, this.size - 3);
    const stops = Math.imul(stop | 0, 0x01010101);
    const otherStops = Math.imul(otherStop | 0, 0x01010101);
    let at = start;
    for (; at < wordsEnd; at += 4) {
      const word = view.getInt32(at, true);
      // Subtracting sets the top bit of a byte that was less. A borrow can only spoil the bytes after the first such.
      const isEqual = ((word ^ stops) - 0x01010101) | ((word ^ otherStops) - 0x01010101);
      const found = (word | (word - 0x20202020) | isEqual) & 0x80808080;
      if (found !== 0) return least(at + bytesBefore(found), end);
    }
    return least(at, end);
  }

  ascii(start: number, end: number): string {
    if (end - start > SHORT_STRING) return this.bytes.toString('latin1', start, end);
    return readShortString(this.view, start - 1, (end - start) << 1, start > 0 ? this.size - start + 1 : 0);
  }

  /** Undefined if the bytes are not UTF-8. */
  utf8(start: number, end: number): string | undefined {
    const text = this.bytes.toString('utf8', start, end);
    return text.includes('\uFFFD') && !isUtf8(this.bytes.subarray(start, end)) ? undefined : text;
  }

  /** Reads on as far as a number such as `-12.5` goes. NaN for any other kind, and for one with too many digits. */
  number(start: number, end: number, mark: number): number {
    const { bytes } = this;
    const first = start < end && bytes[start] === MINUS ? start + 1 : start;
    let markAt = -1;
    let digits = 0;
    let at = first;
    for (;;) {
      const word = this.wordAt(at) ^ ZEROS;
      const count = least(leadingDigits(word), end - at);
      if (count > 0) digits = digits * POWERS_OF_TEN[count] + fourDigits(word << (32 - 8 * count));
      at += count;
      if (count === 4) continue;
      if (markAt >= 0 || at >= end || bytes[at] !== mark) break;
      markAt = at++;
    }
    const wholeDigits = (markAt < 0 ? at : markAt) - first;
    const scale = markAt < 0 ? 0 : at - markAt - 1;
    this.numberEnd = at;
    this.scale = scale;
    if (wholeDigits === 0 || markAt === at - 1 || wholeDigits + scale > EXACT_DIGITS) return NaN;
    if (wholeDigits > 1 && bytes[first] === ZERO) return NaN;
    const value = scale === 0 ? digits : digits / POWERS_OF_TEN[scale];
    return first > start ? -value : value;
  }

  /** Undefined unless the bytes are just `true` or `false`. */
  boolean(start: number, end: number): boolean | undefined {
    const isFalse = end - start === 5 && this.bytes[start] === LETTER_F;
    if (!isFalse && end - start !== 4) return undefined;
    return this.view.getInt32(end - 4, true) === (isFalse ? ALSE : TRUE) ? !isFalse : undefined;
  }

  passDigits(start: number, end: number): number {
    let at = start;
    for (let count = 4; count === 4 && at < end; at += count) count = leadingDigits(this.wordAt(at) ^ ZEROS);
    return least(at, end);
  }

  /** Four bytes, with the first lowest. Those past the end are 0. */
  private wordAt(at: number): number {
    return at + 4 <= this.size ? this.view.getInt32(at, true) : this.lastWord(at);
  }

  private lastWord(at: number): number {
    return at < this.size ? this.bytes.readUIntLE(at, this.size - at) : 0;
  }
}

/** `Math.min` goes through doubles, which takes as long as reading a short string. */
const least = (a: number, b: number): number => (a < b ? a : b);

// Taking four bytes at a time spares the processor from guessing where each number or string ends.

/** How many of a word's bytes come before the first that has a bit set. */
const bytesBefore = (bits: number): number => (32 - Math.clz32(~bits & (bits - 1))) >> 3;

/** How many of a word's bytes come before the first that is over 9. */
const leadingDigits = (word: number): number => bytesBefore((word | (word + 0x76767676)) & 0x80808080);

/** The number whose digits are a word's bytes. One multiplication joins them in pairs, and one joins the pairs. */
const fourDigits = (word: number): number =>
  Math.imul((Math.imul(word, 1 + (10 << 8)) >> 8) & 0x00ff00ff, 1 + (100 << 16)) >> 16;

/** The words of an error that is a record's own fault. Any other error is thrown on. */
export function faultOf(error: unknown): string {
  if (error instanceof UsageError) return error.message;
  throw error;
}
