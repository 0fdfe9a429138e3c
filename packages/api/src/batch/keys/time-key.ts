// A timestamp as the last two words of a key, from which it can be read back.

import type { ByteWriter } from '@millrace/core';
import type { Cursor } from '../spill/cursor.ts';
import { KEY_AT, keyBytesOf } from '../spill/entries.ts';

const bits = new DataView(new ArrayBuffer(8));

/** Records without one come first. */
export function writeTime(out: ByteWriter, timestamp: number): void {
  bits.setFloat64(0, Number.isNaN(timestamp) ? -Infinity : timestamp + 0);
  const sign = bits.getInt32(0) >> 31;
  const at = out.claim(8);
  out.view.setInt32(at, bits.getInt32(0) ^ (sign | 0x80000000));
  out.view.setInt32(at + 4, bits.getInt32(4) ^ sign);
}

export function readTime({ view, at }: Cursor): number {
  const timeAt = at + KEY_AT + keyBytesOf(view, at) - 8;
  const sign = ~view.getInt32(timeAt) >> 31;
  bits.setInt32(0, view.getInt32(timeAt) ^ (sign | 0x80000000));
  bits.setInt32(4, view.getInt32(timeAt + 4) ^ sign);
  const timestamp = bits.getFloat64(0);
  return timestamp === -Infinity ? NaN : timestamp;
}
