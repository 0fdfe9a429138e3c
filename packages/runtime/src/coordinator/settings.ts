import {
  type CheckpointSettings,
  type Plan,
  type RecoveryOptions,
  type RecoverySettings,
  type RestartStrategy,
  UsageError,
} from '@millrace/core';
import { isRemote, resolvePath } from '@millrace/files';

/** What whoever runs a job says about its recovery. It overrules what the job says. */
export interface RecoveryOverrides extends Pick<
  RecoveryOptions,
  'checkpointDir' | 'stateBackend' | 'restoreFrom' | 'allowNonRestoredState'
> {
  /** Milliseconds. */
  readonly checkpointInterval?: number;
}

export const DEFAULT_CHECKPOINTS: CheckpointSettings = {
  mode: 'exactly-once',
  interval: 10_000,
  timeout: 600_000,
  minPause: 0,
  retain: 3,
};

const DEFAULT_RESTART: RestartStrategy = { strategy: 'exponential', delay: 100, maxDelay: 60_000, multiplier: 2 };

export function overrule(job: RecoveryOptions, overrides: RecoveryOverrides): RecoveryOptions {
  const { checkpointInterval: interval } = overrides;
  const isOff = job.checkpoints === false;
  return {
    restart: job.restart,
    checkpoints: isOff || interval === undefined ? job.checkpoints : { ...job.checkpoints, interval },
    checkpointDir: isOff ? undefined : (overrides.checkpointDir ?? job.checkpointDir),
    stateBackend: overrides.stateBackend ?? job.stateBackend,
    restoreFrom: overrides.restoreFrom?.length ? overrides.restoreFrom : job.restoreFrom,
    allowNonRestoredState: overrides.allowNonRestoredState || job.allowNonRestoredState,
  };
}

export function settle({ nodes, recovery, batch, droppedRecordsDir }: Plan): RecoverySettings {
  if (droppedRecordsDir !== undefined && isRemote(droppedRecordsDir))
    throw new UsageError(`droppedRecordsDir must be a folder on this machine, not ${resolvePath(droppedRecordsDir)}`);
  const { checkpoints, checkpointDir, restart, stateBackend = 'heap' } = recovery;
  const unbounded = nodes.find(({ work }) => work.kind === 'source' && !work.source.bounded);
  const waitsForEnd = nodes.find(({ work }) => work.kind === 'sink' && work.sink.finish !== undefined);
  if (unbounded && waitsForEnd) {
    throw new UsageError(
      `The output of "${waitsForEnd.name}" appears only when the job has finished, and "${unbounded.name}" has no end`,
    );
  }
  const isOn =
    checkpoints !== false &&
    (checkpoints !== undefined || checkpointDir !== undefined || (unbounded !== undefined && wantsCheckpoints(nodes)));
  return {
    // A batch job goes back to the start of a stage instead.
    checkpoints: isOn && !batch ? { ...DEFAULT_CHECKPOINTS, ...checkpoints } : null,
    checkpointDir: checkpointDir === undefined ? null : resolvePath(checkpointDir),
    restart: restart ?? (isOn ? DEFAULT_RESTART : { strategy: 'none' }),
    stateBackend,
  };
}

/** Without them, a job that never ends would never commit, and would end at the first outage. */
function wantsCheckpoints(nodes: Plan['nodes']): boolean {
  const sinks = nodes.flatMap(({ work }) => (work.kind === 'sink' ? work.sink : []));
  if (sinks.some((sink) => sink.wantsCheckpoints ?? sink.commit !== undefined)) return true;
  // Checkpoints would hold the results of `executeAndCollect` back.
  if (sinks.some((sink) => sink.wantsCheckpoints === false)) return false;
  return nodes.some(({ work }) => work.kind === 'source' && work.source.wantsCheckpoints);
}
