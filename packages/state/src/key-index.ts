import { copyValue, hashNumber, keysEqual, NO_ROW } from '@millrace/core';
import { withRoom } from './grow.ts';

const INITIAL_SLOT_BITS = 4;

/**
 * Gives each pair of key and namespace a row number, which it keeps until it is removed.
 *
 * Open addressing with linear probing on a typed array, at most half full. A slot is two numbers: the entry's hash,
 * which spares most looks at other keys, and its row plus one, or 0 if the slot is empty. Unlike a `Map`, it has no
 * limit of 2^24 entries, compares keys by value, and gives the garbage collector little to walk.
 */
export class KeyIndex {
  size = 0;
  private slots = new Int32Array(2 << INITIAL_SLOT_BITS);
  private shift = 32 - INITIAL_SLOT_BITS;
  private readonly keys: unknown[] = [];
  private hashes = new Int32Array(0);
  /** Empty while every namespace has been 0. */
  private namespaces = new Float64Array(0);
  private hasNamespaces = false;
  private readonly freeRows: number[] = [];
  private prefetched = new Int32Array(0);
  /** Holds what prefetching read, so that the compiler cannot leave the reads out. */
  touched = 0;

  find(key: unknown, hash: number, namespace: number): number {
    const { slots } = this;
    const entryHash = hashOfEntry(hash, namespace);
    for (let at = this.homeOf(entryHash); ; at = (at + 2) & (slots.length - 1)) {
      const row = slots[at + 1] - 1;
      if (row === NO_ROW) return NO_ROW;
      if (slots[at] === entryHash && this.namespaceOf(row) === namespace && keysEqual(this.keys[row], key)) return row;
    }
  }

  /** Adds an entry that `find` did not find. */
  insert(key: unknown, hash: number, namespace: number): number {
    if (4 * ++this.size > this.slots.length) this.doubleSlots();
    const row = this.freeRows.pop() ?? this.keys.length;
    this.keys[row] = ownKey(key);
    this.hashes = withRoom(this.hashes, row + 1);
    this.hashes[row] = hash;
    if ((this.hasNamespaces ||= namespace !== 0)) {
      this.namespaces = withRoom(this.namespaces, this.keys.length);
      this.namespaces[row] = namespace;
    }
    this.place(hashOfEntry(hash, namespace), row + 1);
    return row;
  }

  remove(row: number): void {
    const { slots } = this;
    const mask = slots.length - 1;
    let hole = this.homeOf(hashOfEntry(this.hashes[row], this.namespaceOf(row)));
    while (slots[hole + 1] !== row + 1) hole = (hole + 2) & mask;
    // Entries that had to go past this slot move back, so that no probe stops short of them.
    for (let at = (hole + 2) & mask; slots[at + 1] !== 0; at = (at + 2) & mask) {
      if (((at - this.homeOf(slots[at])) & mask) < ((at - hole) & mask)) continue;
      slots[hole] = slots[at];
      slots[hole + 1] = slots[at + 1];
      hole = at;
    }
    slots[hole + 1] = 0;
    this.keys[row] = 0;
    this.freeRows.push(row);
    this.size--;
  }

  keyOf(row: number): unknown {
    return this.keys[row];
  }

  hashOf(row: number): number {
    return this.hashes[row];
  }

  namespaceOf(row: number): number {
    return this.hasNamespaces ? this.namespaces[row] : 0;
  }

  /**
   * Reads the slots and keys that these hashes lead to, and gives the likely rows. The reads do not depend on each
   * other, so the processor waits for many at once where `find` would wait for each in turn.
   */
  prefetch(hashes: Int32Array, namespace: number): Int32Array {
    const { slots, keys } = this;
    const rows = (this.prefetched = withRoom(this.prefetched, hashes.length));
    const salt = hashOfEntry(0, namespace);
    for (let i = 0; i < hashes.length; i++) {
      const at = this.homeOf(hashes[i] ^ salt);
      // All ones if the home slot holds another entry, whose neighbour is then the best guess; no branch to mispredict.
      const isTaken = -Number(slots[at] !== (hashes[i] ^ salt));
      const row = slots[((at + (isTaken & 2)) & (slots.length - 1)) + 1] - 1;
      rows[i] = row & ~(row >> 31);
    }
    let touched = 0;
    for (let i = 0; i < hashes.length; i++) if (keys[rows[i]] === undefined) touched++;
    this.touched = touched;
    return rows.subarray(0, hashes.length);
  }

  /** The top bits of a hash are its key group, and alike within a subtask; multiplying brings the others up. */
  private homeOf(entryHash: number): number {
    return (Math.imul(entryHash, 0x9e3779b1) >>> this.shift) << 1;
  }

  private place(entryHash: number, rowPlusOne: number): void {
    const { slots } = this;
    let at = this.homeOf(entryHash);
    while (slots[at + 1] !== 0) at = (at + 2) & (slots.length - 1);
    slots[at] = entryHash;
    slots[at + 1] = rowPlusOne;
  }

  private doubleSlots(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.shift--;
    for (let at = 0; at < old.length; at += 2) if (old[at + 1] !== 0) this.place(old[at], old[at + 1]);
  }
}

function hashOfEntry(keyHash: number, namespace: number): number {
  return namespace === 0 ? keyHash : keyHash ^ hashNumber(namespace);
}

/** V8 makes a substring of this length or more a view that keeps its whole parent alive. */
const SHORTEST_VIEW = 13;

function ownKey(key: unknown): unknown {
  if (typeof key !== 'string') return copyValue(key);
  // Slicing a concatenation flattens it into new memory first.
  return key.length < SHORTEST_VIEW ? key : ` ${key}`.slice(1);
}
