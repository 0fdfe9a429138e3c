// Records that wait to be sorted stay encoded, as entries. An entry is a whole number of 32-bit words:
//
//   its size in bytes | its key's words and its kind | the key | the record
//
// Keys compare as bytes, and none is the beginning of another, so sorting and merging decode nothing. The kind says
// which decoder reads the record.

import type { ByteWriter } from '@millrace/core';

/** Each holds whole entries, and is valid until the next is asked for. */
export type Pages = Iterable<Uint8Array>;

export const KEY_AT = 8;
const KIND_BITS = 10;
const KIND_MASK = (1 << KIND_BITS) - 1;
const MAX_KEY_BYTES = 4 << (32 - KIND_BITS);
/** Below this, a loop is quicker than a call into native code. */
const LONG_ENTRY = 256;

export function sizeOf(view: DataView, at: number): number {
  return view.getInt32(at, true);
}

export function keyBytesOf(view: DataView, at: number): number {
  return (view.getInt32(at + 4, true) >>> KIND_BITS) << 2;
}

export function kindOf(view: DataView, at: number): number {
  return view.getInt32(at + 4, true) & KIND_MASK;
}

export function setKind(view: DataView, at: number, kind: number): void {
  view.setInt32(at + 4, (view.getInt32(at + 4, true) & ~KIND_MASK) | kind, true);
}

/** For the entry at `at`, whose key has just been written. */
export function endKey(out: ByteWriter, at: number, kind: number): void {
  padToWord(out);
  const keyBytes = out.length - at - KEY_AT;
  if (keyBytes >= MAX_KEY_BYTES) throw new RangeError(`A key must take less than ${MAX_KEY_BYTES >> 20} MiB`);
  out.view.setInt32(at + 4, (keyBytes << (KIND_BITS - 2)) | kind, true);
}

export function padToWord(out: ByteWriter): void {
  const at = out.claim(4);
  out.view.setInt32(at, 0);
  out.length = (at + 3) & ~3;
}

export function compareKeys(a: DataView, atA: number, b: DataView, atB: number): number {
  const end = KEY_AT + keyBytesOf(a, atA);
  for (let i = KEY_AT; i < end; i += 4) {
    const wordA = a.getUint32(atA + i);
    const wordB = b.getUint32(atB + i);
    if (wordA !== wordB) return wordA < wordB ? -1 : 1;
  }
  return 0;
}

export function secondWordOf(view: DataView, at: number): number {
  return keyBytesOf(view, at) > 4 ? view.getInt32(at + KEY_AT + 4) : 0;
}

/** The first 53 bits of the key. Where two of these differ, they compare as the keys do. */
export function keyPrefixOf(view: DataView, at: number): number {
  return view.getUint32(at + KEY_AT) * 2 ** 21 + (secondWordOf(view, at) >>> 11);
}

export function copyEntry(from: DataView, at: number, out: ByteWriter): void {
  const size = sizeOf(from, at);
  if (size > LONG_ENTRY) return out.raw(new Uint8Array(from.buffer, from.byteOffset + at, size));
  const to = out.claim(size);
  const { view } = out;
  for (let i = 0; i < size; i += 4) view.setInt32(to + i, from.getInt32(at + i, true), true);
}

export function viewOf(page: Uint8Array): DataView {
  return new DataView(page.buffer, page.byteOffset, page.length);
}
