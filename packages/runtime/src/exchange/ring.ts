// A pipe of bytes in shared memory, from one producer to one consumer. Each side owns one counter of the bytes that
// it has moved, and only reads the other's. The counters wrap around at 2^32, which a power-of-two capacity allows.

import { LEAST_ALLOWANCE } from './allowance.ts';

const WRITTEN = 0;
/** In a cache line of its own. */
const READ = 16;
/** How much the consumer wants waiting at most; 0 until it says. */
const ALLOWANCE = 17;
export const RING_HEADER_BYTES = 128;

export class Ring {
  readonly capacity: number;
  private readonly counters: Int32Array;
  private readonly data: Uint8Array;

  constructor(memory: SharedArrayBuffer, offset: number, capacity: number) {
    this.capacity = capacity;
    this.counters = new Int32Array(memory, offset, RING_HEADER_BYTES / 4);
    this.data = new Uint8Array(memory, offset + RING_HEADER_BYTES, capacity);
  }

  /** Bytes written and not yet read. */
  get used(): number {
    return (Atomics.load(this.counters, WRITTEN) - Atomics.load(this.counters, READ)) | 0;
  }

  get allowance(): number {
    return Math.max(LEAST_ALLOWANCE, Atomics.load(this.counters, ALLOWANCE));
  }

  set allowance(bytes: number) {
    Atomics.store(this.counters, ALLOWANCE, Math.min(bytes, this.capacity));
  }

  /** Writes as much of `bytes` as fits, and gives how much that was. */
  write(bytes: Uint8Array): number {
    const count = Math.min(bytes.length, this.capacity - this.used);
    const at = this.counters[WRITTEN] & (this.capacity - 1);
    const beforeWrap = Math.min(count, this.capacity - at);
    this.data.set(bytes.subarray(0, beforeWrap), at);
    if (beforeWrap < count) this.data.set(bytes.subarray(beforeWrap, count), 0);
    Atomics.add(this.counters, WRITTEN, count);
    return count;
  }

  /** Reads up to `wanted` bytes into `target` at `offset`, and gives how many there were. */
  read(target: Uint8Array, offset: number, wanted: number): number {
    const count = Math.min(wanted, this.used);
    if (count === 0) return 0;
    const at = this.counters[READ] & (this.capacity - 1);
    const beforeWrap = Math.min(count, this.capacity - at);
    target.set(this.data.subarray(at, at + beforeWrap), offset);
    if (beforeWrap < count) target.set(this.data.subarray(0, count - beforeWrap), offset + beforeWrap);
    Atomics.add(this.counters, READ, count);
    return count;
  }
}
