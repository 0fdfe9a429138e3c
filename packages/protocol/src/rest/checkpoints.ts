// Flink's checkpoint statistics. Sizes are bytes, and times milliseconds; -1 is a time that has not come.

import { Type, type Static } from 'typebox';
import { Nullable, RestoredStep, StateBackend } from '../common.ts';

const Integer = Type.Integer();
const CheckpointStatus = Type.Enum(['IN_PROGRESS', 'COMPLETED', 'FAILED']);

export const Distribution = Type.Object({
  min: Integer,
  max: Integer,
  avg: Integer,
  p50: Integer,
  p90: Integer,
  p95: Integer,
  p99: Integer,
  p999: Integer,
});
export type Distribution = Static<typeof Distribution>;

/** `checkpointed_size` is what a checkpoint wrote, and `state_size` all that a restore from it reads. */
const cost = { checkpointed_size: Integer, state_size: Integer, end_to_end_duration: Integer };
const costs = { checkpointed_size: Distribution, state_size: Distribution, end_to_end_duration: Distribution };

/** One vertex's part in a checkpoint. */
export const TaskCheckpoint = Type.Object({
  id: Integer,
  status: CheckpointStatus,
  latest_ack_timestamp: Integer,
  ...cost,
  alignment_buffered: Integer,
  processed_data: Integer,
  persisted_data: Integer,
  num_subtasks: Integer,
  num_acknowledged_subtasks: Integer,
});
export type TaskCheckpoint = Static<typeof TaskCheckpoint>;

export const Checkpoint = Type.Object({
  className: Type.Enum(['in_progress', 'completed', 'failed']),
  ...TaskCheckpoint.properties,
  is_savepoint: Type.Boolean(),
  savepointFormat: Nullable(Type.Literal('CANONICAL')),
  checkpoint_type: Type.Enum(['CHECKPOINT', 'SAVEPOINT']),
  trigger_timestamp: Integer,
  /** By vertex id. Empty except in the details of one checkpoint. */
  tasks: Type.Record(Type.String(), TaskCheckpoint),
  /** Of a completed one: what to restore from, and whether newer ones have replaced it. */
  external_path: Type.Optional(Nullable(Type.String())),
  discarded: Type.Optional(Type.Boolean()),
  failure_timestamp: Type.Optional(Integer),
  failure_message: Type.Optional(Nullable(Type.String())),
  // Not in Flink:
  /** Taken at the end of input. */
  is_final: Type.Boolean(),
});
export type Checkpoint = Static<typeof Checkpoint>;

export const CheckpointStatistics = Type.Object({
  counts: Type.Object({ restored: Integer, total: Integer, in_progress: Integer, completed: Integer, failed: Integer }),
  /** Of the completed ones in `history`. */
  summary: Type.Object({
    ...costs,
    alignment_buffered: Distribution,
    processed_data: Distribution,
    persisted_data: Distribution,
  }),
  latest: Type.Object({
    completed: Nullable(Checkpoint),
    savepoint: Nullable(Checkpoint),
    failed: Nullable(Checkpoint),
    restored: Nullable(
      Type.Object({
        id: Integer,
        restore_timestamp: Integer,
        is_savepoint: Type.Boolean(),
        external_path: Nullable(Type.String()),
        // Not in Flink:
        external_paths: Type.Array(Type.String()),
        steps: Type.Array(RestoredStep),
      }),
    ),
  }),
  /** Newest first. */
  history: Type.Array(Checkpoint),
});
export type CheckpointStatistics = Static<typeof CheckpointStatistics>;

export const SubtaskCheckpoint = Type.Union([
  Type.Object({
    className: Type.Literal('completed'),
    index: Integer,
    status: Type.Literal('completed'),
    ack_timestamp: Integer,
    ...cost,
    checkpoint: Type.Object({ sync: Integer, async: Integer }),
    alignment: Type.Object({ buffered: Integer, processed: Integer, persisted: Integer, duration: Integer }),
    start_delay: Integer,
    unaligned_checkpoint: Type.Boolean(),
    aborted: Type.Boolean(),
  }),
  Type.Object({
    className: Type.Literal('pending_or_failed'),
    index: Integer,
    status: Type.Literal('pending_or_failed'),
  }),
]);
export type SubtaskCheckpoint = Static<typeof SubtaskCheckpoint>;

export const TaskCheckpointDetails = Type.Object({
  ...TaskCheckpoint.properties,
  summary: Type.Object({
    ...costs,
    checkpoint_duration: Type.Object({ sync: Distribution, async: Distribution }),
    alignment: Type.Object({
      buffered: Distribution,
      processed: Distribution,
      persisted: Distribution,
      duration: Distribution,
    }),
    start_delay: Distribution,
  }),
  subtasks: Type.Array(SubtaskCheckpoint),
});
export type TaskCheckpointDetails = Static<typeof TaskCheckpointDetails>;

export const CheckpointConfig = Type.Object({
  mode: Type.Enum(['exactly_once', 'at_least_once']),
  interval: Integer,
  timeout: Integer,
  min_pause: Integer,
  max_concurrent: Integer,
  externalization: Type.Object({ enabled: Type.Boolean(), delete_on_cancellation: Type.Boolean() }),
  state_backend: StateBackend,
  checkpoint_storage: Type.Enum(['folder', 'memory']),
  unaligned_checkpoints: Type.Boolean(),
  tolerable_failed_checkpoints: Integer,
  aligned_checkpoint_timeout: Integer,
  checkpoints_after_tasks_finish: Type.Boolean(),
  state_changelog_enabled: Type.Boolean(),
  changelog_periodic_materialization_interval: Integer,
  changelog_storage: Type.String(),
  // Not in Flink:
  retained: Integer,
  directory: Nullable(Type.String()),
  restart_strategy: Type.Enum(['none', 'fixed-delay', 'failure-rate', 'exponential']),
});
export type CheckpointConfig = Static<typeof CheckpointConfig>;
