// How a string is laid out. A call into Node's native code costs as much as some thirty characters in a JavaScript
// loop, so short strings are handled here and long ones by Buffer.
//
//   short  a header (length * 2, plus 1 if wide), then Latin-1 or UTF-16 units
//   long   LONG_ASCII or LONG_WIDE, the byte count as uint32, then the bytes
//
// UTF-16 rather than UTF-8, because it keeps lone surrogates.

import { Generator } from '../generator.ts';

export const MAX_SHORT_LENGTH = 32;
export const LONG_ASCII = 254;
export const LONG_WIDE = 255;

export function shortByteCount(header: number): number {
  return (header >> 1) << (header & 1);
}

/** Whether the short string at `at`, which has the length of `text`, is `text`. */
export function isShortString(view: DataView, at: number, text: string): boolean {
  let difference = 0;
  if (view.getUint8(at) & 1)
    for (let i = 0; i < text.length; i++) difference |= view.getUint16(at + 1 + 2 * i, true) ^ text.charCodeAt(i);
  else for (let i = 0; i < text.length; i++) difference |= view.getUint8(at + 1 + i) ^ text.charCodeAt(i);
  return difference === 0;
}

// Streams repeat their short strings (words, ids, field names). A hit saves making the string, and later comparisons
// with it are by identity. The cache is small, since making a string is quicker than fetching one from memory. A string
// enters only when it is seen for the second time, so unique strings do not keep the garbage collector busy with it.
// It is compared in halves of four words, and most have only one.
const HALF_BYTES = 16;
const CACHED_BYTES = 2 * HALF_BYTES;
const CACHE_BITS = 10;
const SECOND_HALF = 4 << CACHE_BITS;
const cachedWords = new Int32Array(2 * SECOND_HALF);
const cachedStrings = new Array<string | undefined>(1 << CACHE_BITS).fill(undefined);

// Where most strings of a length miss, looking costs more than it saves.
// By header: hits less misses. Below zero, that many strings go past the cache.
const MAX_CREDIT = 1 << 12;
const STRINGS_PASSED = 1 << 17;
const credits = new Int32Array(2 * CACHED_BYTES).fill(MAX_CREDIT);

/** For each size, eight words that keep that many bytes. Masking needs no loop, whose end would be mispredicted. */
const masks = new Int32Array(8 * (CACHED_BYTES + 1));
for (let size = 1; size <= CACHED_BYTES; size++) new Uint8Array(masks.buffer, size * CACHED_BYTES, size).fill(0xff);

/**
 * Reads the short string whose units follow `at`, where `room` bytes can be read. The byte at `at` is taken to be
 * `header`, so that text formats can read their strings in place.
 */
export function readShortString(view: DataView, at: number, header: number, room: number): string {
  const size = 1 + shortByteCount(header);
  const hasSecondHalf = size > HALF_BYTES;
  if (size > CACHED_BYTES || room < (hasSecondHalf ? CACHED_BYTES : HALF_BYTES)) return makeString(view, at, header);
  const credit = credits[header];
  if (credit < 0) {
    credits[header] = credit === -1 ? MAX_CREDIT : credit + 1;
    return makeString(view, at, header);
  }
  const mask = 8 * size;
  const a = (view.getInt32(at, true) & masks[mask] & ~0xff) | header;
  const b = view.getInt32(at + 4, true) & masks[mask + 1];
  const c = view.getInt32(at + 8, true) & masks[mask + 2];
  const d = view.getInt32(at + 12, true) & masks[mask + 3];
  let mixed = Math.imul(a, 0x85ebca6b) ^ Math.imul(b, 0xc2b2ae35) ^ Math.imul(c, 0x27d4eb2f) ^ d;
  if (hasSecondHalf) mixed ^= Math.imul(view.getInt32(at + size - 4, true), 0x165667b1);
  const slot = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> (32 - CACHE_BITS);
  const word = 4 * slot;
  let difference =
    (cachedWords[word] ^ a) | (cachedWords[word + 1] ^ b) | (cachedWords[word + 2] ^ c) | (cachedWords[word + 3] ^ d);
  if (hasSecondHalf) difference |= replaceSecondHalf(view, at + HALF_BYTES, mask + 4, SECOND_HALF + word);
  if (difference === 0) {
    if (credit < MAX_CREDIT) credits[header] = credit + 1;
    return (cachedStrings[slot] ??= makeString(view, at, header));
  }

  credits[header] = credit === 0 ? -STRINGS_PASSED : credit - 1;
  cachedWords[word] = a;
  cachedWords[word + 1] = b;
  cachedWords[word + 2] = c;
  cachedWords[word + 3] = d;
  cachedStrings[slot] = undefined;
  return makeString(view, at, header);
}

/** Gives 0 if that changed nothing. */
function replaceSecondHalf(view: DataView, at: number, mask: number, word: number): number {
  let difference = 0;
  for (let i = 0; i < 4; i++) {
    const bits = view.getInt32(at + 4 * i, true) & masks[mask + i];
    difference |= cachedWords[word + i] ^ bits;
    cachedWords[word + i] = bits;
  }
  return difference;
}

type MakeString = (view: DataView, at: number) => string;

/** By header. A call with so many arguments is quicker than spreading an array. */
const makers = Array.from<MakeString | undefined>({ length: 2 * (MAX_SHORT_LENGTH + 1) });

function makeString(view: DataView, at: number, header: number): string {
  return (makers[header] ??= generateMaker(header))(view, at);
}

function generateMaker(header: number): MakeString {
  const units = Array.from({ length: header >> 1 }, (_, i) =>
    header & 1 ? `view.getUint16(at + ${1 + 2 * i}, true)` : `view.getUint8(at + ${1 + i})`,
  );
  return new Generator().compile(
    `return function makeString(view, at) { return String.fromCharCode(${units.join()}); }`,
  );
}
