// What the outside sees of checkpoints, and can ask for. All of it is plain data that survives JSON.

export interface CheckpointSettings {
  readonly mode: 'exactly-once' | 'at-least-once';
  /** Milliseconds, all three. */
  readonly interval: number;
  readonly timeout: number;
  readonly minPause: number;
  /** How many completed checkpoints are kept. */
  readonly retain: number;
}

export interface SubtaskCheckpoint {
  /** From the checkpoint's start until this subtask's part was stored. */
  readonly durationMs: number;
  /** From the checkpoint's start until its first barrier reached this subtask. */
  readonly startDelayMs: number;
  /** From then until the barrier had come on every input. */
  readonly alignmentMs: number;
  /** From then until the subtask could go on. */
  readonly syncMs: number;
  /** New in this checkpoint, and all that a restore would read. */
  readonly writtenBytes: number;
  readonly stateBytes: number;
}

export interface CheckpointStats {
  /** Ascending over the life of a checkpoint folder. */
  readonly id: number;
  readonly kind: 'checkpoint' | 'savepoint' | 'final';
  readonly status: 'IN_PROGRESS' | 'COMPLETED' | 'FAILED';
  /** Milliseconds since 1970. */
  readonly triggerTime: number;
  readonly endTime: number | null;
  readonly writtenBytes: number;
  readonly stateBytes: number;
  /** What a job can be restored from. Null until it is complete, and for one in memory. */
  readonly path: string | null;
  readonly failure: string | null;
  /** By vertex, in the graph's order, then by subtask; null for one that has not reported. */
  readonly vertices: readonly (readonly (SubtaskCheckpoint | null)[])[];
}

/** What becomes of one step's state in a restore. */
export interface RestoredStep {
  readonly name: string;
  readonly uid: string | null;
  /** `migrated` is restored through `migrate`; `dropped` is stored state that the job has no place for. */
  readonly outcome: 'restored' | 'migrated' | 'empty' | 'dropped';
  /** The name of one of the step's states, where the outcome is that state's alone. */
  readonly state: string | null;
  readonly bytes: number;
}

export interface RestoreReport {
  /** Paths; none for a checkpoint in memory. */
  readonly from: readonly string[];
  readonly checkpointId: number;
  readonly isSavepoint: boolean;
  readonly steps: readonly RestoredStep[];
}

/**
 * Requests to a running job. A savepoint is a new folder inside `directory`.
 *
 * - `stop` takes a savepoint, processes nothing after it, and ends the job as finished. With `drain`, the sources end
 *   first, so that every window and event-time timer fires.
 * - `cancel-with-savepoint` is the same without drain, and ends the job as cancelled.
 * - `suspend` does that with a checkpoint in place of a savepoint, so that a later run resumes.
 *
 * If the checkpoint fails, the request fails and the job goes on.
 */
export type JobRequest =
  | { readonly type: 'checkpoint' | 'suspend' }
  | { readonly type: 'savepoint' | 'cancel-with-savepoint'; readonly directory: string }
  | { readonly type: 'stop'; readonly directory: string; readonly drain: boolean };

/** The answer to a request, once the checkpoint is stored and its output committed. */
export interface JobReply {
  readonly checkpointId: number;
  /** The savepoint's folder, or else as in `CheckpointStats`. */
  readonly path: string | null;
}
