// What passes between the coordinator and the threads that run subtasks. Records never do: they go through rings.

import type { Failure, KeyGroupRange, Position, UserMetric } from '@millrace/core';
import type { StageSetup } from './batch/stage.ts';
import type { Stretches } from './batch/stored-pipes.ts';
import type { Totals } from './coordinator/accumulators.ts';
import type { Encoded } from './encoded.ts';
import type { InspectionCommand, PartReport } from './inspection/messages.ts';
import type { Gauges } from './signals/gauges.ts';
import type { StoredFile } from './storage/manifest.ts';
import type { AlignmentMemory } from './subtask/alignment-groups.ts';

export interface AssignedSplit {
  /** Unique within the job. Records carry it as their origin. */
  readonly id: number;
  readonly split: Encoded;
  /** How far it has been read; null if not at all. */
  readonly progress: Encoded | null;
  /** See `ReadContext`. */
  readonly share: number;
}

/** Splits that a running source has found, for one subtask. */
export interface NewSplits {
  readonly vertex: number;
  readonly subtask: number;
  readonly splits: readonly (AssignedSplit & { readonly lane: number })[];
}

export type SplitProgress = Omit<AssignedSplit, 'share'>;

/** One subtask's share of an operator's stored state. */
export interface RestoredState {
  /** Which of the restored checkpoints has the files. */
  readonly origin: number;
  readonly entries: ReadonlyMap<string, { readonly version: number; readonly items: readonly Encoded[] }>;
  /** The keyed state of each earlier subtask that had some of its key groups. */
  readonly logs: readonly { readonly keyGroups: KeyGroupRange; readonly files: readonly string[] }[];
}

export interface SubtaskSetup {
  readonly vertex: number;
  readonly subtask: number;
  readonly splits: readonly AssignedSplit[];
  /** Whether a subtask upstream reads several splits one after another. */
  readonly followsSplitsInTurn: boolean;
  /** By node. */
  readonly restored: ReadonlyMap<number, RestoredState>;
}

/** What one thread needs to run its share of a plan. Subtask `i` of every vertex runs on thread `i % threadCount`. */
export interface Deployment {
  readonly fingerprint: string;
  readonly thread: number;
  readonly threadCount: number;
  readonly subtasks: readonly SubtaskSetup[];
  readonly doorbells: SharedArrayBuffer;
  readonly counters: SharedArrayBuffer;
  /** By exchange. */
  readonly rings: readonly SharedArrayBuffer[];
  readonly alignment: AlignmentMemory;
  /** By vertex, the subtasks of a source that have no split. */
  readonly splitless: readonly (readonly number[])[];
  /** By node, for sources and sinks. */
  readonly owners: readonly string[];
  /** The thread's own folder for state on disk; undefined for state on the heap. */
  readonly stateDir: string | undefined;
  /** For files that spill. */
  readonly scratchDir: string;
  /** In batch mode, where each stage is deployed in turn, in place of the one before. */
  readonly stage?: StageSetup;
  readonly isCheckpointed: boolean;
  readonly isRestored: boolean;
}

/** Divides each channel's records into those that a checkpoint covers and those that come after it. */
export interface Barrier {
  readonly id: number;
  /** The latest checkpoint of this attempt that completed, or 0. */
  readonly baseId: number;
  /** Whether an input waits after it until all inputs have had it. */
  readonly isAligned: boolean;
  /** Subtasks do nothing after it until they are told to resume. */
  readonly halts: boolean;
  readonly isSavepoint: boolean;
  /** Every subtask has finished, so only prepared output is of interest. */
  readonly isFinal: boolean;
}

/** What one step has in one subtask at a barrier. Its keyed state has been sent as blocks. */
export interface StepSnapshot {
  readonly node: number;
  readonly keepsFilesFrom: number;
  /** The file of the blocks, if a host has stored them itself. */
  readonly written?: StoredFile;
  readonly items: Readonly<Record<string, readonly Encoded[]>>;
  readonly splits: readonly SplitProgress[];
  /** Since the subtask's last snapshot. */
  readonly prepared: readonly Encoded[];
}

