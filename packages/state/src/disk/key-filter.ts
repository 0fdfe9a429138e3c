import { hashKey } from '@millrace/core';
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
    const mixed = mix(address);
    this.words[mixed >>> (32 - WORD_BITS)] |= bitsOf(mixed);
  }

  mayHave(address: Address): boolean {
    const mixed = mix(address);
    const bits = bitsOf(mixed);
    return (this.words[mixed >>> (32 - WORD_BITS)] & bits) === bits;
  }
}

/** The top bits of a hash are its key group, and alike within a thread; multiplying brings the others up. */
function mix({ table, time, hash }: Address): number {
  return Math.imul(hash ^ hashKey(table ^ hashKey(time | 0)), 0x9e3779b1);
}

function bitsOf(mixed: number): number {
  const places = hashKey(mixed);
  return (1 << places) | (1 << (places >> 5)) | (1 << (places >> 10)) | (1 << (places >> 15));
}
