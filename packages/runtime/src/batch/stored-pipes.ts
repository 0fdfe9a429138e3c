// A blocking exchange. Each producer writes its frames to one file, and notes which stretches are for which consumer.

import type { SpillFile } from '@millrace/core';
import type { PipeIn, PipeOut } from '../exchange/pipes.ts';

/** Of one channel: the offset and the end of each, in turn. */
export type Stretches = number[];

export function bytesIn(stretches: Stretches): number {
  return stretches.reduce((sum, edge, at) => sum + (at % 2 === 0 ? -edge : edge), 0);
}

export function storingPipe(file: SpillFile, stretches: Stretches): PipeIn {
  return {
    used: 0,
    allowance: 2 ** 30,
    write(bytes) {
      if (stretches.at(-1) === file.length) stretches.pop();
      else stretches.push(file.length);
      file.append(bytes);
      stretches.push(file.length);
      return bytes.length;
    },
  };
}

export class StoredPipe implements PipeOut {
  /** No producer waits for room. */
  readonly used = 0;
  allowance = 0;
  readonly length: number;
  private readonly file: SpillFile;
  private readonly stretches: Stretches;
  private at = 0;
  private readInStretch = 0;

  constructor(file: SpillFile, stretches: Stretches) {
    this.file = file;
    this.stretches = stretches;
    this.length = bytesIn(stretches);
  }

  /** A frame lies within one stretch. */
  read(target: Uint8Array, offset: number, wanted: number): number {
    if (this.at === this.stretches.length) return 0;
    const position = this.stretches[this.at] + this.readInStretch;
    const count = this.file.read(target.subarray(offset, offset + wanted), position);
    this.readInStretch += count;
    if (position + count === this.stretches[this.at + 1]) {
      this.at += 2;
      this.readInStretch = 0;
    }
    return count;
  }

  rewind(): void {
    this.at = 0;
  }
}
