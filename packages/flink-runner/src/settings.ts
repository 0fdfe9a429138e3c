/** What a jar says about how its job is to run. Each overrules the job's own setting, and the cluster's. */
export interface FlinkSettings {
  readonly name?: string;
  readonly args?: readonly string[];
  /** Where relative paths resolve, on the machines that have this folder. */
  readonly cwd?: string;
  readonly parallelism?: number;
  /** Like `savepoint`, an address that every machine of the cluster can reach. */
  readonly checkpointDir?: string;
  /** Milliseconds. */
  readonly checkpointInterval?: number;
  readonly stateBackend?: 'heap' | 'disk';
  /** Flink's or millrace's, or a checkpoint that Flink has retained. */
  readonly savepoint?: string;
  readonly allowNonRestoredState?: boolean;
}

/** In a jar's archive, beside the folder of the engine. */
export const BUNDLE_FILE = 'job.bundle';

/** Flink's checkpoint interval for a job that takes none, and yet commits its output with one, at its end. */
export const NEVER_MS = 100 * 365 * 24 * 3_600_000;

/** A cluster's default file system may be another. Flink takes the path as it is, with no escapes. */
export function withScheme(path: string | undefined): string | undefined {
  return path?.startsWith('/') ? `file://${path}` : path;
}
