// Brings the outside world to the state of the checkpoint that an attempt starts from: all that the checkpoint
// prepared is committed, and all that came after it is removed.

import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { type JobResult, UsageError } from '@millrace/core';
import { planRestore, type RestorePlan } from '../restore/restore-plan.ts';
import type { StartingPoint } from '../restore/run.ts';
import type { StoredDrops } from '../storage/manifest.ts';
import { saveCheckpoint } from '../storage/savepoints.ts';
import { Accumulators } from './accumulators.ts';
import { Commits } from './commits.ts';
import { followedTo, noDrops } from './dropped-records.ts';
import type { ExecutionContext } from './execution-context.ts';

export interface Recovered {
  readonly restore: RestorePlan | undefined;
  readonly commits: Commits;
  readonly drops: StoredDrops;
  readonly accumulators: Accumulators;
  readonly isDrained: boolean;
}

/** Thrown in place of starting, when the checkpoint is the job's last. */
export class FinishedAlready extends Error {
  readonly result: JobResult;

  constructor(result: JobResult) {
    super('The job has finished already');
    this.result = result;
  }
}

export function planFor(
  { topology: { plan }, job, steps }: ExecutionContext,
  { from }: StartingPoint,
): RestorePlan | undefined {
  return from.length > 0
    ? planRestore(plan, job, steps, from, plan.recovery.allowNonRestoredState ?? false)
    : undefined;
}

/** `onOpen` is given the sinks' side before its first call, so that it can be closed whatever becomes of that. */
export async function recover(context: ExecutionContext, onOpen: (commits: Commits) => void): Promise<Recovered> {
  const { topology, run, execution, settings, onEvent } = context;
  const start = await run.startingPoint(execution);
  const restore = planFor(context, start);
  const own = start.isOwn ? start.from[0] : undefined;
  const finalResult = own?.manifest.result;
  if (finalResult && own.isCommitted) throw new FinishedAlready(finalResult);
  if (restore?.refusal && !finalResult) throw new UsageError(restore.refusal);
  await run.begin(execution, start);

  const { runId } = run.store.head;
  const fileName = `${runId}-${String(execution).padStart(3, '0')}.jsonl`;
  const folder = resolve(topology.plan.droppedRecordsDir ?? '.millrace/dropped');
  const stored = own?.manifest.drops;
  // A host keeps them itself, in no folder of ours.
  const ownDrops = stored && !context.host ? followedTo(folder, stored) : stored;
  const drops = ownDrops ?? context.stages?.drops ?? noDrops(context.host?.drops.address ?? resolve(folder, fileName));
  const commits = new Commits(context, `${runId} ${execution}`, own && restore?.byNode, drops.file);
  for (const [node, { prepared }] of restore?.byNode ?? []) commits.add(node, prepared);
  onOpen(commits);
  const uncommitted = start.from.filter(({ isCommitted }) => !isCommitted);
  await commits.commit(uncommitted.flatMap((from) => (from === own ? ownDrops : from.manifest.drops) ?? []));
  for (const [node, { everPrepared }] of restore?.byNode ?? []) commits.recall(node, everPrepared);
  if (finalResult) await commits.finish();
  if (own) await run.store.update({ isCommitted: true });
  commits.isSettled = true;
  await commits.discardUncommitted();
  // An earlier attempt without checkpoints wrote straight to the file.
  if (!settings.checkpoints && drops.length === 0) await rm(drops.file, { force: true });
  if (finalResult) throw new FinishedAlready(finalResult);
  // The job was drained, and failed before its stop was through. Going on would find every record late.
  const savepoint = own?.manifest.stopsAt;
  if (savepoint) {
    await saveCheckpoint(savepoint, own.manifest, own.storage);
    throw new FinishedAlready({ ...context.resultOf(drops, own.manifest.accumulators), savepoint });
  }

  const isDrained = start.from.some(({ manifest }) => manifest.isDrained);
  if (restore)
    onEvent({ type: 'restored', report: restore.report, lateRecords: drops.late, skippedRecords: drops.skipped });
  if (isDrained) {
    onEvent({
      type: 'warning',
      message: 'This state was drained, so its event time is at its end: to its windows, every record is late.',
    });
  }
  const totals = start.from.map(({ manifest }) => manifest.accumulators);
  return { restore, commits, drops, accumulators: new Accumulators(topology.plan, totals), isDrained };
}
