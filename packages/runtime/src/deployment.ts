// What passes between the coordinator and the threads that run subtasks. Records never do: they go through rings.

import type { Failure } from '@millrace/core';

export interface AssignedSplit {
  /** Unique within the job. Records carry it as their origin. */
  readonly id: number;
  readonly encoded: Uint8Array;
}

/** What one thread needs to run its share of a plan. Subtask `i` of every vertex runs on thread `i % threadCount`. */
export interface Deployment {
  readonly fingerprint: string;
  readonly thread: number;
  readonly threadCount: number;
  readonly doorbells: SharedArrayBuffer;
  readonly counters: SharedArrayBuffer;
  /** By exchange. */
  readonly rings: readonly SharedArrayBuffer[];
  /** By vertex and subtask; empty for other threads' subtasks. */
  readonly splits: readonly (readonly (readonly AssignedSplit[])[])[];
  /** Whether some subtask reads several splits one after another. */
  readonly readsSplitsInTurn: boolean;
}

/** Where a record came from. The coordinator asks the source what that means. */
export interface Origin {
  readonly split: number;
  readonly index: number;
}

export interface DroppedRecord {
  readonly reason: 'late' | 'skipped';
  readonly operator: string;
  readonly details: Readonly<Record<string, string | number>>;
  readonly origin: Origin;
  readonly json: string;
}

export type Command =
  | { readonly type: 'deploy'; readonly deployment: Deployment }
  /** Answers the earliest `dropped` not yet answered. */
  | { readonly type: 'dropped-stored' }
  | { readonly type: 'stop' };

export type Report =
  | { readonly type: 'dropped'; readonly records: readonly DroppedRecord[] }
  | { readonly type: 'warning'; readonly operator: string; readonly message: string; readonly origin: Origin }
  /** `cause` is the error itself, which only the calling thread can hand over. */
  | { readonly type: 'failed'; readonly failure: Failure; readonly origin?: Origin; readonly cause?: unknown }
  /** The last one: every subtask has finished or been stopped, and has closed. */
  | { readonly type: 'ended' };

/** The coordinator's hold on a thread. */
export interface ThreadHandle {
  send(command: Command): void;
  /** Ends the thread, by force if it is stuck, and settles when all that it printed has been passed on. */
  dispose(): Promise<void>;
}

export type StartThreads = (slots: number, onReport: (thread: number, report: Report) => void) => ThreadHandle[];
