// Bytes that are the same exactly for equal keys, in an order that means nothing:
//
//   the key's hash | the size of the rest | the rest, in whole words
//
// No two 32-bit integers have the same hash, so those need no rest.

import { ByteWriter, canonicalKey } from '@millrace/core';
import type { Cursor } from '../spill/cursor.ts';
import { KEY_AT, padToWord } from '../spill/entries.ts';

const TAG = { string: 0, number: 1, tuple: 2, other: 3 };

export function isInt32(key: unknown): boolean {
  return typeof key === 'number' && (key | 0) === key;
}

export function writeGroupKey(out: ByteWriter, key: unknown, hash: number): void {
  const at = out.claim(8);
  if (!isInt32(key)) {
    writePart(out, key);
    padToWord(out);
  }
  out.view.setInt32(at, hash, true);
  out.view.setInt32(at + 4, out.length - at - 8, true);
}

function writePart(out: ByteWriter, part: unknown): void {
  if (typeof part === 'string') {
    out.uint8(TAG.string);
    out.string(part);
  } else if (typeof part === 'number' && !Number.isNaN(part)) {
    out.uint8(TAG.number);
    out.float64(part + 0);
  } else if (Array.isArray(part)) {
    out.uint8(TAG.tuple);
    out.int32(part.length);
    for (let i = 0; i < part.length; i++) writePart(out, part[i]);
  } else {
    out.uint8(TAG.other);
    out.string(canonicalKey(part));
  }
}

function groupKeyBytes(view: DataView, keyAt: number): number {
  return 8 + view.getInt32(keyAt + 4, true);
}

/** For two group keys with the same hash. */
export function isSameGroup(a: DataView, keyAtA: number, b: DataView, keyAtB: number): boolean {
  for (let i = 4, end = groupKeyBytes(a, keyAtA); i < end; i += 4)
    if (a.getInt32(keyAtA + i, true) !== b.getInt32(keyAtB + i, true)) return false;
  return true;
}

/** Goes through entries that are sorted by their group keys, one group at a time. */
export class Groups {
  readonly cursor: Cursor;
  /** Of the current group's key. */
  hash = 0;
  private readonly key = new ByteWriter();

  constructor(cursor: Cursor) {
    this.cursor = cursor;
  }

  /** Whether the cursor stands at an entry of the current group. */
  hasMore(): boolean {
    const { isDone, view, at } = this.cursor;
    return (
      !isDone && view.getInt32(at + KEY_AT, true) === this.hash && isSameGroup(this.key.view, 0, view, at + KEY_AT)
    );
  }

  /** Passes over what is left of the current group. Tells whether there is another. */
  nextGroup(): boolean {
    const { cursor, key } = this;
    while (key.length > 0 && this.hasMore()) cursor.advance();
    const { isDone, view, at } = cursor;
    if (isDone) return false;
    key.length = 0;
    for (let i = 0, end = groupKeyBytes(view, at + KEY_AT); i < end; i += 4)
      key.int32(view.getInt32(at + KEY_AT + i, true));
    this.hash = view.getInt32(at + KEY_AT, true);
    return true;
  }
}
