import { keysEqual, NO_ROW, touchInts } from '@millrace/core';

/**
 * Finds the row of a key. Unlike a `Map`, it has no limit of 2^24 entries, compares keys by value, and gives the
 * garbage collector nothing to walk.
 *
 * Open addressing with linear probing, at most half full. A slot is two numbers: the key's hash, which spares most
 * looks at other keys, and a reference to its row, or 0 if the slot is empty. No two 32-bit integers have the same
 * hash; a reference says whether its key is one, and two such keys are compared without reading either.
 */
export class Slots {
  size = 0;
  private slots: Int32Array;
  private shift: number;

  constructor(room = 4) {
    this.shift = Math.clz32(2 * room - 1);
    this.slots = new Int32Array(2 << (32 - this.shift));
  }

  /** `keys` has each row's key. */
  find(key: unknown, hash: number, keys: readonly unknown[]): number {
    const { slots } = this;
    for (let at = this.homeOf(hash); ; at = (at + 2) & (slots.length - 1)) {
      const reference = slots[at + 1];
      if (reference === 0) return NO_ROW;
      if (slots[at] === hash && hasKey(reference, key, keys)) return rowOf(reference);
    }
  }

  /** For slots that several panes share. With `times[row]` equal, so is the part of `hash` that comes from the key. */
  findAt(key: unknown, hash: number, keys: readonly unknown[], time: number, times: Float64Array): number {
    const { slots } = this;
    for (let at = this.homeOf(hash); ; at = (at + 2) & (slots.length - 1)) {
      const reference = slots[at + 1];
      if (reference === 0) return NO_ROW;
      if (slots[at] === hash && times[rowOf(reference)] === time && hasKey(reference, key, keys))
        return rowOf(reference);
    }
  }

  add(key: unknown, hash: number, row: number): void {
    if (4 * ++this.size > this.slots.length) this.makeRoom(this.size);
    this.place(hash, ((row + 1) << 1) | Number(isInt32(key)));
  }

  makeRoom(room: number): void {
    const old = this.slots;
    if (4 * room <= old.length) return;
    this.shift = Math.clz32(2 * room - 1);
    // A fresh page that is read before it is written faults twice.
    this.slots = new Int32Array(2 << (32 - this.shift)).fill(0);
    for (let at = 0; at < old.length; at += 2) if (old[at + 1] !== 0) this.place(old[at], old[at + 1]);
  }

  remove(hash: number, row: number): void {
    const { slots } = this;
    const mask = slots.length - 1;
    let hole = this.homeOf(hash);
    while (rowOf(slots[hole + 1]) !== row) hole = (hole + 2) & mask;
    // Entries that had to go past this slot move back, so that no probe stops short of them.
    for (let at = (hole + 2) & mask; slots[at + 1] !== 0; at = (at + 2) & mask) {
      if (((at - this.homeOf(slots[at])) & mask) < ((at - hole) & mask)) continue;
      slots[hole] = slots[at];
      slots[hole + 1] = slots[at + 1];
      hole = at;
    }
    slots[hole + 1] = 0;
    this.size--;
  }

  *rows(): Generator<number> {
    const { slots } = this;
    for (let at = 1; at < slots.length; at += 2) if (slots[at] !== 0) yield rowOf(slots[at]);
  }

  /** Writes the first slot of each hash to `homes`, which is as long, and brings it into the processor's cache. */
  touch(hashes: Int32Array, homes: Int32Array): void {
    for (let i = 0; i < hashes.length; i++) homes[i] = this.homeOf(hashes[i]);
    touchInts(this.slots, homes);
  }

  /** Writes the likely row of each hash to `rows`. */
  prefetch(hashes: Int32Array, rows: Int32Array): void {
    const { slots } = this;
    this.touch(hashes, rows);
    for (let i = 0; i < hashes.length; i++) {
      let at = rows[i];
      while (slots[at] !== hashes[i] && slots[at + 1] !== 0) at = (at + 2) & (slots.length - 1);
      rows[i] = Math.max(0, rowOf(slots[at + 1]));
    }
  }

  /** The top bits of a hash are its key group, and alike within a subtask; multiplying brings the others up. */
  private homeOf(hash: number): number {
    return (Math.imul(hash, 0x9e3779b1) >>> this.shift) << 1;
  }

  private place(hash: number, reference: number): void {
    const { slots } = this;
    let at = this.homeOf(hash);
    while (slots[at + 1] !== 0) at = (at + 2) & (slots.length - 1);
    slots[at] = hash;
    slots[at + 1] = reference;
  }
}

function hasKey(reference: number, key: unknown, keys: readonly unknown[]): boolean {
  return reference & 1 ? isInt32(key) : keysEqual(keys[rowOf(reference)], key);
}

function rowOf(reference: number): number {
  return (reference >> 1) - 1;
}

export function isInt32(key: unknown): boolean {
  return typeof key === 'number' && (key | 0) === key;
}