export interface SubtaskSnapshot {
  readonly checkpointId: number;
  readonly vertex: number;
  readonly subtask: number;
  readonly steps: readonly StepSnapshot[];
  readonly accumulators: Totals;
  /** When the first barrier came, when the last did, and when the subtask could go on. */
  readonly times: { readonly reached: number; readonly aligned: number; readonly released: number };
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
  readonly origin?: Origin;
  /** In place of what the origin says. */
  readonly position?: Position;
  readonly json: string;
}

/** What a thread asks of the coordinator and waits for, so that it cannot get ahead of the disk. */
export type Call =
  /** `afterBarrier` is the last barrier that the subtask passed. */
  | { readonly type: 'store-dropped'; readonly records: readonly DroppedRecord[]; readonly afterBarrier: number }
  | {
      readonly type: 'store-block';
      readonly checkpointId: number;
      readonly node: number;
      readonly subtask: number;
      readonly block: Uint8Array;
    }
  /** Answered with an encoded value. */
  | { readonly type: 'tell-sink'; readonly node: number; readonly message: Encoded }
  /** Answered once every subtask that was given splits with these has made it known downstream. */
  | { readonly type: 'splits-added'; readonly vertex: number }
  /** Answered with bytes. */
  | { readonly type: 'read'; readonly origin: number; readonly file: string; readonly offset: number };

export type Command =
  | { readonly type: 'deploy'; readonly deployment: Deployment }
  /** A call that fails gets none: the coordinator stops the job. */
  | { readonly type: 'answer'; readonly callId: number; readonly bytes: Uint8Array | undefined }
  | { readonly type: 'checkpoint'; readonly barrier: Barrier }
  /** Lifts the halt of this barrier, even if it is yet to come. */
  | { readonly type: 'resume'; readonly barrierId: number }
  | ({ readonly type: 'add-splits' } & NewSplits)
  /** The sources end where they are. */
  | { readonly type: 'drain' }
  | InspectionCommand
  | { readonly type: 'stop' };

export interface SubtaskFigures {
  readonly vertex: number;
  readonly subtask: number;
  readonly metrics: readonly UserMetric[];
  readonly accumulators: Totals;
}

export type Report =
  | { readonly type: 'call'; readonly callId: number; readonly call: Call }
  | { readonly type: 'snapshot'; readonly snapshot: SubtaskSnapshot }
  /** Only for a source that finds splits, or hears of checkpoints. */
  | {
      readonly type: 'split-ended';
      readonly vertex: number;
      readonly subtask: number;
      readonly lane: number;
      readonly progress: Encoded;
    }
  /** By exchange and consumer, all that a subtask has written to blocking exchanges. */
  | { readonly type: 'stored'; readonly subtask: number; readonly channels: ReadonlyMap<number, Stretches[]> }
  | ({ readonly type: 'figures' } & SubtaskFigures)
  | { readonly type: 'gauges'; readonly subtasks: readonly Gauges[] }
  | PartReport
  | { readonly type: 'warning'; readonly operator: string; readonly message: string; readonly origin?: Origin }
  /** This operator has the most state on a thread whose heap is filling up. */
  | { readonly type: 'memory-low'; readonly operator: string; readonly message: string }
  /** `cause` is the error itself, which only the calling thread can hand over. */
  | { readonly type: 'failed'; readonly failure: Failure; readonly origin?: Origin; readonly cause?: unknown }
  /** All its subtasks have reached the end of their input. They still answer checkpoints. */
  | { readonly type: 'finished' }
  /** The last one, after a stop or a failure: everything is closed. */
  | { readonly type: 'ended' };

/** A thread's way to the coordinator. */
export interface CoordinatorLink {
  readonly report: (report: Report) => void;
  readonly call: (call: Call) => Promise<Uint8Array | undefined>;
}

/** The coordinator's hold on a thread. */
export interface ThreadHandle {
  send(command: Command): void;
  /** Ends the thread, by force if it is stuck, and settles when all that it printed has been passed on. */
  dispose(): Promise<void>;
}

export type StartThreads = (slots: number, onReport: (thread: number, report: Report) => void) => ThreadHandle[];
