import { lostTrack, type CapturedTable } from '../../change-capture/captured-table.ts';
import type { LogReader, Prepared } from '../../change-capture/change-log.ts';
import { type Session, withSession } from '../../database/session.ts';
import type { Column, Table } from '../../database/table.ts';
import { quote } from '../describe.ts';
import { Binlog } from './binlog.ts';
import { checkServer, granted, type ServerFacts } from './checks.ts';
import { dumpBinlog } from './dump.ts';
import { fromOffset, toOffset } from './positions.ts';
import { TableEvents } from './table-events.ts';

export interface Setup {
  /** Of the server, whose positions mean nothing on another. */
  readonly identity: string;
  /** Of the binlog's files. */
  readonly baseName: string;
}

const COLLATIONS =
  'SELECT column_name, collation_name FROM information_schema.columns WHERE table_schema = ? AND table_name = ?';
/** Writers wait behind a lock that is asked for, so it is not asked for long. */
const LOCK_WAIT_SECONDS = 2;
const CASTS: Partial<Record<string, string>> = {
  ...{ date: 'DATE', datetime: 'DATETIME(6)', timestamp: 'DATETIME(6)', time: 'TIME(6)', float: 'DOUBLE' },
  ...{ double: 'DOUBLE', binary: 'BINARY', varbinary: 'BINARY', uuid: 'UUID', inet4: 'INET4', inet6: 'INET6' },
};

export async function openLogReader(
  session: Session,
  captured: CapturedTable,
  { setup: { identity, baseName }, position }: Prepared<Setup>,
  { serverId, ignoreCascades: ignoresCascades }: { serverId: number; ignoreCascades: boolean },
  signal: AbortSignal,
): Promise<LogReader> {
  const { table } = captured;
  const { label } = session.server;
  const facts = await checkServer(session);
  const { file, place } = fromOffset(baseName, position!.offset);
  if (facts.identity !== identity)
    throw lostTrack(`${label} is another server (${facts.identity}) than the one whose binlog was read (${identity})`);
  const files = await granted(session, 'SHOW BINARY LOGS', 'REPLICATION CLIENT ON *.*');
  if (!files.some(([name]) => name === file)) {
    throw lostTrack(
      `${label} has purged ${file}, which has changes that were not read yet. Its binlog now starts at ${files[0][0]}, ` +
        'and binlog_expire_logs_seconds says how long files are kept',
    );
  }
  const collations = new Map((await session.query(COLLATIONS, [table.schema, table.name])) as [string, string][]);

  return {
    position: position!,
    beginSnapshot: async (own) => ({ horizon: await beginSnapshot(own, table, facts, signal) }),
    sortable: (operand, column) => sortable(operand, column, collations.get(column.name)),
    async *read() {
      const watched = { database: table.schema, table: table.name, ignoresCase: facts.ignoresCase, ignoresCascades };
      const binlog = new Binlog(position!, new TableEvents(session, captured, facts), captured, watched);
      for await (const events of await dumpBinlog(session, { file, place, serverId }, signal))
        yield await binlog.decode(events);
    },
  };
}

/** The end of what has been committed. In MariaDB's snapshot, the end of what that sees. */
export async function endOfLog(
  session: Session,
  { isMariaDb, showStatus }: ServerFacts,
): Promise<{ file: string; offset: bigint }> {
  const rows = await session.query(isMariaDb ? "SHOW STATUS LIKE 'binlog_snapshot_%'" : showStatus);
  const [file, place] = (isMariaDb ? rows.map(([, value]) => value) : rows[0]) as string[];
  return { file, offset: toOffset(file, Number(place)) };
}

async function beginSnapshot(session: Session, table: Table, facts: ServerFacts, signal: AbortSignal): Promise<bigint> {
  await session.query('SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ');
  async function begin(): Promise<bigint> {
    await session.query('START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY');
    return (await endOfLog(session, facts)).offset;
  }
  if (facts.isMariaDb) return begin();
  // MySQL does not tell which position a snapshot has, so nothing may write to the table for that moment.
  return withSession(session.server, signal, async (locking) => {
    await locking.query(`SET lock_wait_timeout = ${LOCK_WAIT_SECONDS}`);
    await granted(locking, `LOCK TABLES ${table.quoted} READ`, `LOCK TABLES ON ${quote(table.schema)}.*`);
    return begin();
  });
}

function sortable(operand: string, { baseType, charset, labels }: Column, collation: string | undefined): string {
  if (charset && !labels) return `CONVERT(${operand} USING ${quote(charset)}) COLLATE ${quote(collation!)}`;
  return CASTS[baseType] ? `CAST(${operand} AS ${CASTS[baseType]})` : operand;
}
