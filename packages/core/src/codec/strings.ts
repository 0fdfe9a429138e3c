// How a string is laid out. A call into Node's native code costs as much as some thirty characters in a JavaScript
// loop, so short strings are handled here and long ones by Buffer.
//
//   short  header (length * 2, plus 1 if wide), then Latin-1 or UTF-16 units, padded with zeros to whole 32-bit words
//   long   LONG_ASCII or LONG_WIDE, the byte count as uint32, then the bytes
//
// UTF-16 rather than UTF-8, because it keeps lone surrogates.

export const MAX_SHORT_BYTES = 28;
export const LONG_ASCII = 254;
export const LONG_WIDE = 255;

export function shortByteCount(header: number): number {
  return (((header >> 1) << (header & 1)) + 3) & ~3;
}

// Streams repeat their short strings (words, ids, field names). A hit saves making the string, and later comparisons
// with it are by identity. The cache is bounded, and a string enters only when it is seen for the second time, so a
// stream of unique strings does not keep the garbage collector busy with it.
const CACHE_BITS = 16;
const ENTRY_WORDS = 1 + MAX_SHORT_BYTES / 4;
const cachedWords = new Int32Array(ENTRY_WORDS << CACHE_BITS);
const cachedStrings = new Array<string | undefined>(1 << CACHE_BITS).fill(undefined);

/** Reads the short string whose units lie from `start` to `end`. */
export function readShortString(view: DataView, header: number, start: number, end: number): string {
  let hash = header;
  for (let at = start; at < end; at += 4) hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at, true), 0x9e3779b1);
  const slot = hash >>> (32 - CACHE_BITS);

  let word = slot * ENTRY_WORDS;
  let difference = cachedWords[word] ^ header;
  for (let at = start; at < end; at += 4) difference |= cachedWords[++word] ^ view.getInt32(at, true);
  if (difference === 0) return (cachedStrings[slot] ??= makeString(view, header, start));

  word = slot * ENTRY_WORDS;
  cachedWords[word] = header;
  for (let at = start; at < end; at += 4) cachedWords[++word] = view.getInt32(at, true);
  cachedStrings[slot] = undefined;
  return makeString(view, header, start);
}

const unitsByLength = Array.from({ length: MAX_SHORT_BYTES + 1 }, (_, length) => Array.from({ length }, () => 0));

function makeString(view: DataView, header: number, start: number): string {
  const units = unitsByLength[header >> 1];
  if (header & 1) for (let i = 0; i < units.length; i++) units[i] = view.getUint16(start + 2 * i, true);
  else for (let i = 0; i < units.length; i++) units[i] = view.getUint8(start + i);
  return String.fromCharCode(...units);
}
