// The messages of /ws, as JSON text. Times are milliseconds since 1970.

import { Type, type Static } from 'typebox';
import {
  BackpressureLevel,
  BatchProgress,
  DroppedRecords,
  Id,
  JobFailure,
  JobStatus,
  Nullable,
  ShipStrategy,
  TaskStatus,
} from './common.ts';
import { DiagnosesMessage, RecordsMessage, SamplingMessage } from './live-inspection.ts';
import { FollowMessage, LogMessage, LogRefusalMessage } from './live-logs.ts';
import { ReplyMessage, WatchMessage } from './live-watching.ts';
import { CheckpointConfig, CheckpointStatistics } from './rest/checkpoints.ts';
import { UserMetric } from './user-metrics.ts';

export const Slots = Type.Object({ total: Type.Integer(), available: Type.Integer() });
export type Slots = Static<typeof Slots>;

export const JobSummary = Type.Object({
  id: Id,
  name: Type.String(),
  state: JobStatus,
  startTime: Type.Integer(),
  endTime: Nullable(Type.Integer()),
  /** The slots that it takes while it runs; 0 until its graph is known. */
  slots: Type.Integer(),
  /** While it is CREATED: what it waits for, as a sentence. */
  waitingFor: Nullable(Type.String()),
  isBatch: Type.Optional(Type.Literal(true)),
});
export type JobSummary = Static<typeof JobSummary>;

/**
 * Of a subtask or a whole vertex. Rates and ratios cover the last two seconds, and are 0 once it has ended.
 * A vertex has the sum of its subtasks' totals and rates, their highest busy and backpressured ratios, their lowest
 * idle ratio and their lowest watermark.
 */
export const Metrics = Type.Object({
  /** Taken from upstream or read from a source. */
  recordsIn: Type.Number(),
  /** Sent downstream or written to a sink. */
  recordsOut: Type.Number(),
  bytesIn: Type.Number(),
  bytesOut: Type.Number(),
  lateRecords: Type.Number(),
  skippedRecords: Type.Number(),
  strayTimestamps: Type.Number(),
  recordsInPerSecond: Type.Number(),
  recordsOutPerSecond: Type.Number(),
  bytesInPerSecond: Type.Number(),
  bytesOutPerSecond: Type.Number(),
  /** Shares of the time, from 0 to 1. */
  busyRatio: Type.Number(),
  idleRatio: Type.Number(),
  backpressuredRatio: Type.Number(),
  backpressure: BackpressureLevel,
  /** Null before the first; `Number.MAX_SAFE_INTEGER` at the end of input. */
  watermark: Nullable(Type.Number()),
  /** Where timestamps are assigned: the split or input that is furthest behind. */
  watermarkHeldBy: Nullable(Type.String()),
});
export type Metrics = Static<typeof Metrics>;

const progress = { state: TaskStatus, startTime: Nullable(Type.Number()), endTime: Nullable(Type.Number()) };

export const SubtaskView = Type.Object({
  index: Type.Integer(),
  ...progress,
  metrics: Metrics,
  userMetrics: Type.Array(UserMetric),
  /** Milliseconds spent in each way since it started. */
  busyMs: Type.Number(),
  idleMs: Type.Number(),
  backpressuredMs: Type.Number(),
});
export type SubtaskView = Static<typeof SubtaskView>;

const Inputs = Type.Array(Type.Object({ id: Id, strategy: ShipStrategy }));

export const VertexView = Type.Object({
  id: Id,
  name: Type.String(),
  operators: Type.Array(Type.String()),
  parallelism: Type.Integer(),
  inputs: Inputs,
  /** Of a loop's head: the edges that lead back to it. */
  feedback: Type.Optional(Inputs),
  /** In batch mode: its place in the order of stages, from 0, and how it has chosen to run. */
  stage: Type.Optional(Type.Integer()),
  strategy: Type.Optional(Type.String()),
  ...progress,
  metrics: Metrics,
  subtasks: Type.Array(SubtaskView),
});
export type VertexView = Static<typeof VertexView>;

export const JobView = Type.Object({
  ...JobSummary.properties,
  /** When the metrics were measured; null before the first sample. */
  sampleTime: Nullable(Type.Number()),
  /** The graph of the script's current execution, producers first. Empty until it calls `execute()`. */
  vertices: Type.Array(VertexView),
  progress: Type.Optional(BatchProgress),
  /** What ended it. */
  failure: Nullable(JobFailure),
  restarts: Type.Integer(),
  /** The latest failure that it restarted after, and how long it was to wait. */
  lastRestart: Nullable(Type.Object({ time: Type.Integer(), delayMs: Type.Number(), failure: JobFailure })),
  /** The newest checkpoint or savepoint that it has completed or was restored from. */
  restorePath: Nullable(Type.String()),
  /** The latest ones, oldest first. */
  warnings: Type.Array(Type.String()),
  dropped: DroppedRecords,
  /** The totals of its current execution, each as JSON, cut short if it is long. */
  accumulators: Type.Array(Type.Object({ name: Type.String(), value: Type.String() })),
});
export type JobView = Static<typeof JobView>;

export const OutputStream = Type.Enum(['stdout', 'stderr']);
export type OutputStream = Static<typeof OutputStream>;

export const ServerMessage = Type.Union([
  /** The first message of every connection. Jobs are in the order of their submission. */
  Type.Object({ type: Type.Literal('overview'), slots: Slots, jobs: Type.Array(JobSummary) }),
  /** Jobs that are new or changed, and the ids of those that the server no longer keeps. */
  Type.Object({ type: Type.Literal('changes'), slots: Slots, jobs: Type.Array(JobSummary), removed: Type.Array(Id) }),
  /** A subscribed job, whole: at once, and then whenever it changes, which is twice a second while it runs. */
  Type.Object({ type: Type.Literal('job'), job: JobView }),
  /** Its checkpoints: at once, and then whenever they change. `config` is null until it executes, and if it takes none. */
  Type.Object({
    type: Type.Literal('checkpoints'),
    jobId: Id,
    config: Nullable(CheckpointConfig),
    statistics: CheckpointStatistics,
  }),
  /**
   * What a subscribed job wrote: its recent tail, then what is new. Append `text`, which may end within a line.
   * `skippedBytes` were left out just before it. Each `subscribe` starts again with the tail.
   */
  Type.Object({
    type: Type.Literal('output'),
    jobId: Id,
    stream: OutputStream,
    text: Type.String(),
    skippedBytes: Type.Integer(),
  }),
  DiagnosesMessage,
  RecordsMessage,
  ReplyMessage,
  LogMessage,
  LogRefusalMessage,
  /** A message that was not understood or, with `jobId`, a subscription to a job that the server does not have. */
  Type.Object({ type: Type.Literal('error'), message: Type.String(), jobId: Type.Optional(Type.String()) }),
]);
export type ServerMessage = Static<typeof ServerMessage>;

export const ClientMessage = Type.Union([
  /** With `subtasks: false` those lists are empty, which keeps the messages of a wide job small. */
  Type.Object({ type: Type.Literal('subscribe'), jobId: Type.String(), subtasks: Type.Optional(Type.Boolean()) }),
  Type.Object({ type: Type.Literal('unsubscribe'), jobId: Type.String() }),
  SamplingMessage,
  WatchMessage,
  FollowMessage,
]);
export type ClientMessage = Static<typeof ClientMessage>;
