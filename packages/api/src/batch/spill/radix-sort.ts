// A stable sort of entries by their keys. It moves only each entry's offset and one word of its key, and goes back to
// the entries for the next word only where those are tied.

import { KEY_AT, keyBytesOf, secondWordOf, sizeOf } from './entries.ts';
import { spread } from './spread.ts';

/** Four numbers: the offset and the word, and room to move them to. */
export const INDEX_BYTES = 16;

const MAX_DIGIT_BITS = 11;
const FEW = 24;
const SPREAD_FROM = 1 << 15;
const ends = new Int32Array(1 << MAX_DIGIT_BITS);

/** Gives the offsets of the first `count` entries of `view` in order, as a part of `index`. */
export function sortEntries(view: DataView, count: number, index: Int32Array): Int32Array {
  const [offsets, words, ...spare] = [0, 1, 2, 3].map((part) => index.subarray(part * count, (part + 1) * count));
  listEntries(view, offsets, words, spare[0]);
  const isSpread = count >= SPREAD_FROM && spread(words, spare[0], varyingBits(words, 0, count));
  // Ranges yet to be sorted: where each begins and ends, and the place in the entry of the word that it holds.
  const pending = count > 1 ? [0, count, isSpread ? KEY_AT - 4 : KEY_AT] : [];
  while (pending.length > 0) {
    const wordAt = pending.pop()!;
    const to = pending.pop()!;
    const from = pending.pop()!;
    const varying = varyingBits(words, from, to);
    if (varying === 0) {
      if (loadNextWords(view, offsets, words, from, to, wordAt)) pending.push(from, to, wordAt + 4);
    } else if (to - from <= FEW) sortFew(offsets, words, from, to, wordAt, pending);
    else {
      const highest = 32 - Math.clz32(varying);
      const bits = Math.min(highest, MAX_DIGIT_BITS, 32 - Math.clz32(to - from));
      const most = distribute(offsets, words, spare[0], spare[1], from, to, highest - bits, (1 << bits) - 1);
      if (most <= FEW) sortFew(offsets, words, from, to, wordAt, pending);
      else
        for (let digit = 0, start = from; digit < 1 << bits; start = ends[digit++])
          if (ends[digit] - start > 1) pending.push(start, ends[digit], wordAt);
    }
  }
  return offsets;
}

function listEntries(view: DataView, offsets: Int32Array, words: Int32Array, seconds: Int32Array): void {
  for (let i = 0, at = 0; i < offsets.length; i++, at += sizeOf(view, at)) {
    offsets[i] = at;
    words[i] = view.getInt32(at + KEY_AT);
    seconds[i] = secondWordOf(view, at);
  }
}

function varyingBits(words: Int32Array, from: number, to: number): number {
  let varying = 0;
  for (let i = from + 1; i < to; i++) varying |= words[i] ^ words[from];
  return varying;
}

/** Tells whether the keys go on. They are alike so far, so if one ends here, all do. */
function loadNextWords(
  view: DataView,
  offsets: Int32Array,
  words: Int32Array,
  from: number,
  to: number,
  wordAt: number,
): boolean {
  if (wordAt + 4 === KEY_AT + keyBytesOf(view, offsets[from])) return false;
  for (let i = from; i < to; i++) words[i] = view.getInt32(offsets[i] + wordAt + 4);
  return true;
}

/** By insertion, for entries that are each within a few places of their own. */
function sortFew(
  offsets: Int32Array,
  words: Int32Array,
  from: number,
  to: number,
  wordAt: number,
  pending: number[],
): void {
  for (let i = from + 1; i < to; i++) {
    const word = words[i];
    const offset = offsets[i];
    let place = i;
    for (; place > from && words[place - 1] >>> 0 > word >>> 0; place--) {
      words[place] = words[place - 1];
      offsets[place] = offsets[place - 1];
    }
    words[place] = word;
    offsets[place] = offset;
  }
  for (let start = from, i = from + 1; i <= to; i++) {
    if (i < to && words[i] === words[start]) continue;
    if (i - start > 1) pending.push(start, i, wordAt);
    start = i;
  }
}

/** A counting sort by one digit. It leaves the end of each digit's range in `ends`, and gives the longest's length. */
function distribute(
  offsets: Int32Array,
  words: Int32Array,
  movedOffsets: Int32Array,
  movedWords: Int32Array,
  from: number,
  to: number,
  shift: number,
  mask: number,
): number {
  ends.fill(0, 0, mask + 1);
  for (let i = from; i < to; i++) ends[(words[i] >>> shift) & mask]++;
  let most = 0;
  for (let digit = 0, start = from; digit <= mask; digit++) {
    const size = ends[digit];
    most = Math.max(most, size);
    ends[digit] = start;
    start += size;
  }
  for (let i = from; i < to; i++) {
    const place = ends[(words[i] >>> shift) & mask]++;
    movedWords[place] = words[i];
    movedOffsets[place] = offsets[i];
  }
  for (let i = from; i < to; i++) {
    words[i] = movedWords[i];
    offsets[i] = movedOffsets[i];
  }
  return most;
}
