// What a running job tells the outside. All of it is plain data that survives JSON.

import type { Position } from './source.ts';

export type ShipStrategy = 'FORWARD' | 'HASH' | 'REBALANCE' | 'BROADCAST';

/** A chain of operators that runs as `parallelism` subtasks. */
export interface GraphVertex {
  /** 32 hex digits. */
  readonly id: string;
  /** Its operators' names, as in `Source: lines -> flatMap -> map`. */
  readonly name: string;
  readonly operators: readonly string[];
  readonly parallelism: number;
  readonly inputs: readonly { readonly id: string; readonly strategy: ShipStrategy }[];
}

export interface JobGraph {
  readonly name: string;
  readonly keyGroups: number;
  /** The largest parallelism of any vertex: one thread each. */
  readonly slots: number;
  /** Producers come before their consumers. */
  readonly vertices: readonly GraphVertex[];
}

/** Totals since the subtask started. Rates come from the difference between two samples. */
export interface SubtaskSample {
  readonly state: 'INITIALIZING' | 'RUNNING' | 'FINISHED';
  /** Milliseconds since 1970, or null until then. */
  readonly startTime: number | null;
  readonly endTime: number | null;
  /** Taken from upstream or read from a source. */
  readonly recordsIn: number;
  /** Sent downstream or written to a sink. */
  readonly recordsOut: number;
  readonly bytesIn: number;
  readonly bytesOut: number;
  readonly busyMs: number;
  readonly idleMs: number;
  readonly backpressuredMs: number;
  /**
   * The input watermark or, where the subtask assigns timestamps, the one that it makes.
   * Null before the first; `Number.MAX_SAFE_INTEGER` at the end of input.
   */
  readonly watermark: number | null;
  /** Where the subtask assigns timestamps: the split or input that is furthest behind. */
  readonly watermarkHeldBy: string | null;
  readonly lateRecords: number;
  readonly skippedRecords: number;
  /** Records with a timestamp ahead of the clock, which moved no watermark. */
  readonly strayTimestamps: number;
}

export interface JobSample {
  /** Milliseconds since 1970. */
  readonly time: number;
  /** By vertex, in the graph's order, then by subtask. */
  readonly vertices: readonly (readonly SubtaskSample[])[];
}

export interface Failure {
  /** The class of the error that was thrown, such as `TypeError`. */
  readonly name: string;
  /** The cause alone; the fields below say where. */
  readonly message: string;
  readonly stack?: string;
  /** The stack at the point where the job declared the failing operator: the place to show if `stack` has none. */
  readonly declaredAt?: string;
  readonly operator?: string;
  readonly vertexId?: string;
  readonly subtask?: number;
  /** The record being processed, as JSON, cut short if it is long. */
  readonly record?: string;
  readonly position?: Position;
  /** What the user can do about it. */
  readonly hint?: string;
}

/** What `env.execute()` resolves with. */
export interface JobResult {
  readonly name: string;
  readonly durationMs: number;
  readonly lateRecords: number;
  readonly skippedRecords: number;
  /** The file of JSON lines that holds the late and skipped records, if there are any. */
  readonly droppedRecordsFile?: string;
  /** If records were late: the `outOfOrderness`, in milliseconds, that would have kept them all. */
  readonly sufficientOutOfOrderness?: number;
}

/** In order: `started`, any number of `sample` and `warning`, a last `sample`, then one of the three ends. */
export type JobEvent =
  | { readonly type: 'started'; readonly graph: JobGraph }
  | { readonly type: 'sample'; readonly sample: JobSample }
  | { readonly type: 'warning'; readonly message: string }
  | { readonly type: 'finished'; readonly result: JobResult }
  | { readonly type: 'failed'; readonly failure: Failure }
  | { readonly type: 'canceled' };
