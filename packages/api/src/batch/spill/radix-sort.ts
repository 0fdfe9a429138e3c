// A stable sort of entries by their keys. It moves only each entry's offset and one word of its key, and goes back to
// the entries for the next word only where those are tied.

import { KEY_AT, keyBytesOf, sizeOf } from './entries.ts';

/** Four numbers: the offset and the word, and room to move them to. */
export const INDEX_BYTES = 16;

const MAX_DIGIT_BITS = 11;
const FEW = 24;
const ends = new Int32Array(1 << MAX_DIGIT_BITS);

/** Gives the offsets of the first `count` entries of `view` in order, as a part of `index`. */
export function sortEntries(view: DataView, count: number, index: Int32Array): Int32Array {
  const [offsets, words, ...spare] = [0, 1, 2, 3].map((part) => index.subarray(part * count, (part + 1) * count));
  listEntries(view, offsets, words);
  // Ranges yet to be sorted: where each begins and ends, and the place in the entry of the word that it holds.
  const pending = count > 1 ? [0, count, KEY_AT] : [];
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
      const bits = Math.min(highest, MAX_DIGIT_BITS, 30 - Math.clz32(to - from));
      distribute(offsets, words, spare[0], spare[1], from, to, highest - bits, (1 << bits) - 1);
      for (let digit = 0, start = from; digit < 1 << bits; start = ends[digit++])
        if (ends[digit] - start > 1) pending.push(start, ends[digit], wordAt);
    }
  }
  return offsets;
}

function listEntries(view: DataView, offsets: Int32Array, words: Int32Array): void {
  for (let i = 0, at = 0; i < offsets.length; i++, at += sizeOf(view, at)) {
    offsets[i] = at;
    words[i] = view.getInt32(at + KEY_AT);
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

/** A counting sort by one digit. It leaves the end of each digit's range in `ends`. */
function distribute(
  offsets: Int32Array,
  words: Int32Array,
  movedOffsets: Int32Array,
  movedWords: Int32Array,
  from: number,
  to: number,
  shift: number,
  mask: number,
): void {
  ends.fill(0, 0, mask + 1);
  for (let i = from; i < to; i++) ends[(words[i] >>> shift) & mask]++;
  for (let digit = 0, start = from; digit <= mask; digit++) {
    const size = ends[digit];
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
}
