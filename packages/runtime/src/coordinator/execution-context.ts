import type { JobEvent, JobResult, RecoverySettings } from '@millrace/core';
import type { StartThreads } from '../deployment.ts';
import type { StatefulStep } from '../restore/identity.ts';
import type { Run } from '../restore/run.ts';
import type { StoredDrops } from '../storage/manifest.ts';
import type { Topology } from '../topology.ts';

/** What stays the same over the attempts of one execution. */
export interface ExecutionContext {
  readonly topology: Topology;
  readonly steps: readonly StatefulStep[];
  readonly settings: RecoverySettings;
  readonly run: Run;
  /** Its place among the run's executions. */
  readonly execution: number;
  /** The job itself says what to restore from, so that is meant for this execution. */
  readonly namesSavepoints: boolean;
  /** For state on disk, if there is no checkpoint folder. */
  readonly scratchDir: string;
  readonly startThreads: StartThreads;
  readonly resultOf: (drops: StoredDrops) => JobResult;
  readonly onEvent: (event: JobEvent) => void;
}
