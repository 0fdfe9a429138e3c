// What each kind of change would run, given the job's versions.

import { existsSync } from 'node:fs';
import { isRemote } from '@millrace/files';
import type { Bundle } from '@millrace/launcher';
import type { ChangeKind } from '@millrace/protocol';
import { Refusal } from '../http/errors.ts';
import { digestOf, type JobSpec, type Version } from '../storage/job-record.ts';
import { currentOf, previousOf } from './versions.ts';

export interface ChangePlan {
  /** Undefined to run the current version again. */
  readonly next?: Version;
  /** If the job's folder does not have it yet. */
  readonly bundle?: Bundle;
}

export type Planner = (versions: readonly Version[]) => ChangePlan;

export function kindOf({ next }: ChangePlan): ChangeKind {
  return next === undefined || next.cause === 'submit' ? 'restart' : next.cause;
}

export const restartPlan: Planner = () => ({});

/** The checkpoints so far are of another past, so it begins a lineage of its own. */
export function restorePlan(savepoint: string, allowNonRestoredState: boolean | undefined): Planner {
  return (versions) => {
    const next = successor(versions, 'restore', { restoreFrom: [savepoint], allowNonRestoredState });
    return { next: { ...next, lineage: next.version } };
  };
}

export function rescalePlan(parallelism: number): Planner {
  return (versions) => ({ next: successor(versions, 'rescale', { parallelism }) });
}

export function upgradePlan(settings: Partial<JobSpec>, bundle: Bundle): Planner {
  const code = digestOf(bundle);
  return (versions) => ({ next: { ...successor(versions, 'upgrade', settings), code }, bundle });
}

/** Undoes the latest change; the next rollback undoes the one before. */
export function rollbackPlan(options: { fromSavepoint?: boolean; allowNonRestoredState?: boolean }): Planner {
  return (versions) => {
    const current = currentOf(versions);
    const target = previousOf(versions);
    if (!target) throw new Refusal(409, `The job has no version before version ${current.version} to roll back to`);
    const { code, previous, savepoint } = target;
    const { restoreFrom } = current.spec;
    const spec = { ...target.spec, restoreFrom, allowNonRestoredState: options.allowNonRestoredState };
    const next = { ...successor(versions, 'rollback', {}), code, previous, spec };
    if (!options.fromSavepoint) return { next };
    if (savepoint === undefined || !(isRemote(savepoint) || existsSync(savepoint))) {
      throw new Refusal(409, `No savepoint of version ${target.version} is kept. It can run only on the present state`);
    }
    return { next: { ...next, lineage: next.version, spec: { ...spec, restoreFrom: [savepoint] } } };
  };
}

function successor(versions: readonly Version[], cause: Version['cause'], settings: Partial<JobSpec>): Version {
  const { code, lineage, spec, version: previous } = currentOf(versions);
  const given = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
  // Leave to drop state is for one restore, which a rescale may still have before it.
  const allowNonRestoredState = cause === 'rescale' ? spec.allowNonRestoredState : undefined;
  return {
    ...{ version: versions.at(-1)!.version + 1, time: Date.now(), cause, status: 'trial', code, lineage, previous },
    spec: { ...spec, allowNonRestoredState, ...given },
  };
}
