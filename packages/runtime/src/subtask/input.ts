import type { Extent, Lanes } from '@millrace/core';
import type { Chain } from '../chain/chain.ts';
import type { StepSnapshot } from '../deployment.ts';
import type { ArrivedBarrier } from '../exchange/alignment.ts';

/** What feeds a subtask's chain: a source, or the channels from upstream. */
export interface Input extends Lanes {
  readonly recordsIn: number;
  readonly bytesIn: number;
  readonly watermark: number;
  readonly isExhausted: boolean;
  /** A source has been asked for a batch, and has not given it yet. */
  readonly isFetching?: boolean;
  /** `passMarker` is given the time at which each latency marker left its source. */
  connect(chain: Chain, passMarker: (sentAt: number) => void): void;
  /** Whether `pump` has something to do. When that becomes so later, the thread's doorbell rings. */
  isReady(): boolean;
  /** Feeds the chain one batch, or as much of it as the flow allows. */
  pump(): void;
  /** In a loop with rounds. */
  readonly round?: number;
  /** In batch mode, how much of it has been read. */
  extent?(): Extent;
  beginTurn?(): void;
  /** Splits have come or run out, or an input or a round has ended. `takeNews` passes that on, before any barrier. */
  hasNews?(): boolean;
  takeNews?(flush: () => void): void;
  /** Whether a barrier is next: all records before it have been fed to the chain. */
  hasBarrier(): boolean;
  takeBarrier(): ArrivedBarrier;
  /** How far each unfinished split has been read. */
  splitProgress(): StepSnapshot['splits'];
  /** Ends a source where it is. */
  drain(): void;
  close(): void;
}
