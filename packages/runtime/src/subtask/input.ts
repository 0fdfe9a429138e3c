import type { Lanes } from '@millrace/core';
import type { Chain } from '../chain/chain.ts';

/** What feeds a subtask's chain: a source, or the channels from upstream. */
export interface Input extends Lanes {
  readonly recordsIn: number;
  readonly bytesIn: number;
  readonly watermark: number;
  readonly isExhausted: boolean;
  connect(chain: Chain): void;
  /** Whether `pump` has something to do. When that becomes so later, the thread's doorbell rings. */
  isReady(): boolean;
  /** Feeds the chain one batch, or as much of it as the flow allows. */
  pump(): void;
  close(): void;
}
