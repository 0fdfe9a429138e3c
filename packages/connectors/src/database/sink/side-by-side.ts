// A shortcut for large commits: several writers' chunks move at once, each in a transaction on its own connection.
//
// Such a transaction locks the ledger last instead of first, and commits only if the ledger still says what it said
// before. Whatever goes wrong, it is rolled back, and the usual commit that follows does the work or names the fault.

import { withSession } from '../session.ts';
import { countChunks, firstDue, lockLedger } from './ledger.ts';
import { applyChunks, type Publishing } from './publish.ts';
import type { Staged } from './staging.ts';

/** The coordinator's thread can feed about so many. */
const MOST_CONNECTIONS = 4;
/** For fewer, connecting costs more than it gains. */
export const LEAST_CHUNKS = 4;
/** Two writers may want one row, such as a total that a trigger keeps, and then one would wait for all of the other. */
const LOCK_WAIT_SECONDS = 3;

/** Gives false if it has tried and failed. `signal` ends its connections. */
export async function publishSideBySide(
  publishing: Omit<Publishing, 'warn'>,
  due: readonly Staged[],
  signal: AbortSignal,
): Promise<boolean> {
  const { session, table } = publishing;
  const large = ofFirstCheckpoint(due).filter(({ chunks }) => chunks >= LEAST_CHUNKS);
  if (large.length < 2) return true;
  session.refresh();
  const before = await lockLedger(session, large[0]);
  const waiting = large
    .map((staged) => ({ staged, first: firstDue(before, staged, table.quoted) }))
    .filter(({ staged, first }) => staged.chunks - first >= LEAST_CHUNKS);
  if (waiting.length < 2) return true;
  let hasFailed = false;

  async function work(): Promise<void> {
    for (let next = waiting.shift(); next && !hasFailed; next = waiting.shift())
      await publishApart(publishing, next.staged, next.first, signal).catch(() => (hasFailed = true));
  }

  await Promise.all(Array.from({ length: MOST_CONNECTIONS }, work));
  return !hasFailed;
}

/** After a checkpoint that failed, a writer comes twice, and its later rows must follow the others' earlier ones. */
function ofFirstCheckpoint(due: readonly Staged[]): readonly Staged[] {
  const end = due.findIndex(({ subtask }, at) => due.findIndex((other) => other.subtask === subtask) < at);
  return end < 0 ? due : due.slice(0, end);
}

function publishApart(
  publishing: Omit<Publishing, 'warn'>,
  staged: Staged,
  first: number,
  signal: AbortSignal,
): Promise<void> {
  const { server } = publishing.session;
  return withSession(server, signal, async (session) => {
    await session.query(server.dialect.limitLockWait(LOCK_WAIT_SECONDS));
    // Not `session.transaction`, which would repeat it after a deadlock.
    await session.use((link) => link.begin(false));
    let ending = 'ROLLBACK';
    try {
      await applyChunks({ ...publishing, session }, staged, first);
      const ledger = await lockLedger(session, staged);
      if (firstDue(ledger, staged, publishing.table.quoted) !== first) return;
      await countChunks(session, ledger, staged);
      ending = 'COMMIT';
    } finally {
      await session.query(ending);
    }
  });
}
