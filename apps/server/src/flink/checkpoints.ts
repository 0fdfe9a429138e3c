import type { RecoverySettings } from '@millrace/core';
import type { Checkpoint, CheckpointConfig, CheckpointStatistics } from '@millrace/protocol';
import type { CheckpointHistory, TrackedCheckpoint } from '../jobs/checkpoint-history.ts';
import { costSummary, NOTHING, progress, taskCheckpoint } from './task-checkpoints.ts';

const CLASS_NAMES = { IN_PROGRESS: 'in_progress', COMPLETED: 'completed', FAILED: 'failed' } as const;
/** The largest Java `int`: failed checkpoints never end a job. */
const ANY_NUMBER = 2 ** 31 - 1;

export function checkpointStatistics(tracked: CheckpointHistory): CheckpointStatistics {
  const { counts, latest, restored } = tracked;
  const history = tracked.recent.map(checkpointSummary);
  const pending = tracked.inProgress.length;
  const summarise = (checkpoint?: TrackedCheckpoint): Checkpoint | null =>
    checkpoint ? checkpointSummary(checkpoint) : null;
  return {
    counts: { ...counts, in_progress: pending, total: counts.completed + counts.failed + pending },
    summary: {
      ...costSummary(history.filter(({ status }) => status === 'COMPLETED')),
      alignment_buffered: NOTHING,
      processed_data: NOTHING,
      persisted_data: NOTHING,
    },
    latest: {
      completed: summarise(latest.completed),
      savepoint: summarise(latest.savepoint),
      failed: summarise(latest.failed),
      restored: restored
        ? {
            id: restored.report.checkpointId,
            restore_timestamp: restored.time,
            is_savepoint: restored.report.isSavepoint,
            external_path: restored.report.from.at(0) ?? null,
            external_paths: [...restored.report.from],
            steps: [...restored.report.steps],
          }
        : null,
    },
    history,
  };
}

export function checkpointDetails(checkpoint: TrackedCheckpoint): Checkpoint {
  const tasks = checkpoint.graph.vertices.map(({ id }, vertex) => [id, taskCheckpoint(checkpoint, vertex)] as const);
  return { ...checkpointSummary(checkpoint), tasks: Object.fromEntries(tasks) };
}

/** Null for a job that takes no checkpoints, or has not yet said. */
export function checkpointConfig(recovery: RecoverySettings | undefined): CheckpointConfig | null {
  if (!recovery?.checkpoints) return null;
  const { checkpoints, checkpointDir } = recovery;
  return {
    mode: checkpoints.mode === 'exactly-once' ? 'exactly_once' : 'at_least_once',
    interval: checkpoints.interval,
    timeout: checkpoints.timeout,
    min_pause: checkpoints.minPause,
    max_concurrent: 1,
    externalization: { enabled: checkpointDir !== null, delete_on_cancellation: checkpointDir === null },
    state_backend: recovery.stateBackend,
    checkpoint_storage: checkpointDir === null ? 'memory' : 'folder',
    unaligned_checkpoints: false,
    tolerable_failed_checkpoints: ANY_NUMBER,
    aligned_checkpoint_timeout: 0,
    checkpoints_after_tasks_finish: true,
    state_changelog_enabled: false,
    changelog_periodic_materialization_interval: 0,
    changelog_storage: 'none',
    retained: checkpoints.retain,
    directory: checkpointDir,
    restart_strategy: recovery.restart.strategy,
  };
}

function checkpointSummary(checkpoint: TrackedCheckpoint): Checkpoint {
  const { status, kind, triggerTime, endTime } = checkpoint;
  const isSavepoint = kind === 'savepoint';
  return {
    className: CLASS_NAMES[status],
    ...progress(checkpoint, checkpoint.vertices.flat()),
    checkpointed_size: checkpoint.writtenBytes,
    state_size: checkpoint.stateBytes,
    end_to_end_duration: endTime === null ? -1 : endTime - triggerTime,
    is_savepoint: isSavepoint,
    is_final: kind === 'final',
    savepointFormat: isSavepoint ? 'CANONICAL' : null,
    checkpoint_type: isSavepoint ? 'SAVEPOINT' : 'CHECKPOINT',
    trigger_timestamp: triggerTime,
    tasks: {},
    ...(status === 'COMPLETED' && { external_path: checkpoint.path, discarded: checkpoint.isDiscarded }),
    ...(status === 'FAILED' && { failure_timestamp: endTime ?? -1, failure_message: checkpoint.failure }),
  };
}
