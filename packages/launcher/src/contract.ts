import type { Readable } from 'node:stream';
import type { Failure, JobEvent } from '@millrace/core';

/** A place in the user's own code. Lines and columns count from 1. */
export interface CodeLocation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The text of that line. */
  readonly lineText: string;
}

/** A failure as users see it: its stacks hold no frames of the engine. */
export interface LocatedFailure extends Failure {
  readonly location?: CodeLocation;
}

export type LocatedJobEvent =
  Exclude<JobEvent, { type: 'failed' }> | { readonly type: 'failed'; readonly failure: LocatedFailure };

/** A job as one ES module with an inline source map. It imports `millrace` by name, so any engine can run it. */
export interface Bundle {
  readonly code: string;
}

export type JobInput =
  | { readonly file: string }
  /** Text that has no file: `fileName` stands for it in messages, and its imports resolve from `folder`. */
  | { readonly source: string; readonly fileName: string; readonly folder: string };

export interface LaunchOptions {
  /** Given a promise, the process starts up while the bundle is made; a rejection is the job's failure. */
  readonly bundle: Bundle | Promise<Bundle>;
  /** An existing folder of this job's own, for the files that the launcher needs while it runs. */
  readonly workDir: string;
  /** Where relative paths and unbundled packages resolve. */
  readonly cwd: string;
  readonly args: readonly string[];
  /** The parallelism of operators that set none. It overrules the job's own default. */
  readonly parallelism?: number;
  /** Where late and skipped records go. */
  readonly droppedRecordsDir?: string;
  /** `inherit` shares the caller's standard streams; `pipe` offers them as `stdout` and `stderr`, to be read. */
  readonly stdio: 'inherit' | 'pipe';
  /** The events of each `env.execute()` of the script, in turn. */
  readonly onEvent: (event: LocatedJobEvent) => void;
}

export type JobOutcome =
  | { readonly state: 'FINISHED'; readonly lateRecords: number }
  | { readonly state: 'FAILED'; readonly failure: LocatedFailure }
  | { readonly state: 'CANCELED' };

export interface JobProcess {
  readonly stdout: Readable | null;
  readonly stderr: Readable | null;
  /** Settles, never by rejecting, once the process is gone and its streams have ended. */
  readonly outcome: Promise<JobOutcome>;
  /** Asks the job to stop, and kills it if it has not within a few seconds. */
  cancel(): void;
}
