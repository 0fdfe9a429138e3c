import type { SpillFile } from '@millrace/core';
import type { Doorbell } from '../exchange/doorbell.ts';
import type { PipeIn } from '../exchange/pipes.ts';
import type { Ring } from '../exchange/ring.ts';

const CHUNK_BYTES = 1 << 16;
/** What has been read of a file is freed only with the file. */
const FILE_BYTES = 64 << 20;

/** A ring that never pushes back, so that a loop cannot wait for itself: what does not fit queues on disk. */
export class SpillingPipe implements PipeIn {
  readonly used = 0;
  readonly allowance = 2 ** 30;
  private readonly ring: Ring;
  private readonly consumerBell: Doorbell;
  private readonly openFile: () => SpillFile;
  /** The oldest first. */
  private readonly files: SpillFile[] = [];
  private forwarded = 0;
  private chunk: Uint8Array | undefined;

  constructor(ring: Ring, consumerBell: Doorbell, openFile: () => SpillFile) {
    this.ring = ring;
    this.consumerBell = consumerBell;
    this.openFile = openFile;
  }

  write(bytes: Uint8Array): number {
    const { files } = this;
    const taken = files.length > 0 ? 0 : this.ring.write(bytes);
    if (taken < bytes.length) {
      if ((files.at(-1)?.length ?? Infinity) >= FILE_BYTES) files.push(this.openFile());
      files.at(-1)!.append(bytes.subarray(taken));
    }
    return bytes.length;
  }

  /** Moves what it can from the disk to the ring. */
  forward(): void {
    const { files, ring } = this;
    while (files.length > 0 && ring.used < ring.capacity) {
      const room = (this.chunk ??= new Uint8Array(CHUNK_BYTES)).subarray(0, ring.capacity - ring.used);
      this.forwarded += ring.write(room.subarray(0, files[0].read(room, this.forwarded)));
      this.consumerBell.ring();
      if (this.forwarded < files[0].length) continue;
      files.shift()!.close();
      this.forwarded = 0;
    }
  }
}
