import type { Bundle } from '@millrace/launcher';
import type { Outcome, SqlJob } from '@millrace/sql/session';
import type { JobOptions } from '../options.ts';
import type { Result } from '../output/result.ts';

export interface SqlOptions extends Omit<JobOptions, 'file' | 'dryRun'> {
  readonly file?: string;
  readonly init?: string;
  readonly output: 'table' | 'jsonl';
  readonly checkpointDir?: string;
  readonly server?: string;
  readonly flink?: string;
}

export function isPrompt({ file }: SqlOptions): boolean {
  return file === undefined && process.stdin.isTTY;
}

/** Where a session's jobs run: here, on a server, or on Flink. */
export interface JobRunner {
  /** Settles once the next statement may run. An INSERT that never ends goes on meanwhile. */
  run(job: SqlJob, bundle: Bundle): Promise<Result>;
  /** SHOW JOBS, DESCRIBE JOB and STOP JOB. Gives rows, the first of which has the columns' names. */
  manage(request: Extract<Outcome, { kind: 'describe-jobs' | 'stop-job' }>): Promise<string[][]>;
  /** Stops the job that `run` waits for. False if there is none. */
  interrupt(): boolean;
  /** Stops those that go on here. */
  stopAll(): void;
  /** Waits for them, and gives the first failure. */
  finish(): Promise<Result>;
}
