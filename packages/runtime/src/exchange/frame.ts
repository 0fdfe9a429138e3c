// A frame is one batch on a channel. It can be decoded without those before it.
//
//   header    four int32: the frame's length, where its elements end, how many key hashes and layout bytes follow
//   elements  records and signals, in order, each starting with a tag
//   hashes    after a keyBy, one int32 for each record; a column, so that state can be prefetched
//   layout    the shapes that the records use
//
// Elements and layout are padded to eight bytes, since copies to and from shared memory are slow unless aligned.

export const FRAME_LENGTH = 0;
export const ELEMENTS_END = 4;
export const HASH_COUNT = 8;
export const LAYOUT_LENGTH = 12;
export const HEADER_BYTES = 16;

/** Then its split (int32), its index in the split (float64), its timestamp (float64) if it has one, and its value. */
export const RECORD = 0;
/** Then the time (float64). */
export const WATERMARK = 1;
export const IDLE = 2;
export const ACTIVE = 3;
export const END = 4;
/** Then the barrier. Like `END`, it is the last element of its frame. */
export const BARRIER = 5;
/** Then the time (float64) at which it left its source. */
export const LATENCY_MARKER = 6;
/** Within loops. Each is the last element of its frame. */
export const ROUND_BEGINS = 7;
export const ROUND_ENDS = 8;
export const QUIET_PROBE = 9;
export const BUSY_PROBE = 10;

export const SPLIT_AT = 1;
export const INDEX_AT = 5;
export const TIMESTAMP_AT = 13;

export function recordPrefixBytes(hasTimestamps: boolean): number {
  return TIMESTAMP_AT + (hasTimestamps ? 8 : 0);
}

export function aligned(length: number): number {
  return (length + 7) & ~7;
}

/** A frame is sent when it reaches this size, or a quarter of its channel's allowance. */
export const FULL_FRAME_BYTES = 1 << 15;
