import type { SharedMemory } from '../file-system.ts';

const MOST_SHARED_BYTES = 64 * 2 ** 20;

/** Bytes that wait in memory until they are worth a request. */
export class HeldBytes {
  length = 0;
  readonly #memory: SharedMemory;
  #chunks: Uint8Array[] = [];

  constructor(memory: SharedMemory) {
    this.#memory = memory;
  }

  /** Whether all that share the memory hold too much. */
  get isCrowded(): boolean {
    return this.#memory.bytes > MOST_SHARED_BYTES;
  }

  add(bytes: Uint8Array): void {
    this.#chunks.push(bytes);
    this.length += bytes.length;
    this.#memory.bytes += bytes.length;
  }

  /** Those from `offset` on, which it goes on holding. */
  from(offset: number): Buffer {
    const wanted: Uint8Array[] = [];
    for (const chunk of this.#chunks) {
      if (offset < chunk.length) wanted.push(chunk.subarray(Math.max(0, offset)));
      offset -= chunk.length;
    }
    return Buffer.concat(wanted);
  }

  take(): Buffer {
    const bytes = this.from(0);
    this.#memory.bytes -= this.length;
    [this.#chunks, this.length] = [[], 0];
    return bytes;
  }
}
