import type { Extent, SplitSample, SplitsSample, StepSample } from '@millrace/core';
import type { KeyCounts } from './key-sampler.ts';

/** Only the coordinator can name a split. */
export type LaneSample = Omit<SplitSample, 'name'> & { readonly lane: number };

/** The part of a subtask's signals that is sent as a message. */
export interface Gauges {
  readonly vertex: number;
  readonly subtask: number;
  readonly steps: readonly Partial<StepSample>[];
  readonly splits: (Omit<SplitsSample, 'furthestBehind'> & { readonly lanes: readonly LaneSample[] }) | undefined;
  /** In batch mode. */
  readonly input?: { readonly extent: Extent | undefined; readonly round: number | undefined };
  readonly keys: readonly KeyCounts[];
}
