import { Type, type Static, type TNull, type TSchema, type TUnion } from 'typebox';
import { JOB_STATES, TASK_STATES } from './job-state.ts';

export function Nullable<T extends TSchema>(schema: T): TUnion<[T, TNull]> {
  return Type.Union([schema, Type.Null()]);
}

/** Of a job, a vertex or a task manager: 32 hex digits. */
export const Id = Type.String({ pattern: '^[0-9a-f]{32}$' });

/** On the server's machine: a path or a `file:` URL. */
export const Path = Type.String({ minLength: 1, maxLength: 4096, pattern: '^[^\\u0000]*$' });

/** Milliseconds, or a duration such as `5s`. */
export const TimeSpan = Type.Union([Type.Number(), Type.String()]);

export const Parallelism = Type.Integer({ minimum: 1, maximum: 32_768 });

export const StateBackend = Type.Enum(['heap', 'disk']);
export const JobStatus = Type.Enum(JOB_STATES);
export const TaskStatus = Type.Enum(TASK_STATES);
export const ShipStrategy = Type.Enum([
  'FORWARD',
  'HASH',
  'REBALANCE',
  'RESCALE',
  'SHUFFLE',
  'GLOBAL',
  'BROADCAST',
  'CUSTOM',
]);

/** By the share of time spent waiting to emit: ok up to 0.1, low up to 0.5, high above. */
export const BackpressureLevel = Type.Enum(['ok', 'low', 'high']);
export type BackpressureLevel = Static<typeof BackpressureLevel>;

/** A place in the user's own code. Lines and columns count from 1. */
export const CodeLocation = Type.Object({
  file: Type.String(),
  line: Type.Integer(),
  column: Type.Integer(),
  lineText: Type.Optional(Type.String()),
});
export type CodeLocation = Static<typeof CodeLocation>;

/** The lines around `line` of one of the user's files, from `firstLine` on. Long ones are cut. */
export const Excerpt = Type.Object({
  file: Type.String(),
  line: Type.Integer(),
  firstLine: Type.Integer(),
  lines: Type.Array(Type.String()),
});
export type Excerpt = Static<typeof Excerpt>;

export const JobFailure = Type.Object({
  /** The class of the error, such as `TypeError`. */
  name: Type.String(),
  message: Type.String(),
  location: Type.Optional(CodeLocation),
  stack: Type.Optional(Type.String()),
  /** Of `location` and the other frames in the user's own code, as the version that failed had them. */
  excerpts: Type.Optional(Type.Array(Excerpt)),
  operator: Type.Optional(Type.String()),
  vertexId: Type.Optional(Type.String()),
  subtask: Type.Optional(Type.Integer()),
  /** The record being processed, as JSON, and where its source read it. */
  record: Type.Optional(Type.String()),
  position: Type.Optional(Type.Record(Type.String(), Type.Union([Type.String(), Type.Number()]))),
  /** Set if the job gave up because this same failure came so many times. */
  tries: Type.Optional(Type.Integer()),
  /** What the user can do about it. */
  hint: Type.Optional(Type.String()),
});
export type JobFailure = Static<typeof JobFailure>;

/** What becomes of one step's state in a restore. `dropped` is stored state that the job has no place for. */
export const RestoredStep = Type.Object({
  name: Type.String(),
  uid: Nullable(Type.String()),
  outcome: Type.Enum(['restored', 'migrated', 'empty', 'dropped']),
  /** The name of one of the step's states, where the outcome is that state's alone. */
  state: Nullable(Type.String()),
  bytes: Type.Number(),
});

/** Counts over all of a job's executions. `GET /jobs/:id/dropped` has the records. */
export const DroppedRecords = Type.Object({ late: Type.Integer(), skipped: Type.Integer() });
export type DroppedRecords = Static<typeof DroppedRecords>;

/** Of a batch job. */
export const BatchProgress = Type.Object({
  /** The one that runs, from 0. It equals `stages` once all have finished. */
  stage: Type.Integer(),
  stages: Type.Integer(),
  /** Of a stage that is a loop. */
  round: Nullable(Type.Integer()),
  /** The share of its input that the stage has read, from 0 to 1, and an estimate for the rest. */
  read: Nullable(Type.Number()),
  msLeft: Nullable(Type.Number()),
});
export type BatchProgress = Static<typeof BatchProgress>;
