import { ByteReader, ByteWriter } from '@millrace/core';
import { isInt32, isSameGroup, writeGroupKey } from '../keys/group-key.ts';
import type { Decoder } from './codec.ts';
import { KEY_AT, keyBytesOf, sizeOf } from './entries.ts';
import type { Sorter } from './sorter.ts';

export const NONE = -1;
/** A smaller table stays in the processor's cache by itself. */
const PREFETCH_FROM_SIZE = 8192;
const LEAST_ENTRY = KEY_AT + 12;

/**
 * A hash table over the entries that a sorter holds in memory, which have group keys. It takes the memory that sorting
 * them would: slots of a hash and an entry's offset, at most two thirds full. An entry's own copy of the hash gives way
 * to the offset of the next entry with its key, so they can no longer be sorted.
 */
export class EntryIndex {
  /** Holds what prefetching read, so that the compiler cannot leave the reads out. */
  touched = 0;
  /** Of all entries, in the order that they came. */
  readonly offsets: Int32Array;
  private readonly slots: Int32Array;
  private readonly reader: ByteReader;
  private readonly view: DataView;
  private readonly decode: Decoder;
  private readonly wanted = new ByteWriter();
  /** What `prefetch` has found for the coming calls of `find`: pairs of a hash and its first slot. */
  private ahead = new Int32Array(0);
  private aheadAt = 0;

  constructor(sorter: Sorter, kind: number) {
    const { count } = sorter;
    const memory = count > 1 ? sorter.indexMemory() : new Int32Array(count + 4);
    this.offsets = memory.subarray(0, count);
    this.slots = memory.subarray(count, count + ((memory.length - count) & ~1)).fill(NONE);
    this.reader = new ByteReader(sorter.buffer);
    this.view = this.reader.view;
    this.decode = sorter.codecs[kind].decoder;
    for (let i = 0, at = 0; i < count; i++, at += sizeOf(this.view, at)) this.offsets[i] = at;
    for (let i = count - 1; i >= 0; i--) this.link(this.offsets[i]);
  }

  /** The first entry with this key, or `NONE`. */
  find(key: unknown, hash: number): number {
    const { slots, view, wanted } = this;
    for (let slot = this.firstSlotOf(hash); ; slot = this.slotFrom(slot + 2, hash)) {
      const at = slots[slot + 1];
      if (at === NONE) return NONE;
      if (isInt32(key)) {
        if (view.getInt32(at + KEY_AT + 4) === 0) return at;
        continue;
      }
      wanted.length = 0;
      writeGroupKey(wanted, key, hash);
      if (isSameGroup(wanted.view, 0, view, at + KEY_AT)) return at;
    }
  }

  /** The next entry with the same key, or `NONE`. */
  after(at: number): number {
    return this.view.getInt32(at + KEY_AT, true);
  }

  recordAt(at: number): unknown {
    this.reader.position = at + KEY_AT + keyBytesOf(this.view, at);
    return this.decode(this.reader);
  }

  /** Once indexed, an entry has no more use for its size either. */
  setMarked(at: number, isMarked: boolean): void {
    this.view.setInt32(at, isMarked ? NONE : 0);
  }

  isMarked(at: number): boolean {
    return this.view.getInt32(at) === NONE;
  }

  /** Brings the slots, and then the entries, of these keys into the processor's cache. */
  prefetch(hashes: Int32Array): void {
    const { slots, view } = this;
    if (this.offsets.length < PREFETCH_FROM_SIZE) return;
    let touched = 0;
    for (let i = 0; i < hashes.length; i++) touched ^= slots[this.homeOf(hashes[i])];
    if (this.ahead.length < 2 * hashes.length) this.ahead = new Int32Array(2 * hashes.length);
    const { ahead } = this;
    const first = (this.aheadAt = ahead.length - 2 * hashes.length);
    for (let i = 0; i < hashes.length; i++) {
      ahead[first + 2 * i] = hashes[i];
      ahead[first + 2 * i + 1] = this.slotFrom(this.homeOf(hashes[i]), hashes[i]);
    }
    // Apart from the probing, whose mispredicted branches would keep these reads from overlapping.
    for (let i = first; i < ahead.length; i += 2) {
      const entry = slots[ahead[i + 1] + 1];
      const at = entry & ~(entry >> 31);
      touched ^= view.getUint8(at) ^ view.getUint8(at + LEAST_ENTRY - 1);
    }
    this.touched = touched;
  }

  private firstSlotOf(hash: number): number {
    const { ahead, aheadAt } = this;
    if (aheadAt === ahead.length || ahead[aheadAt] !== hash) return this.slotFrom(this.homeOf(hash), hash);
    this.aheadAt += 2;
    return ahead[aheadAt + 1];
  }

  private link(at: number): void {
    const { slots, view } = this;
    const hash = view.getInt32(at + KEY_AT, true);
    let slot = this.slotFrom(this.homeOf(hash), hash);
    while (slots[slot + 1] !== NONE && !isSameGroup(view, at + KEY_AT, view, slots[slot + 1] + KEY_AT))
      slot = this.slotFrom(slot + 2, hash);
    view.setInt32(at + KEY_AT, slots[slot + 1], true);
    slots[slot] = hash;
    slots[slot + 1] = at;
  }

  /** The top bits of a hash are its key group, and alike within a subtask; multiplying brings the others up. */
  private homeOf(hash: number): number {
    return ((Math.imul(hash, 0x9e3779b1) >>> 0) * 2 ** -32 * this.slots.length) & ~1;
  }

  /** The first slot from there on that has this hash or is empty. */
  private slotFrom(slot: number, hash: number): number {
    const { slots } = this;
    for (; ; slot += 2) {
      if (slot === slots.length) slot = 0;
      if (slots[slot] === hash || slots[slot + 1] === NONE) return slot;
    }
  }
}
