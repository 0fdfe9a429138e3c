// The first word of a sort key says little: a tag and an exponent, or a few letters. A radix sort would make several
// passes over it, and then fetch every entry for the next. So two words are squeezed into one, which has their order
// and is spread evenly: about the share of all keys that are less.

const DIGITS = 1 << 16;

/**
 * Replaces `words`, in which the bits `varying` do, and tells whether it did. Equal results no longer mean equal words.
 * `seconds` has the word that follows each, and is spoilt.
 */
export function spread(words: Int32Array, seconds: Int32Array, varying: number): boolean {
  const shared = Math.clz32(varying);
  // Hashes are even as they are.
  if (shared === 0 || shared === 32) return false;
  const starts = new Int32Array(DIGITS + 1);
  countDigits(words, seconds, shared, starts);
  for (let digit = 1; digit <= DIGITS; digit++) starts[digit] += starts[digit - 1];
  interpolate(words, seconds, starts);
  return true;
}

/** Leaves the first 16 bits after the `shared` ones in `words`, and the next 32 in `seconds`. */
function countDigits(words: Int32Array, seconds: Int32Array, shared: number, starts: Int32Array): void {
  for (let i = 0; i < words.length; i++) {
    const high = (words[i] << shared) | (seconds[i] >>> (32 - shared));
    words[i] = high >>> 16;
    seconds[i] = (high << 16) | ((seconds[i] << shared) >>> 16);
    starts[(high >>> 16) + 1]++;
  }
}

function interpolate(digits: Int32Array, fractions: Int32Array, starts: Int32Array): void {
  const scale = 0xffffffff / digits.length;
  for (let i = 0; i < digits.length; i++) {
    const start = starts[digits[i]];
    digits[i] = (start + (starts[digits[i] + 1] - start) * (fractions[i] >>> 0) * 2 ** -32) * scale;
  }
}
