import type { View } from '../../change-capture/capture.ts';
import type { CapturedTable } from '../../change-capture/captured-table.ts';
import type { LogReader, Prepared } from '../../change-capture/change-log.ts';
import type { Session } from '../../database/session.ts';
import { checkServer } from './checks.ts';
import { parseLsn } from './lsn.ts';
import { PgOutput } from './pgoutput.ts';
import { requirePublished } from './publication.ts';
import { Replication } from './replication.ts';
import { outlastTransactions, requireLogFrom, untilFree } from './slot.ts';

export interface Setup {
  readonly slot: string;
  readonly publication: string;
  readonly tableId: number;
  /** Where checkpoints are announced. Others on the server cannot guess it. */
  readonly channel: string;
}

const CHECK_EVERY_MS = 2000;
const COLLATIONS = `SELECT attname, attcollation::regcollation FROM pg_attribute WHERE attrelid = $1 AND attcollation <> 0`;

/** With no position, the slot is a temporary one. */
export async function openLogReader(
  session: Session,
  captured: CapturedTable,
  { setup: { slot, publication, tableId, channel }, position: kept }: Prepared<Setup>,
  needsWholeRows: boolean,
  signal: AbortSignal,
): Promise<LogReader> {
  const checkPublication = (): Promise<void> => requirePublished(session, captured, publication, tableId);
  await checkServer(session);
  await checkPublication();
  if (kept) await requireLogFrom(session, slot, kept.offset);
  await untilFree(session, slot, signal);
  const replication = await Replication.open(session.server, signal);
  const position = kept ?? { offset: await replication.createTemporarySlot(slot) };
  await (kept ? replication.acknowledgeWhatIsAnnounced(channel) : outlastTransactions(session, signal));
  const collations = new Map((await session.query(COLLATIONS, [String(tableId)])) as [string, string][]);

  return {
    position,
    beginSnapshot: (own) => beginSnapshot(own, session, captured.table.quoted),
    sortable: (operand, { name }) => (collations.has(name) ? `${operand} COLLATE ${collations.get(name)}` : operand),
    async *read() {
      const decoder = new PgOutput(session, captured, tableId, needsWholeRows);
      const stream = replication.stream(slot, publication, position.offset, () =>
        requireLogFrom(session, slot, position.offset),
      );
      let checkAt = 0;
      for await (const messages of stream) {
        const entries = await decoder.decode(messages);
        yield entries;
        const reached = entries.findLast((entry) => entry.kind === 'position');
        if (!kept && reached) replication.acknowledge(reached.position.offset);
        if (performance.now() < checkAt) continue;
        checkAt = Infinity;
        // Beside the stream, which must not wait for it.
        void checkPublication().then(() => (checkAt = performance.now() + CHECK_EVERY_MS), replication.fail);
      }
    },
  };
}

async function beginSnapshot(session: Session, other: Session, table: string): Promise<View> {
  await session.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY');
  // A table that is truncated or rewritten looks empty to an older snapshot, so the lock comes first.
  await session.query(`LOCK ${table} IN ACCESS SHARE MODE`);
  const [[snapshot]] = await session.query('SELECT pg_current_snapshot()');
  // A snapshot sees asynchronous commits, which a crash may undo. This one puts the log on disk, and marks its end.
  const [[end]] = await other.query(
    "SELECT pg_logical_emit_message(true, 'millrace', ''::text), set_config('synchronous_commit', 'local', true)",
  );
  const [, andFrom, ...ids] = snapshot!.match(/\d+/g)!.map((id) => Number(BigInt.asUintN(32, BigInt(id))));
  return { horizon: parseLsn(end!), unfinished: { ids, andFrom } };
}
