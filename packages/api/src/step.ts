import type { Hooks, Loop, Partitioning, StateSpec, Work } from '@millrace/core';
import type { Versioning } from './state/versioning.ts';

/** The side output by which results leave a loop with rounds. */
export const LOOP_EXIT = '#exit';

/** How a stream reaches the next step. With no partitioning, the planner chooses. */
export interface StepInput {
  readonly from: Step;
  readonly partitioning?: Partitioning;
  /** The key's field, or the text of its function. */
  readonly keyCode?: string;
  readonly sideOutput?: string;
  readonly isSecond?: boolean;
}

/** One step of a job while it is being declared. */
export interface Step {
  name: string;
  uid?: string;
  parallelism?: number;
  skipsFailures?: boolean;
  readonly isGenerated?: boolean;
  startOver?: string;
  startsChain?: boolean;
  endsChain?: boolean;
  /** Present on the steps whose one state `stateVersion` is about. */
  versioning?: Versioning<unknown>;
  readonly work: Work;
  /** What it does in place of `work` in batch mode. */
  readonly batchWork?: Work;
  /** Whether it is written for batch mode alone. */
  readonly needsBatch?: boolean;
  loop?: Loop;
  /** Of a loop's head, once the loop is closed. */
  feedback?: readonly StepInput[];
  readonly hooks?: Hooks<unknown>;
  /** The names of those that it may send records to. */
  readonly sideOutputs?: readonly string[] | 'any';
  readonly alignmentGroup?: string;
  readonly state?: (versioning: Versioning<unknown>) => StateSpec | undefined;
  /** The text of the user's functions. */
  readonly code?: string;
  readonly inputs: readonly StepInput[];
  /** Why the step can have only one subtask, if that is so. */
  readonly singleBecause?: string;
  /** Its results have event time because it `assigns` it or `keeps` an input's or its `first`'s, or they have `none`. */
  readonly timestamps: 'assigns' | 'keeps' | 'first' | 'none';
  readonly hasIdleTimeout?: boolean;
  readonly isBounded: boolean;
  readonly declaration: Error;
}

export type StepSpec = Omit<Step, 'declaration' | 'isBounded'>;

export type NewStep = Omit<StepSpec, 'inputs'>;

/** Of two inputs, one with event time is enough: the other may be rules or a table. */
export function hasTimestamps(step: Step): boolean {
  if (step.timestamps === 'assigns' || step.timestamps === 'none') return step.timestamps === 'assigns';
  return (step.timestamps === 'first' ? [false] : [false, true]).some((isSecond) => {
    const inputs = step.inputs.filter((input) => (input.isSecond ?? false) === isSecond);
    return inputs.length > 0 && inputs.every(({ from }) => hasTimestamps(from));
  });
}
