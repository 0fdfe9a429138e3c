import { NO_ROW } from '@millrace/core';

/** With a mark before them, so many bytes fill three words. */
export const MAX_SHORT_UNITS = 11;
const LEAST_BITS = 2;

/**
 * A short cut to the rows of short Latin-1 keys. A slot holds the text itself, as three words, and then its row plus
 * one. So a key is read once, and found in one cache line, where a table reads it twice and fetches three.
 */
export class ShortKeys {
  private slots = new Int32Array(4 << LEAST_BITS);
  private shift = 32 - LEAST_BITS;
  private size = 0;
  /** The slot that `find` has filled for `add`, or -1. */
  private vacant = -1;

  get memoryBytes(): number {
    return this.slots.byteLength;
  }

  find(key: unknown): number {
    this.vacant = -1;
    if (typeof key !== 'string' || key.length > MAX_SHORT_UNITS) return NO_ROW;
    let low = 1;
    let middle = 0;
    let high = 0;
    let allBits = 0;
    for (let i = 0; i < key.length; i++) {
      const unit = key.charCodeAt(i);
      allBits |= unit;
      high = (high << 8) | (middle >>> 24);
      middle = (middle << 8) | (low >>> 24);
      low = (low << 8) | unit;
    }
    if (allBits > 0xff) return NO_ROW;
    const at = this.slotOf(low, middle, high);
    const { slots } = this;
    if (slots[at + 3] !== 0) return slots[at + 3] - 1;
    slots[at] = low;
    slots[at + 1] = middle;
    slots[at + 2] = high;
    this.vacant = at;
    return NO_ROW;
  }

  /** The row of the key that was last not found. */
  add(row: number): void {
    if (this.vacant < 0) return;
    this.slots[this.vacant + 3] = row + 1;
    if (8 * ++this.size > this.slots.length) this.grow();
  }

  clear(): void {
    this.slots = new Int32Array(4 << LEAST_BITS);
    this.shift = 32 - LEAST_BITS;
    this.size = 0;
  }

  private slotOf(low: number, middle: number, high: number): number {
    const { slots } = this;
    const mixed = Math.imul(low, 0x85ebca6b) ^ Math.imul(middle, 0xc2b2ae35) ^ Math.imul(high, 0x27d4eb2f);
    let at = (Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> this.shift) << 2;
    while (((slots[at] ^ low) | (slots[at + 1] ^ middle) | (slots[at + 2] ^ high)) !== 0 && slots[at + 3] !== 0)
      at = (at + 4) & (slots.length - 1);
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.shift--;
    for (let from = 0; from < old.length; from += 4) {
      if (old[from + 3] === 0) continue;
      const to = this.slotOf(old[from], old[from + 1], old[from + 2]);
      for (let word = 0; word < 4; word++) this.slots[to + word] = old[from + word];
    }
  }
}
