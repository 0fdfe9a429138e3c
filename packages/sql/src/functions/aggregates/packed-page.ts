// A page of encoded values with their counts. It is all 32-bit words, so the garbage collector has nothing to visit,
// and finding a value reads no other object.
//
//   header   how many values; in how many low bits their hashes agree; where the entries start, and where they end
//   places   open addressing by a hash's high bits: the hash, and where its entry is, or 0 if the place is free
//   entries  how often the value is there, how many words it has, and the words. They are only ever appended

import { ByteReader, ByteWriter, readValue, writeValue } from '@millrace/core';
import type { Value } from '../../values/value.ts';

/** A small one is a plain array, which is cheaper to make. */
export type PackedPage = number[] | Int32Array;

export const DEPTH = 1;
const [SIZE, ENTRIES, END, PLACES] = [0, 2, 3, 4];
const [LENGTH, WORDS] = [1, 2];
const LARGEST_PLAIN = 128;
const KEPT_SCRATCH_BYTES = 1 << 16;

const scratch = new ByteWriter();
const usualReader = new ByteReader(new Uint8Array(256));

/** Makes it the value that `placeOf`, `hasRoom` and `append` are about. */
export function lookFor(value: Value): void {
  scratch.clear(KEPT_SCRATCH_BYTES);
  writeValue(scratch, typeof value === 'string' ? value : inOneForm(value));
  const { length } = scratch;
  scratch.int32(0);
  scratch.length = (length + 3) & ~3;
}

/** Zero and NaN each have several encodings. */
function inOneForm(value: Value): Value {
  if (typeof value === 'number') return value === value ? value + 0 : NaN;
  return Array.isArray(value) ? value.map(inOneForm) : value;
}

/** Where the value is, or would be. The page must not be empty. */
export function placeOf(page: PackedPage, hash: number): number {
  let place = homeOf(page, hash);
  while (page[place + 1] !== 0 && !(page[place] === hash && isLookedFor(page, page[place + 1])))
    place = after(page, place);
  return place;
}

/** Where the count of a place's value is, or 0 if it is free. */
export function entryAt(page: PackedPage, place: number): number {
  return page[place + 1];
}

export function hasRoom(page: PackedPage): boolean {
  return (
    8 * (page[SIZE] + 1) <= 3 * (page[ENTRIES] - PLACES) && page[END] + WORDS + (scratch.length >> 2) <= page.length
  );
}

export function append(page: PackedPage, place: number, hash: number, count: number): void {
  const length = scratch.length >> 2;
  const entry = claim(page, place, hash, length);
  page[entry] = count;
  for (let i = 0; i < length; i++) page[entry + WORDS + i] = scratch.view.getInt32(4 * i, true);
}

export function vacate(page: PackedPage, place: number): void {
  page[place + 1] = 0;
  page[SIZE]--;
  // Values that had to go past the place are put in again, so that no search stops short of them.
  for (let next = after(page, place); page[next + 1] !== 0; next = after(page, next)) {
    const [hash, entry] = [page[next], page[next + 1]];
    page[next + 1] = 0;
    const free = freePlace(page, hash);
    page[free] = hash;
    page[free + 1] = entry;
  }
}

export function usedPlaces(page: PackedPage): number[] {
  const places: number[] = [];
  for (let place = PLACES; place < page[ENTRIES]; place += 2) if (page[place + 1] !== 0) places.push(place);
  return places;
}

export function wordsOf(page: PackedPage, places: readonly number[]): number {
  return places.reduce((sum, place) => sum + WORDS + page[page[place + 1] + LENGTH], 0);
}

export function valueAt(page: PackedPage, entry: number): Value {
  const length = page[entry + LENGTH];
  const reader = 4 * length <= usualReader.bytes.length ? usualReader : new ByteReader(new Uint8Array(4 * length));
  for (let i = 0; i < length; i++) reader.view.setInt32(4 * i, page[entry + WORDS + i], true);
  reader.position = 0;
  return readValue(reader) as Value;
}

/** A new page with the values at these places, and room for as many again, or for the one that is looked for. */
export function repacked(old: PackedPage, places: readonly number[], depth: number): PackedPage {
  const entries = PLACES + 2 * Math.max(4, Math.ceil((8 * places.length) / 3));
  const length = entries + 2 * (wordsOf(old, places) + WORDS + (scratch.length >> 2));
  const page = length > LARGEST_PLAIN ? new Int32Array(length) : new Array<number>(length).fill(0);
  page[DEPTH] = depth;
  page[ENTRIES] = page[END] = entries;
  for (const place of places) {
    const [hash, from] = [old[place], old[place + 1]];
    const entry = claim(page, freePlace(page, hash), hash, old[from + LENGTH]);
    for (let i = 0; i < WORDS + old[from + LENGTH]; i++) page[entry + i] = old[from + i];
  }
  return page;
}

function claim(page: PackedPage, place: number, hash: number, length: number): number {
  const entry = page[END];
  page[place] = hash;
  page[place + 1] = entry;
  page[entry + LENGTH] = length;
  page[END] = entry + WORDS + length;
  page[SIZE]++;
  return entry;
}

function isLookedFor(page: PackedPage, entry: number): boolean {
  const length = scratch.length >> 2;
  if (page[entry + LENGTH] !== length) return false;
  for (let i = 0; i < length; i++) if (page[entry + WORDS + i] !== scratch.view.getInt32(4 * i, true)) return false;
  return true;
}

function freePlace(page: PackedPage, hash: number): number {
  let place = homeOf(page, hash);
  while (page[place + 1] !== 0) place = after(page, place);
  return place;
}

function homeOf(page: PackedPage, hash: number): number {
  return PLACES + 2 * Math.floor(((hash >>> 0) / 2 ** 32) * ((page[ENTRIES] - PLACES) >> 1));
}

function after(page: PackedPage, place: number): number {
  return place + 2 === page[ENTRIES] ? PLACES : place + 2;
}
