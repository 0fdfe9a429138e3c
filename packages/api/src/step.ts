import type { Hooks, KeySelector, Loop, Partitioning, StateSpec, Work } from '@millrace/core';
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

/** A step as two, of which the first runs where the records come from. */
export interface Halves {
  readonly before: { readonly name: string; readonly work: Work };
  readonly partitioning: Partitioning;
  readonly after: Work;
  /** In place of both, where all the records are in one subtask already. */
  readonly whole?: Work;
}

/** What the optimiser of batch jobs goes by. */
interface BatchTraits {
  /** `wanted` is how many of its first results are read. */
  readonly halves?: (wanted: number) => Halves;
  /** How many of its first records it reads, if not all. */
  readonly takesFirst?: number;
  /** Whether each subtask's results are in an order that the job relies on. */
  readonly sorts?: boolean;
  /** The field or function that gives, for a result, the key by which its record came to its subtask. */
  resultKey?: KeySelector | string | number;
  /** Whether its records are where their keys would send them, although they cross no exchange by key. */
  readonly isPlacedByKey?: boolean;
  /** Of a step that may choose not to go by key: the choice if a later step relies on its doing so. */
  readonly partitionedWork?: Extract<Work, { kind: 'operator' }>;
  /** Whether its function takes many records at once, so that none can be set aside. */
  readonly neverSkips?: boolean;
  /** Whether a user's function sees time move. */
  readonly watchesTime?: boolean;
  /** Whether a key's records must keep their order whatever their timestamps, as a changelog's must. */
  readonly goesByArrival?: boolean;
}

/** One step of a job while it is being declared. */
export interface Step extends BatchTraits {
  name: string;
  uid?: string;
  parallelism?: number;
  skipsFailures?: boolean;
  readonly isGenerated?: boolean;
  startOver?: string;
  /** Whether it has the parallelism of the step before it, unless told otherwise. */
  readonly followsInput?: boolean;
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

export type DraftStep = { -readonly [Name in keyof Step]: Step[Name] };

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

export function isHashed(input: StepInput | undefined): boolean {
  return input?.partitioning?.strategy === 'HASH';
}

/** The one step whose results reach `step`'s first input just as they are. */
export function soleProducer({ inputs }: Step): Step | undefined {
  const [input, another] = inputs.filter(({ isSecond }) => !isSecond);
  const isPlain = input && !another && (input.partitioning?.strategy ?? 'FORWARD') === 'FORWARD';
  return isPlain ? input.from : undefined;
}
