// The part of a vertex, and of its subtasks, in one checkpoint. Alignment holds no data back, so those sizes are 0.

import type { CheckpointStats, SubtaskCheckpoint as Part } from '@millrace/core';
import type { Distribution, SubtaskCheckpoint, TaskCheckpoint, TaskCheckpointDetails } from '@millrace/protocol';
import { statistics } from './statistics.ts';

type Cost = 'checkpointed_size' | 'state_size' | 'end_to_end_duration';

const RANKS = { p50: 0.5, p90: 0.9, p95: 0.95, p99: 0.99, p999: 0.999 };

export const NOTHING = distribution([], Number);

export function progress(checkpoint: CheckpointStats, parts: readonly (Part | null)[]): TaskCheckpoint {
  const stored = parts.filter((part) => part !== null);
  const duration = Math.round(stored.reduce((longest, { durationMs }) => Math.max(longest, durationMs), -1));
  return {
    id: checkpoint.id,
    status: checkpoint.status,
    latest_ack_timestamp: stored.length > 0 ? checkpoint.triggerTime + duration : -1,
    checkpointed_size: stored.reduce((sum, { writtenBytes }) => sum + writtenBytes, 0),
    state_size: stored.reduce((sum, { stateBytes }) => sum + stateBytes, 0),
    end_to_end_duration: duration,
    alignment_buffered: 0,
    processed_data: 0,
    persisted_data: 0,
    num_subtasks: parts.length,
    num_acknowledged_subtasks: stored.length,
  };
}

export function taskCheckpoint(checkpoint: CheckpointStats, vertex: number): TaskCheckpoint {
  return progress(checkpoint, checkpoint.vertices[vertex]);
}

export function taskCheckpointDetails(checkpoint: CheckpointStats, vertex: number): TaskCheckpointDetails {
  const subtasks = checkpoint.vertices[vertex].map((part, index) => subtaskCheckpoint(checkpoint, part, index));
  const stored = subtasks.filter((subtask) => subtask.status === 'completed');
  return {
    ...taskCheckpoint(checkpoint, vertex),
    summary: {
      ...costSummary(stored),
      checkpoint_duration: {
        sync: distribution(stored, (subtask) => subtask.checkpoint.sync),
        async: distribution(stored, (subtask) => subtask.checkpoint.async),
      },
      alignment: {
        buffered: NOTHING,
        processed: NOTHING,
        persisted: NOTHING,
        duration: distribution(stored, (subtask) => subtask.alignment.duration),
      },
      start_delay: distribution(stored, (subtask) => subtask.start_delay),
    },
    subtasks,
  };
}

export function costSummary(rows: readonly Record<Cost, number>[]): Record<Cost, Distribution> {
  return {
    checkpointed_size: distribution(rows, (row) => row.checkpointed_size),
    state_size: distribution(rows, (row) => row.state_size),
    end_to_end_duration: distribution(rows, (row) => row.end_to_end_duration),
  };
}

function subtaskCheckpoint({ triggerTime }: CheckpointStats, part: Part | null, index: number): SubtaskCheckpoint {
  if (!part) return { className: 'pending_or_failed', index, status: 'pending_or_failed' };
  const [duration, delay, alignment, sync] = [part.durationMs, part.startDelayMs, part.alignmentMs, part.syncMs].map(
    Math.round,
  );
  return {
    className: 'completed',
    index,
    status: 'completed',
    ack_timestamp: triggerTime + duration,
    end_to_end_duration: duration,
    checkpointed_size: part.writtenBytes,
    state_size: part.stateBytes,
    checkpoint: { sync, async: Math.max(0, duration - delay - alignment - sync) },
    alignment: { buffered: 0, processed: 0, persisted: 0, duration: alignment },
    start_delay: delay,
    unaligned_checkpoint: false,
    aborted: false,
  };
}

function distribution<Row>(rows: readonly Row[], value: (row: Row) => number): Distribution {
  const { min, max, avg, p50, p90, p95, p99, p999 } = statistics(rows.map(value), RANKS);
  return { min, max, avg, p50, p90, p95, p99, p999 };
}
