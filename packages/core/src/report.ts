// What a running job tells the outside. All of it is plain data that survives JSON.

import type { CheckpointSettings, CheckpointStats, RestoreReport } from './checkpoints.ts';
import type { Partitioning, Work } from './plan.ts';
import type { RestartStrategy } from './restarts.ts';
import type { Position } from './source.ts';

export type ShipStrategy = Partitioning['strategy'];

/** A chain of operators that runs as `parallelism` subtasks. */
export interface GraphVertex {
  /** 32 hex digits. */
  readonly id: string;
  /** Its operators' names, as in `Source: lines -> flatMap -> map`. */
  readonly name: string;
  readonly operators: readonly string[];
  readonly parallelism: number;
  readonly inputs: readonly { readonly id: string; readonly strategy: ShipStrategy }[];
  /** Of a loop's head: the edges that lead back to it. */
  readonly feedback?: GraphVertex['inputs'];
  /** In batch mode, its place in the order of stages, from 0. */
  readonly stage?: number;
}

export interface GraphStep {
  readonly name: string;
  readonly uid: string | null;
  readonly kind: Work['kind'];
  /** Its vertex's index, and its own among that vertex's `operators` and in each subtask's sample. */
  readonly vertex: number;
  readonly place: number;
  readonly inputs: readonly {
    readonly step: number;
    readonly strategy: ShipStrategy;
    readonly sideOutput: string | null;
  }[];
  /** Whether its results carry event time. */
  readonly hasTimestamps: boolean;
  /** Of a source. The records of a paced one come in their own time, not as fast as the job takes them. */
  readonly isBounded?: boolean;
  readonly isPaced?: boolean;
  /** Of a sink: whether its output is visible only after a checkpoint. */
  readonly commits?: boolean;
  /** Null if it keeps none. */
  readonly state: {
    readonly kind: string;
    /** Whether all of it goes by itself as time passes. */
    readonly expires: boolean;
    readonly entries: readonly { readonly name: string; readonly kind: string; readonly isKeyed: boolean }[];
  } | null;
}

export interface JobGraph {
  readonly name: string;
  readonly keyGroups: number;
  /** The largest parallelism of any vertex: one thread each. */
  readonly slots: number;
  /** Producers come before their consumers. */
  readonly vertices: readonly GraphVertex[];
  /** Likewise. Queries and samples know a step by its index here. */
  readonly steps: readonly GraphStep[];
}

type Spread = 'min' | 'max' | 'mean' | 'stddev' | 'median' | 'p75' | 'p90' | 'p95' | 'p98' | 'p99' | 'p999';

export type Distribution = { readonly count: number } & Readonly<Record<Spread, number>>;

export type MetricReading =
  | { readonly kind: 'counter'; readonly count: number }
  /** Null if its function threw, or gave no finite number. */
  | { readonly kind: 'gauge'; readonly value: number | null }
  | { readonly kind: 'meter'; readonly count: number; readonly perSecond: number }
  | ({ readonly kind: 'histogram' } & Distribution);

/** A metric that a step made in its `open` hook. */
export type UserMetric = { readonly step: string; readonly name: string } & MetricReading;

/** A promise of the user's that has not settled. `call` is the oldest of an async step's calls. */
export interface Wait {
  readonly on: 'open' | 'write' | 'flush' | 'prepare' | 'close' | 'call';
  readonly ms: number;
}

/** One step in one subtask. What does not apply to it is left out. */
export interface StepSample {
  /** For a source, both are the records read; a sink's `recordsOut` are those written. Side outputs count. */
  readonly recordsIn: number;
  readonly recordsOut: number;
  readonly lateRecords: number;
  readonly skippedRecords: number;
  /** What is kept by key: values, windows, buffered records and timers. `bytes` is an estimate. */
  readonly state?: { readonly entries: number; readonly bytes: number };
  /** The watermark at which its next window or timer is due. */
  readonly nextEventTime?: number;
  /** The same by the clock. */
  readonly nextProcessingTime?: number;
  /** Of a step that assigns them, strays included. `disorder` is the furthest that one was behind another. */
  readonly timestamps?: Readonly<Record<'min' | 'max' | 'latest' | 'disorder', number>>;
  /** Of the same: whether all its splits are idle or ended, so that it holds no watermark back. */
  readonly isIdle?: boolean;
  readonly waiting?: Wait;
  /** Of an async step. */
  readonly openCalls?: number;
  /** Of a sink that commits: the records written that no commit has made visible yet. */
  readonly uncommittedRecords?: number;
  /** Of a sink: milliseconds from the sources, for the latest markers. Those do not wait in windows or async steps. */
  readonly latency?: Distribution;
}

export interface SplitSample {
  /** As its source describes it. */
  readonly name: string;
  readonly records: number;
  /** Null before its first, and if no step of the source's chain assigns timestamps. */
  readonly watermark: number | null;
  /** Whether an idle timeout has stopped it from holding the watermark back. */
  readonly isIdle: boolean;
  /** Whether it is paused for being too far ahead of the others. */
  readonly isHeld: boolean;
  /** Since its last record, or else since the subtask started. */
  readonly quietMs: number;
}

