import type { BatchChoice, Loop, SizesSeen } from './batch.ts';
import type { CheckpointSettings } from './checkpoints.ts';
import type { OperatorFactory } from './operator.ts';
import type { JobResult } from './report.ts';
import type { RestartStrategy } from './restarts.ts';
import type { Accumulator, Hooks } from './runtime-context.ts';
import type { Sink } from './sink.ts';
import type { Source } from './source.ts';
import type { StateSpec } from './state.ts';

/** Each slot is a thread. */
export const MAX_PARALLELISM = 256;

export type KeySelector = (record: unknown) => unknown;

export type Partitioning =
  | { readonly strategy: 'FORWARD' | 'REBALANCE' | 'RESCALE' | 'SHUFFLE' | 'GLOBAL' | 'BROADCAST' }
  | { readonly strategy: 'CUSTOM'; readonly subtaskOf: (record: unknown, subtasks: number) => number }
  | { readonly strategy: 'HASH'; readonly keyOf: KeySelector };

export interface PlanEdge {
  /** The producer's index in the plan. */
  readonly from: number;
  readonly partitioning: Partitioning;
  /** Which of the producer's side outputs it carries, if not its main one. */
  readonly sideOutput: string | undefined;
  /** Whether it feeds the second input of a step that has two. Several edges to one input are a union. */
  readonly isSecond: boolean;
}

/** Steps without state, which the runtime fuses into one function. */
export interface FunctionWork {
  readonly kind: 'map' | 'filter' | 'flatMap';
  /** It gets the second argument only if the step has hooks. */
  readonly fn: (record: unknown, opened: unknown) => unknown;
}

export type Work =
  | FunctionWork
  | { readonly kind: 'source'; readonly source: Source<unknown> }
  /** One that `mergesLanes` also emits when time passes, so its results form one lane whatever it is fed by. */
  | {
      readonly kind: 'operator';
      readonly create: OperatorFactory;
      readonly mergesLanes?: boolean;
      /** Whether its records are changed neither by it nor by what follows, so that it needs no copies of its own. */
      readonly onlyReads?: boolean;
      /** In batch mode, the steps of a stage that say so share the job's memory budget. */
      readonly usesMemory?: boolean;
      /** In batch mode, whether it would rather read its input through `lanes.pull`. */
      readonly pullsInput?: boolean;
      /** In batch mode, called on the coordinator when its input is stored. */
      readonly choose?: (seen: SizesSeen) => BatchChoice;
    }
  | { readonly kind: 'sink'; readonly sink: Sink<unknown> };

export interface PlanNode {
  readonly name: string;
  readonly uid: string | undefined;
  readonly work: Work;
  readonly inputs: readonly PlanEdge[];
  /** The iteration that it is part of, if any. */
  readonly loop?: Loop;
  /** Of a loop's head: what returns to it from later nodes. */
  readonly feedback?: readonly PlanEdge[];
  readonly parallelism: number;
  /** Whether it runs in its producer's chain. It then has one input, a forward one. */
  readonly isChained: boolean;
  /** Whether its results carry event time. */
  readonly hasTimestamps: boolean;
  /** Whether each of its subtasks may go idle by itself. */
  readonly hasIdleTimeout?: boolean;
  readonly skipsFailures: boolean;
  /** Whether a library declared it, so that the user cannot change its settings. */
  readonly isGenerated?: boolean;
  /** A source's: stored positions that were not taken under this label are ignored. */
  readonly startOver?: string;
  readonly hooks: Hooks<unknown> | undefined;
  /** The name shared by the steps whose watermarks are to keep pace with this one's. */
  readonly alignmentGroup: string | undefined;
  /** What an operator stores, if anything. */
  readonly state: StateSpec | undefined;
  /** The text of its functions. It tells alike steps apart when they have no uid. */
  readonly code: string;
  /** Made where the job declared the step, for its stack. */
  readonly declaration: Error;
}

/** A job, ready to run. It holds the user's functions, so each thread builds its own. */
export interface Plan {
  readonly name: string;
  /** Producers come before their consumers. */
  readonly nodes: readonly PlanNode[];
  readonly accumulators: readonly Accumulator<never, unknown>[];
  readonly keyGroups: number;
  /** Present in batch mode. The budget is for the whole job. */
  readonly batch?: { readonly memoryBytes: number };
  /** Milliseconds; Infinity for never. */
  readonly bufferTimeout: number;
  readonly droppedRecordsDir: string | undefined;
  /** The size at which the file of dropped records is set aside, and another begun. */
  readonly droppedFileBytes?: number;
  readonly recovery: RecoveryOptions;
}

/** As the job gives them. Whoever runs it may overrule them, and what neither states has a default. */
export interface RecoveryOptions {
  readonly checkpoints?: false | Partial<CheckpointSettings>;
  readonly checkpointDir?: string;
  readonly restart?: RestartStrategy;
  readonly stateBackend?: 'heap' | 'disk';
  readonly restoreFrom?: readonly string[];
  readonly allowNonRestoredState?: boolean;
}

/** What an environment needs from whatever runs its jobs. */
export interface Executor {
  /** The parallelism given from outside the job, if any. */
  readonly parallelism: number | undefined;
  /** Aborting `quit` ends the execution where it is, as finished, and discards what it has not committed. */
  execute(plan: Plan, quit?: AbortSignal): Promise<JobResult>;
  /** With `keeps`, the result is a `Keepsake`. */
  once<T>(setUp: () => T | Promise<T>, recovery: RecoveryOptions, keeps?: boolean): Promise<T>;
  /** Keeps track of environments with steps not yet executed, so that a forgotten `execute()` is noticed. */
  setUnexecuted(environment: object, isUnexecuted: boolean): void;
}

/** Checkpoints and savepoints hold `kept` under `key`. A job that goes on from one gets that value for the same key. */
export interface Keepsake {
  readonly key: string;
  readonly kept: unknown;
}
