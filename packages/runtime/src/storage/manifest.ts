// What a checkpoint or savepoint says about itself. Keyed state is in the files that it lists; all else is in here.
// This is stored data: a change that old readers would misread needs a new FORMAT_VERSION, and a way to read the old.

import type { JobResult, KeyGroupRange, StateEntry } from '@millrace/core';
import type { Encoded } from '../encoded.ts';

export const FORMAT_VERSION = 1;

export interface StoredFile {
  readonly name: string;
  readonly bytes: number;
  readonly crc32: number;
  /** The checkpoint that wrote it. Later ones share it. */
  readonly checkpointId: number;
}

/** What a step is recognised by in a later version of its job. See `restore/identity.ts`. */
export interface StepIdentity {
  readonly role: 'source' | 'operator' | 'sink';
  readonly kind: string;
  readonly name: string;
  readonly uid: string | null;
  /** What a source reads or a sink writes. */
  readonly target: string | null;
  /** Digests: of its own functions, of the stateful steps before it, and of every step before it. */
  readonly code: string;
  readonly place: string;
  readonly path: string;
}

export interface StoredSubtask {
  readonly keyGroups: KeyGroupRange;
  /** A log of changes, oldest first. */
  readonly files: readonly StoredFile[];
  /** By entry, the state that does not go by key. */
  readonly items: Readonly<Record<string, readonly Encoded[]>>;
  /** A source's unfinished splits. */
  readonly splits: readonly StoredSplit[];
}

export interface StoredSplit {
  /** Its place among all that the source has listed or found. */
  readonly index: number;
  readonly split: Encoded;
  readonly progress: Encoded | null;
}

export interface StoredDiscovery {
  readonly memo: Encoded;
  /** How many splits the source had found. */
  readonly count: number;
}

export interface StoredStep extends StepIdentity {
  readonly entries: Readonly<Record<string, Omit<StateEntry, 'migrate'>>>;
  readonly subtasks: readonly StoredSubtask[];
  /** Of a source that finds splits as it runs. */
  readonly discovery?: StoredDiscovery;
  /** The label that a source last started over under. */
  readonly startOver?: string;
  /** Of a source or a sink. */
  readonly owner: string | null;
  /** A sink's: the work that this checkpoint commits. */
  readonly prepared: readonly Encoded[];
  /** Whether some of that stays open when it is committed, so that only the sink can end it. */
  readonly leavesOpen?: boolean;
}

export interface StoredDrops {
  readonly file: string;
  /** Of the file, once the parts have been added to it. */
  readonly length: number;
  /** `setAside` is the name that the full file gets before that part begins a new one. */
  readonly parts: readonly { readonly file: string; readonly offset: number; readonly setAside?: string }[];
  readonly late: number;
  readonly skipped: number;
  readonly disorder: number;
}

export interface JobIdentity {
  readonly name: string;
  /** Digests: of its steps with their functions, and of the whole script with its arguments. */
  readonly code: string;
  readonly launch: string;
}

export interface FinishedExecution {
  readonly job: JobIdentity;
  readonly result: JobResult;
}

export interface Manifest {
  readonly id: number;
  readonly time: number;
  readonly keyGroups: number;
  /** Which of its script's executions it belongs to, from 0. */
  readonly execution: number;
  /** The job was told to end its input, so its time is at its end. */
  readonly isDrained: boolean;
  /** If this checkpoint is what drained it: the savepoint that the job must end with. */
  readonly stopsAt: string | null;
  /** Set in the final checkpoint, which holds no state. */
  readonly result: JobResult | null;
  readonly job: JobIdentity;
  readonly steps: readonly StoredStep[];
  /** By name, the whole job's totals. */
  readonly accumulators: Readonly<Record<string, Encoded>>;
  /** These belong to one run of a job. A savepoint has all of the journal but its set-ups. */
  readonly drops: StoredDrops | null;
  readonly journal: StoredJournal | null;
}

/** What the script's earlier calls gave. An execution that failed is null. */
interface StoredJournal {
  readonly setUps: Readonly<Record<string, Encoded>>;
  /** Of `env.keep`. */
  readonly kept?: Readonly<Record<string, Encoded>>;
  readonly executions: readonly (FinishedExecution | null)[];
}

/** Whether anything must be committed once it is stored. */
export function hasOutput({ steps, drops }: Manifest): boolean {
  return steps.some((step) => step.prepared.length > 0) || Boolean(drops?.parts.length);
}

export function filesOf(steps: readonly StoredStep[]): StoredFile[] {
  return steps.flatMap((step) => step.subtasks.flatMap((subtask) => subtask.files));
}

/** Roughly what a restore of these would read. */
export function bytesOf(subtasks: readonly StoredSubtask[]): number {
  const inline = subtasks.flatMap(({ items, splits }) => [
    ...Object.values(items).flat(),
    ...splits.flatMap(({ split, progress }) => [split, progress ?? '']),
  ]);
  const sizes = [
    ...subtasks.flatMap(({ files }) => files.map((file) => file.bytes)),
    ...inline.map((encoded) => Buffer.byteLength(encoded, 'base64')),
  ];
  return sizes.reduce((sum, size) => sum + size, 0);
}
