// Which changes a job's state allows.

import { ChangeKind, hasEnded } from '@millrace/protocol';
import { Refusal } from '../http/errors.ts';
import { kindOf, type ChangePlan } from './change-plans.ts';
import type { Cluster } from './cluster.ts';
import type { Job } from './job.ts';
import { currentOf, previousOf } from './versions.ts';

export function requireChangeable(cluster: Cluster, job: Job, plan: ChangePlan): void {
  cluster.requireOpen();
  const { parallelism = 1, restoreFrom = [] } = plan.next?.spec ?? {};
  const misfit = cluster.pool.misfit(parallelism);
  if (misfit !== undefined) throw new Refusal(400, misfit);
  // The savepoint that it ended with is its latest state by another name.
  const isRewinding = kindOf(plan) === 'restore' && restoreFrom[0] !== job.checkpoints.restorePath;
  const obstacle = obstacleTo(cluster, job, isRewinding);
  if (obstacle !== undefined) throw new Refusal(409, `Job ${job.id} cannot be changed: ${obstacle}`);
  if (hasEnded(job.state)) cluster.admissions.requireFreeName(job.name);
}

export function possibleChanges(cluster: Cluster, job: Job): ChangeKind[] {
  return ChangeKind.enum.filter(
    (kind) =>
      obstacleTo(cluster, job, kind === 'restore') === undefined &&
      (kind !== 'rollback' || previousOf(job.record.versions) !== undefined),
  );
}

/** One that was stopped with a savepoint is FINISHED too, and can go on. */
export function hasRunToItsEnd({ state, checkpoints: { recent } }: Job): boolean {
  return state === 'FINISHED' && recent.find(({ status }) => status === 'COMPLETED')?.kind !== 'savepoint';
}

export function canGoOn(job: Job): boolean {
  return !hasRunToItsEnd(job) && !job.record.isDrained;
}

/** A change that rewinds the job has no use for its latest state. */
function obstacleTo(cluster: Cluster, job: Job, isRewinding: boolean): string | undefined {
  if (job.isWatched) return 'it belongs to `millrace run`';
  if (currentOf(job.record.versions).code === '') return 'the history has lost it. Start the server again';
  if (job.spec.isQuery) return 'it is a query of a SQL session, whose client would get changes twice. Run it anew';
  if (!isRewinding && hasRunToItsEnd(job)) return 'it has finished its input, and keeps no state. Submit it anew';
  if (!isRewinding && job.record.isDrained) {
    return 'it was stopped with --drain, which ends a job for good. Submit it anew, without --upgrade';
  }
  if (job.summary.isBatch) return 'it is a batch job, so it would start from nothing. Cancel it, and submit it anew';
  if (job.checkpoints.recovery?.checkpoints === null) {
    return 'it has its checkpoints turned off, so it would start from nothing. Cancel it, and submit it anew';
  }
  const interruption = hasEnded(job.state) ? undefined : cluster.runOf(job)?.interruption;
  return interruption && `${interruption.toLowerCase()}. Wait until it has ended`;
}
