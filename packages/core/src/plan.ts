import type { OperatorFactory } from './operator.ts';
import type { JobResult } from './report.ts';
import type { Sink } from './sink.ts';
import type { Source } from './source.ts';

export type KeySelector = (record: unknown) => unknown;

export type Partitioning =
  | { readonly strategy: 'FORWARD' | 'REBALANCE' | 'BROADCAST' }
  | { readonly strategy: 'HASH'; readonly keyOf: KeySelector };

export interface PlanEdge {
  /** The producer's index in the plan. */
  readonly from: number;
  readonly partitioning: Partitioning;
}

/** Steps without state, which the runtime fuses into one function. */
export interface FunctionWork {
  readonly kind: 'map' | 'filter' | 'flatMap';
  readonly fn: (record: unknown) => unknown;
}

export type Work =
  | FunctionWork
  | { readonly kind: 'source'; readonly source: Source<unknown> }
  | { readonly kind: 'operator'; readonly create: OperatorFactory }
  | { readonly kind: 'sink'; readonly sink: Sink<unknown> };

export interface PlanNode {
  readonly name: string;
  readonly uid: string | undefined;
  readonly work: Work;
  readonly inputs: readonly PlanEdge[];
  readonly parallelism: number;
  /** Whether it runs in its producer's chain. It then has one input, a forward one. */
  readonly isChained: boolean;
  /** Whether its results carry event time. */
  readonly hasTimestamps: boolean;
  readonly skipsFailures: boolean;
  /** Made where the job declared the step, for its stack. */
  readonly declaration: Error;
}

/** A job, ready to run. It holds the user's functions, so each thread builds its own. */
export interface Plan {
  readonly name: string;
  /** Producers come before their consumers. */
  readonly nodes: readonly PlanNode[];
  readonly keyGroups: number;
  /** Milliseconds; Infinity for never. */
  readonly bufferTimeout: number;
  readonly droppedRecordsDir: string | undefined;
}

/** What an environment needs from whatever runs its jobs. */
export interface Executor {
  /** The parallelism given from outside the job, if any. */
  readonly parallelism: number | undefined;
  execute(plan: Plan): Promise<JobResult>;
  once<T>(setUp: () => T | Promise<T>): Promise<T>;
  /** Keeps track of environments with steps not yet executed, so that a forgotten `execute()` is noticed. */
  setUnexecuted(environment: object, isUnexecuted: boolean): void;
}
