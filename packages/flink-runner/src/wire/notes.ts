// The messages between Java and Node, and those that Java carries from one Node process to another.

import type { JobResult } from '@millrace/core';
import type { StoredFile } from '@millrace/runtime/hosting';
import type { FlinkSettings } from '../settings.ts';

/** By the name of a file, Flink's handle of it. Only Java can read one. */
export type Locations = Readonly<Record<string, string>>;

export type Purpose = 'checkpoint' | 'savepoint' | 'stop' | 'drain';

export interface PlanRequest {
  readonly type: 'plan';
  readonly settings: FlinkSettings;
  /** The rest is what Flink was told. The manifest of the savepoint to start from is attached, if there is one. */
  readonly args: readonly string[];
  readonly parallelism: number;
  readonly checkpointDir: string | null;
  readonly checkpointInterval: number | null;
}

export interface Gauge {
  readonly path: readonly string[];
  readonly value: number;
}

export type FileRequest =
  | { readonly type: 'create'; readonly name: string; readonly checkpointId: number }
  | { readonly type: 'write' | 'finish' | 'abandon'; readonly name: string }
  | { readonly type: 'read'; readonly location: string; readonly offset: number };

/** Of a folder in Flink's storage. A `part` is a file on the JobManager's machine, whose name it keeps there. */
export type DropsRequest =
  | { readonly type: 'keep-drops' | 'commit-drops'; readonly folder: string; readonly part: string }
  | { readonly type: 'discard-drops'; readonly folder: string };

export type Note =
  // From the JVM. A process's first note gives its role; the planner's `Job` is attached for the other two.
  | PlanRequest
  | { readonly type: 'coordinate'; readonly memory: string }
  | { readonly type: 'serve'; readonly slot: number }
  | { readonly type: 'stop' }
  // To the JVM.
  | { readonly type: 'done' }
  | {
      readonly type: 'failed';
      readonly message: string;
      readonly frames: readonly { readonly name: string; readonly file: string; readonly line: number }[];
      /** Whether Flink is not to restart the job. */
      readonly isFinal: boolean;
    }
  | {
      readonly type: 'planned';
      readonly name: string;
      readonly vertices: readonly { name: string; parallelism: number; producers: readonly number[] }[];
      readonly configuration: Readonly<Record<string, string>>;
      readonly environment: Readonly<Record<string, string>>;
    }
  // Between the coordinator and the JobManager.
  | { readonly type: 'checkpoint'; readonly id: number; readonly purpose: Purpose }
  | { readonly type: 'begun'; readonly id: number; readonly refusal?: string }
  | { readonly type: 'verdict'; readonly id: number; readonly failure: string | null }
  | { readonly type: 'trigger' | 'remember' }
  // Between the coordinator and the keeper. The first two have a manifest attached.
  | {
      readonly type: 'restored';
      readonly locations?: Locations;
      /** In their place, for a savepoint that was taken on one machine. */
      readonly folder?: string;
      readonly isCommitted?: boolean;
    }
  | {
      readonly type: 'manifest';
      readonly id: number;
      readonly files: readonly { readonly name: string; readonly location: string; readonly isNew: boolean }[];
    }
  | { readonly type: 'decline'; readonly id: number; readonly reason: string }
  | { readonly type: 'committed'; readonly ids: readonly number[]; readonly latest: number }
  | { readonly type: 'marked'; readonly failure?: string }
  | { readonly type: 'discard'; readonly locations: readonly string[] }
  | { readonly type: 'end'; readonly result: JobResult }
  // Between the coordinator and a slot. The runtime's own command or report is attached.
  | { readonly type: 'command'; readonly files?: RestoredFiles }
  | { readonly type: 'report'; readonly stored?: StoredPart; readonly probes?: number }
  | { readonly type: 'probe-arrived'; readonly vertex: number }
  // Between a slot and its tasks.
  | { readonly type: 'barrier'; readonly id: number }
  | { readonly type: 'ready' | 'passed' | 'finished' }
  | {
      readonly type: 'metrics';
      readonly gauges: readonly Gauge[];
      readonly recordsIn: number;
      readonly recordsOut: number;
      readonly watermark: number | null;
    }
  // Between a process and its own JVM.
  | ((FileRequest | DropsRequest) & { readonly call: number })
  | { readonly type: 'answer'; readonly call: number; readonly location?: string; readonly failure?: string };

export type NoteOf<Type extends Note['type']> = Note & { readonly type: Type };

export type RestoredFiles = readonly (StoredFile & { readonly location: string })[];

/** What goes with a subtask's snapshot. */
export interface StoredPart {
  readonly locations: Locations;
  /** Why its files could not be stored. */
  readonly failure?: string;
  readonly disorder: number;
}
