import type { Partitioning, StateSpec, Work } from '@millrace/core';
import type { Versioning } from './state/versioning.ts';

/** How a stream reaches the next step. With no partitioning, the planner chooses. */
export interface StepInput {
  readonly from: Step;
  readonly partitioning?: Partitioning;
  /** The key's field, or the text of its function. */
  readonly keyCode?: string;
}

/** One step of a job while it is being declared. */
export interface Step {
  name: string;
  uid?: string;
  parallelism?: number;
  skipsFailures?: boolean;
  startsChain?: boolean;
  /** Present on the steps whose one state `stateVersion` is about. */
  versioning?: Versioning<unknown>;
  readonly work: Work;
  readonly state?: (versioning: Versioning<unknown>) => StateSpec | undefined;
  /** The text of the user's functions. */
  readonly code?: string;
  readonly inputs: readonly StepInput[];
  /** Why the step can have only one subtask, if that is so. */
  readonly singleBecause?: string;
  /** Its results have event time because it `assigns` it or `keeps` its input's, or they have `none`. */
  readonly timestamps: 'assigns' | 'keeps' | 'none';
  readonly isBounded: boolean;
  readonly declaration: Error;
}

export type StepSpec = Omit<Step, 'declaration' | 'isBounded'>;

export function hasTimestamps(step: Step): boolean {
  return step.timestamps === 'keeps'
    ? step.inputs.every(({ from }) => hasTimestamps(from))
    : step.timestamps === 'assigns';
}
