import type { JobEvent, JobResult, RecoverySettings } from '@millrace/core';
import type { Stages } from '../batch/stages.ts';
import type { StartThreads } from '../deployment.ts';
import type { StatefulStep } from '../restore/identity.ts';
import type { Host, RunOfExecution } from '../hosting/host.ts';
import type { JobIdentity, StoredDrops } from '../storage/manifest.ts';
import type { Topology } from '../topology.ts';
import type { KnownSplits } from './source-splits.ts';

/** What stays the same over the attempts of one execution. */
export interface ExecutionContext {
  readonly topology: Topology;
  readonly job: JobIdentity;
  readonly steps: readonly StatefulStep[];
  readonly settings: RecoverySettings;
  readonly run: RunOfExecution;
  readonly host?: Host;
  /** Its place among the run's executions. */
  readonly execution: number;
  /** In batch mode. */
  readonly stages: Stages | undefined;
  /** For files that spill, and for state on disk if there is no checkpoint folder. */
  readonly scratchDir: string;
  /** By node, where sources that start at the present were first found to start. */
  readonly firstSplits: Map<number, KnownSplits>;
  readonly startThreads: StartThreads;
  readonly resultOf: (drops: StoredDrops, accumulators: JobResult['accumulators']) => JobResult;
  readonly onEvent: (event: JobEvent) => void;
}
