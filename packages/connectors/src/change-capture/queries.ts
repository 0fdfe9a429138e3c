// The queries of a capture, which are the same for both databases.

import { Clauses, where } from '../database/conditions.ts';
import type { Parameter } from '../database/dialect.ts';
import { Session } from '../database/session.ts';
import type { Column } from '../database/table.ts';
import type { Capture, Key, Snapshot } from './capture.ts';
import type { CapturedTable } from './captured-table.ts';
import type { LogReader } from './change-log.ts';

/** Within both servers' limits on columns and parameters. */
const PAIRS_PER_QUERY = 500;

export function captureOf(session: Session, captured: CapturedTable, log: LogReader, signal: AbortSignal): Capture {
  const { key } = captured.table;
  return {
    keyOf: (row) => key.map(({ name }) => row[name]),
    readLog: () => log.read(),
    async openSnapshot() {
      const own = new Session(session.server, signal);
      try {
        return await snapshotIn(own, captured, log);
      } catch (error) {
        own.close();
        throw error;
      }
    },
    async areInOrder(pairs) {
      if (key.every(({ type }) => type.kind === 'integer' || type.kind === 'bigint')) return pairs.map(areRising);
      const answers: boolean[] = [];
      for (let at = 0; at < pairs.length; at += PAIRS_PER_QUERY)
        answers.push(...(await askOrder(session, key, pairs.slice(at, at + PAIRS_PER_QUERY), log)));
      return answers;
    },
  };
}

async function snapshotIn(session: Session, captured: CapturedTable, log: LogReader): Promise<Snapshot> {
  const { dialect } = session.server;
  const view = await log.beginSnapshot(session);
  const table = await session.describe([captured.table.schema, captured.table.name]);
  const columns = captured.select(table.columns.filter(captured.isLogged));
  captured.requireSameKey(table);
  for (const statement of dialect.indexOrder) await session.query(statement);
  return {
    view,
    close: session.close,
    async rowsAfter(key, limit) {
      const clauses = new Clauses(dialect);
      const condition = where(key ? [clauses.after(table.key, key)] : []);
      const order = `ORDER BY ${clauses.names(table.key)} LIMIT ${limit}`;
      const sql = `SELECT ${clauses.names(columns)} FROM ${table.quoted} ${condition} ${order}`;
      return session.rows(sql, clauses.parameters, columns);
    },
  };
}

function areRising([first, second]: readonly [Key, Key]): boolean {
  const [a, b] = [first, second] as (number | bigint)[][];
  const at = a.findIndex((value, i) => value < b[i] || value > b[i]);
  return at < 0 || a[at] < b[at];
}

async function askOrder(
  session: Session,
  columns: readonly Column[],
  pairs: readonly (readonly [Key, Key])[],
  log: LogReader,
): Promise<boolean[]> {
  const parameters: Parameter[] = [];
  const rowOf = (key: Key): string =>
    columns.map((column, at) => log.sortable(session.server.dialect.bind(parameters, column, key[at]), column)).join();
  const tests = pairs.map(([first, second]) => `CASE WHEN (${rowOf(first)}) <= (${rowOf(second)}) THEN 1 ELSE 0 END`);
  const [answers] = await session.query(`SELECT ${tests.join()}`, parameters);
  return answers.map((answer) => answer === '1');
}
