import { hashKey, touchInts } from '@millrace/core';
import type { Address } from './database.ts';

/** 32 MiB, which the system provides only as it is written. */
const WORD_BITS = 23;

/**
 * Tells, for most new keys, that the database does not have them. It is a Bloom filter with the four bits of an
 * address in one word. It never forgets, so after some hundred million addresses it spares no more reads.
 */
export class KeyFilter {
  private readonly words = new Int32Array(1 << WORD_BITS);

  add(address: Address): void {
    const mixed = mix(saltOf(address), address.hash);
    this.words[mixed >>> (32 - WORD_BITS)] |= bitsOf(mixed);
  }

  mayHave(address: Address): boolean {
    const mixed = mix(saltOf(address), address.hash);
    const bits = bitsOf(mixed);
    return (this.words[mixed >>> (32 - WORD_BITS)] & bits) === bits;
  }

  /** Brings the words for these hashes, in the pane of `address`, into the processor's cache all at once. */
  prefetch(address: Address, hashes: Int32Array): void {
    const salt = saltOf(address);
    const places = new Int32Array(hashes.length);
    for (let i = 0; i < hashes.length; i++) places[i] = mix(salt, hashes[i]) >>> (32 - WORD_BITS);
    touchInts(this.words, places);
  }
}

function saltOf({ table, time }: Address): number {
  return hashKey(table ^ hashKey(time | 0));
}

/** The top bits of a hash are its key group, and alike within a thread; multiplying brings the others up. */
function mix(salt: number, hash: number): number {
  return Math.imul(hash ^ salt, 0x9e3779b1);
}

function bitsOf(mixed: number): number {
  const places = hashKey(mixed);
  return (1 << places) | (1 << (places >> 5)) | (1 << (places >> 10)) | (1 << (places >> 15));
}
