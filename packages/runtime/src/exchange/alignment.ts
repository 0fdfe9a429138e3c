import type { ByteReader, ByteWriter } from '@millrace/core';
import type { Barrier } from '../deployment.ts';

export function writeBarrier(out: ByteWriter, { id, baseId, isAligned, halts, isSavepoint }: Barrier): void {
  out.float64(id);
  out.float64(baseId);
  out.uint8(Number(isAligned));
  out.uint8(Number(halts));
  out.uint8(Number(isSavepoint));
}

export function readBarrier(input: ByteReader): Barrier {
  return {
    id: input.float64(),
    baseId: input.float64(),
    isAligned: input.uint8() === 1,
    halts: input.uint8() === 1,
    isSavepoint: input.uint8() === 1,
    isFinal: false,
  };
}

export interface ArrivedBarrier {
  readonly barrier: Barrier;
  /** When it came on its first channel. */
  readonly reachedAt: number;
}

/** Follows barriers over a subtask's channels. Each channel brings every barrier, in order, until the channel ends. */
export class Alignment {
  /** By channel, the last barrier that it brought. One that has ended counts as having brought them all. */
  private readonly lastIds: number[];
  /** Those that some channel has brought and that have not been taken, oldest first. */
  private readonly open: ArrivedBarrier[] = [];
  private highestId = 0;

  constructor(channelCount: number) {
    this.lastIds = Array.from({ length: channelCount }, () => 0);
  }

  arrive(channel: number, barrier: Barrier): void {
    this.lastIds[channel] = barrier.id;
    if (barrier.id <= this.highestId) return;
    this.highestId = barrier.id;
    this.open.push({ barrier, reachedAt: Date.now() });
  }

  end(channel: number): void {
    this.lastIds[channel] = Infinity;
  }

  /** Whether the channel's next records belong after a checkpoint that the subtask has yet to take. */
  isBlocked(channel: number): boolean {
    return (
      this.open.length > 0 && this.open.some(({ barrier }) => barrier.isAligned && barrier.id <= this.lastIds[channel])
    );
  }

  get isComplete(): boolean {
    return this.open.length > 0 && this.lastIds.every((id) => id >= this.open[0].barrier.id);
  }

  /** The oldest barrier, if these channels have brought it. */
  broughtBy(channels: readonly number[]): Barrier | undefined {
    const barrier = this.open.at(0)?.barrier;
    return barrier && channels.every((channel) => this.lastIds[channel] >= barrier.id) ? barrier : undefined;
  }

  /** The oldest barrier, if every channel has brought it. */
  take(): ArrivedBarrier | undefined {
    return this.isComplete ? this.open.shift() : undefined;
  }
}
