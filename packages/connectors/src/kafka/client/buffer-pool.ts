// Large buffers that wait for a while, as batches do, outlive the young generation. Made afresh each time, every few
// dozen megabytes of them would cost a full garbage collection.

/** Smaller ones cost little, and a quiet job has no others. */
const SMALLEST_KEPT = 32 * 1024;

export class BufferPool {
  /** By length, which is a power of two. */
  private readonly spare = new Map<number, Buffer[]>();
  private room: number;

  constructor(maxSpareBytes: number) {
    this.room = maxSpareBytes;
  }

  /** It has any content, and may be up to twice as long. */
  take(size: number): Buffer {
    if (size < SMALLEST_KEPT) return Buffer.allocUnsafe(size);
    const length = 2 ** Math.ceil(Math.log2(size));
    const buffer = this.spare.get(length)?.pop();
    if (buffer) this.room += length;
    return buffer ?? Buffer.allocUnsafeSlow(length);
  }

  /** For one that `take` gave, once nothing looks at any part of it. */
  giveBack(buffer: Buffer): void {
    const { length } = buffer;
    if (length < SMALLEST_KEPT || length > this.room) return;
    this.room -= length;
    if (!this.spare.get(length)?.push(buffer)) this.spare.set(length, [buffer]);
  }
}
