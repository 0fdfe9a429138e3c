import { UsageError } from '@millrace/core';
import { RowError } from '../errors.ts';
import type { Session } from '../session.ts';
import { ownQuery, type Staged } from './staging.ts';

/** A sink's row of `millrace_sinks`. */
export interface Ledger {
  /** The one that may commit. */
  readonly attempt: number;
  /** The last one that did, and how many chunks of each of its subtasks. */
  readonly committedAttempt: number;
  readonly committed: Readonly<Partial<Record<number, number>>>;
}

type Sink = Pick<Staged, 'schema' | 'owner'>;

/** It stays locked until the transaction ends. */
export async function lockLedger(session: Session, { schema, owner }: Sink): Promise<Ledger> {
  const sql = 'SELECT attempt, committed_attempt, committed FROM millrace_sinks WHERE owner_id = ? FOR UPDATE';
  const [row] = await ownQuery(session, schema, sql, [owner]);
  if (!row)
    throw new UsageError(`The row ${owner} of millrace_sinks is gone, so nothing tells what the job has committed`);
  return {
    attempt: Number(row[0]),
    committedAttempt: Number(row[1]),
    committed: JSON.parse(row[2]!) as Ledger['committed'],
  };
}

/** The first of the writer's chunks that is not committed. It throws if some are left that it may not commit. */
export function firstDue(ledger: Ledger, { attempt, subtask, chunks }: Staged, target: string): number {
  const first = committedIn(ledger, attempt)[subtask] ?? 0;
  if (first >= chunks) return first;
  if (ledger.committedAttempt > attempt) throw aheadOfJob(target);
  if (ledger.attempt !== attempt)
    throw new UsageError(`Another copy of this job, from the same checkpoints, has taken over writing to ${target}`);
  return first;
}

/** Counts all of the writer's chunks as committed. `ledger` must be locked. */
export function countChunks(session: Session, ledger: Ledger, staged: Staged): Promise<void> {
  const { attempt, subtask, chunks } = staged;
  const committed = { ...committedIn(ledger, attempt), [subtask]: chunks };
  return saveLedger(session, staged, { attempt, committedAttempt: attempt, committed });
}

function committedIn({ committedAttempt, committed }: Ledger, attempt: number): Ledger['committed'] {
  return committedAttempt === attempt ? committed : {};
}

async function saveLedger(session: Session, { schema, owner }: Sink, ledger: Ledger): Promise<void> {
  const sql = 'UPDATE millrace_sinks SET attempt = ?, committed_attempt = ?, committed = ? WHERE owner_id = ?';
  await ownQuery(session, schema, sql, [
    `${ledger.attempt}`,
    `${ledger.committedAttempt}`,
    JSON.stringify(ledger.committed),
    owner,
  ]);
}

/**
 * Starts an attempt, which shuts out any other copy of the job, and removes what was staged. `restored` is what the
 * checkpoint that it starts from had prepared. It gives the ledger as it leaves it.
 */
export async function takeOver(
  session: Session,
  sink: Sink,
  restored: readonly Staged[],
  target: string,
): Promise<Ledger> {
  const { schema, owner } = sink;
  if ((await ownQuery(session, schema, 'SELECT 1 FROM millrace_sinks WHERE owner_id = ?', [owner])).length === 0) {
    const sql = "INSERT INTO millrace_sinks (owner_id, attempt, committed_attempt, committed) VALUES (?, 0, 0, '{}')";
    await ownQuery(session, schema, sql, [owner]).catch((error: unknown) => {
      if (!(error instanceof RowError)) throw error;
    });
  }
  return session.transaction(async () => {
    const before = await lockLedger(session, sink);
    if (isAhead(before, restored)) throw aheadOfJob(target);
    const ledger = { ...before, attempt: before.attempt + 1 };
    await saveLedger(session, sink, ledger);
    await ownQuery(session, schema, 'DELETE FROM millrace_staged WHERE owner_id = ?', [owner]);
    return ledger;
  });
}

function isAhead({ committedAttempt, committed }: Ledger, restored: readonly Staged[]): boolean {
  // After a checkpoint that failed, the next has more than one for a subtask.
  const latest = new Map(restored.map((staged) => [staged.subtask, staged]));
  return [...latest.values()].some(
    ({ attempt, subtask, chunks }) =>
      committedAttempt > attempt || (committedAttempt === attempt && (committed[subtask] ?? 0) > chunks),
  );
}

export function aheadOfJob(target: string): UsageError {
  return new UsageError(
    `${target} has rows that this job committed after the point from which it now starts, so they would be written twice. ` +
      'Is another copy of the job running? Resume from the latest checkpoint, or start the job as a new one',
  );
}
