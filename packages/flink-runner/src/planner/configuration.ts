// A job's recovery settings, in Flink's terms.

import { type Plan, type RecoveryOptions, type RestartStrategy, UsageError } from '@millrace/core';
import { DEFAULT_CHECKPOINTS, overrule, settle } from '@millrace/runtime/hosting';
import { NEVER_MS } from '../settings.ts';
import type { PlanRequest } from '../wire/notes.ts';

/** Flink refuses less. */
const LEAST_INTERVAL_MS = 10;

const FIXED = {
  'execution.runtime-mode': 'STREAMING',
  // A frame has waited in Node already.
  'execution.buffer-timeout.interval': '0 ms',
  'execution.checkpointing.mode': 'EXACTLY_ONCE',
  'execution.checkpointing.unaligned.enabled': false,
  'execution.checkpointing.max-concurrent-checkpoints': 1,
  'execution.checkpointing.tolerable-failed-checkpoints': 2 ** 31 - 1,
  // No task ends before the job's last output is committed.
  'execution.checkpointing.checkpoints-after-tasks-finish': false,
  'execution.checkpointing.file-merging.enabled': false,
  'state.backend.type': 'hashmap',
  'state.changelog.enabled': false,
};

export function checkpointDirOf({ settings, checkpointDir }: PlanRequest): string | undefined {
  return settings.checkpointDir ?? checkpointDir ?? undefined;
}

/** As under a server, a job takes checkpoints unasked. Only one that ends may do without a place for them. */
export function recoveryOf(plan: Plan, request: PlanRequest): RecoveryOptions {
  const { checkpointInterval, stateBackend, allowNonRestoredState } = request.settings;
  const asked = overrule(plan.recovery, { checkpointInterval, stateBackend, allowNonRestoredState });
  const recovery = { ...asked, checkpointDir: undefined };
  if (recovery.checkpoints === false) return recovery;
  if (checkpointDirOf(request) !== undefined) {
    const interval = request.checkpointInterval ?? DEFAULT_CHECKPOINTS.interval;
    return { ...recovery, checkpoints: { interval, ...recovery.checkpoints } };
  }
  const isBounded = plan.nodes.every(({ work }) => work.kind !== 'source' || work.source.bounded);
  if (isBounded && recovery.checkpoints === undefined) return recovery;
  throw new UsageError(
    "The job needs a place for its checkpoints that all the cluster's machines can reach. " +
      'Give --checkpoint-dir, or set execution.checkpointing.dir on the cluster',
  );
}

export function configurationOf(plan: Plan, checkpointDir: string | undefined): Record<string, string> {
  const { checkpoints, restart } = settle(plan);
  const { timeout, minPause, retain } = checkpoints ?? DEFAULT_CHECKPOINTS;
  const configuration = {
    ...FIXED,
    ...prefixed('execution.checkpointing', {
      interval: duration(Math.max(checkpoints?.interval ?? NEVER_MS, LEAST_INTERVAL_MS)),
      timeout: duration(Math.max(timeout, LEAST_INTERVAL_MS)),
      'min-pause': duration(minPause),
      'num-retained': retain,
      ...(checkpointDir !== undefined && {
        dir: checkpointDir,
        'externalized-checkpoint-retention': 'RETAIN_ON_CANCELLATION',
      }),
    }),
    ...prefixed('restart-strategy', restartsOf(restart)),
  };
  return Object.fromEntries(Object.entries(configuration).map(([key, value]) => [key, String(value)]));
}

type Options = Record<string, string | number>;

function restartsOf(restart: RestartStrategy): Options {
  const of = (type: string, options: Options): Options => ({ type, ...prefixed(type, options) });
  switch (restart.strategy) {
    case 'none':
      return { type: 'none' };
    case 'fixed-delay':
      return of('fixed-delay', { attempts: Math.min(restart.attempts, 2 ** 31 - 1), delay: duration(restart.delay) });
    case 'failure-rate':
      return of('failure-rate', {
        'max-failures-per-interval': restart.failures,
        'failure-rate-interval': duration(restart.per),
        delay: duration(restart.delay),
      });
    case 'exponential':
      return of('exponential-delay', {
        'initial-backoff': duration(Math.max(restart.delay, 1)),
        'max-backoff': duration(Math.max(restart.maxDelay, 1)),
        'backoff-multiplier': restart.multiplier,
        'reset-backoff-threshold': duration(Math.max(2 * restart.maxDelay, 1)),
      });
  }
}

function prefixed(prefix: string, options: Options): Options {
  return Object.fromEntries(Object.entries(options).map(([key, value]) => [`${prefix}.${key}`, value]));
}

function duration(milliseconds: number): string {
  return `${Math.ceil(Math.min(milliseconds, NEVER_MS))} ms`;
}