/** Of one source subtask. The query `splits` has them all. */
export interface SplitsSample {
  readonly total: number;
  readonly unfinished: number;
  readonly idle: number;
  /** Up to three unfinished ones: the least watermark first, then the longest quiet; idle ones last. */
  readonly furthestBehind: readonly SplitSample[];
}

/** The most frequent keys among those lately sent to a keyed step. The query `hot-keys` says which keys they are. */
export interface HotKeysSample {
  readonly step: number;
  /** How many records the shares go by. */
  readonly sampled: number;
  /** Up to three, the hottest first. A share is of all the step's records, from 0 to 1. */
  readonly keys: readonly { readonly subtask: number; readonly share: number }[];
}

/** Totals since the subtask started. Rates come from the difference between two samples. */
export interface SubtaskSample {
  /** SCHEDULED waits for its stage of a batch job. */
  readonly state: 'SCHEDULED' | 'INITIALIZING' | 'RUNNING' | 'FINISHED';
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
  readonly metrics: readonly UserMetric[];
  /** How long its current turn has lasted; 0 between turns. A turn takes about 1 ms unless a function blocks. */
  readonly turnMs: number;
  /** How long its thread has been out of reach of timers and I/O, also outside any turn. Under 600 ms is usual. */
  readonly threadSilentMs: number;
  /** In the order of the vertex's `operators`. */
  readonly steps: readonly StepSample[];
  readonly splits?: SplitsSample;
}

export interface BatchProgress {
  /** The one that runs, from 0. It equals `stages` once all have finished. */
  readonly stage: number;
  readonly stages: number;
  /** Of a stage that is a loop. */
  readonly round: number | null;
  /** The share of its input that the stage has read, from 0 to 1, and an estimate for the rest; null if not known. */
  readonly read: number | null;
  readonly msLeft: number | null;
  /** By vertex, how it has chosen to run. */
  readonly strategies: readonly (string | null)[];
}

export interface JobSample {
  /** Milliseconds since 1970. */
  readonly time: number;
  /** By vertex, in the graph's order, then by subtask. */
  readonly vertices: readonly (readonly SubtaskSample[])[];
  readonly hotKeys: readonly HotKeysSample[];
  readonly batch?: BatchProgress;
  /** By name, the totals so far as JSON, cut short if it is long. */
  readonly accumulators: Readonly<Record<string, string>>;
  /** Likewise by vertex: only what it, and each of its subtasks, has added in this attempt. */
  readonly vertexAccumulators: readonly {
    readonly total: JobSample['accumulators'];
    readonly subtasks: readonly JobSample['accumulators'][];
  }[];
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
  /** Something outside is down or slow, so the same work may succeed later. */
  readonly isOutage?: boolean;
  /** Set if the job gave up because this same failure came so many times. */
  readonly tries?: number;
  /** What the user can do about it. */
  readonly hint?: string;
}

export interface JobResult {
  readonly name: string;
  readonly durationMs: number;
  readonly lateRecords: number;
  readonly skippedRecords: number;
  /** By name, the totals as base64 of `encodeValue`. */
  readonly accumulators: Readonly<Record<string, string>>;
  /** The file of JSON lines that holds the late and skipped records, if there are any. */
  readonly droppedRecordsFile?: string;
  /** If records were late: the `outOfOrderness`, in milliseconds, that would have kept them all. A job with a loop has none. */
  readonly sufficientOutOfOrderness?: number;
  /** If the job was stopped on request before its input ended: the savepoint to go on from. */
  readonly savepoint?: string;
  /** The checkpoint folder shows that this had finished in an earlier run, whose result this is. Nothing ran. */
  readonly hadFinished?: boolean;
}

/** How an execution recovers. */
export interface RecoverySettings {
  /** Null if it takes no checkpoints. */
  readonly checkpoints: CheckpointSettings | null;
  /** Null if checkpoints are in memory, and so end with the process. */
  readonly checkpointDir: string | null;
  readonly restart: RestartStrategy;
  readonly stateBackend: 'heap' | 'disk';
}

/**
 * An execution gives `started`, then one or more attempts, then one of the ends: `finished`, `failed`, `canceled` or
 * `dry-run`. An attempt may begin with `restored`, says `running` once its subtasks are deployed, and has a last
 * `sample`; a failed one that is not the last ends with `restarting`. The totals in samples start anew with each.
 */
export type JobEvent =
  | { readonly type: 'started'; readonly graph: JobGraph; readonly recovery: RecoverySettings }
  /** The counts are those of the records that had been dropped by then. */
  | {
      readonly type: 'restored';
      readonly report: RestoreReport;
      readonly lateRecords: number;
      readonly skippedRecords: number;
    }
  | { readonly type: 'running' }
  | { readonly type: 'sample'; readonly sample: JobSample }
  /** In progress, again as more subtasks store their part of a slow one, and then completed or failed. */
  | { readonly type: 'checkpoint'; readonly checkpoint: CheckpointStats }
  | { readonly type: 'warning'; readonly message: string }
  | { readonly type: 'restarting'; readonly failure: Failure; readonly delayMs: number }
  | { readonly type: 'finished'; readonly result: JobResult }
  | { readonly type: 'failed'; readonly failure: Failure }
  | { readonly type: 'canceled' }
  /** `report` is null if there is nothing to restore from; `refusal` says why the restore would not go ahead. */
  | { readonly type: 'dry-run'; readonly report: RestoreReport | null; readonly refusal: string | null };
