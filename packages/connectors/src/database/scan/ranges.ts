import { Clauses, where } from '../conditions.ts';
import type { Session } from '../session.ts';
import type { Column, Table } from '../table.ts';

/** Several for each subtask, so that gaps in the keys even out, and a job that is rescaled has some to deal. */
const RANGES_PER_SUBTASK = 8;
const FEWEST_ROWS = 1000;
/** One statement must pass over them well within its timeout. */
const MOST_ROWS = 1_000_000;

/** Values of a key's first column. The first range has no `after`. */
export interface KeyRange {
  readonly after?: unknown;
  readonly upTo: unknown;
}

/** They end at the highest key there is now, so that a scan ends however fast the table grows. */
export async function keyRanges(
  session: Session,
  table: Table,
  column: Column,
  parallelism: number,
): Promise<KeyRange[]> {
  const { dialect } = session.server;

  async function valueAt(offset: number, order: 'ASC' | 'DESC', after?: unknown): Promise<unknown> {
    const sql = new Clauses(dialect);
    const name = sql.names([column]);
    const condition = where([after === undefined ? `${name} IS NOT NULL` : sql.compare(column, '>', after)]);
    const select = `SELECT ${name} FROM ${table.quoted} ${condition} ORDER BY ${name} ${order} LIMIT 1 OFFSET ${offset}`;
    return (await session.rows(select, sql.parameters, [column])).at(0)?.[column.name];
  }

  const ends: unknown[] = [];
  const most = RANGES_PER_SUBTASK * parallelism;
  if (column.type.kind === 'integer' || column.type.kind === 'bigint') {
    const [lowest, highest] = [await valueAt(0, 'ASC'), await valueAt(0, 'DESC')];
    if (lowest === undefined || highest === undefined) return [];
    const [first, span] = [BigInt(lowest as number), BigInt(highest as number) - BigInt(lowest as number)];
    const count = Math.max(1, Math.min(most, Math.ceil(Number(span) / FEWEST_ROWS)));
    for (let part = 1; part <= count; part++) ends.push(first + (span * BigInt(part)) / BigInt(count));
  } else {
    if (parallelism > 1) {
      const share = Math.ceil((await dialect.estimateRows(session, table)) / most);
      const step = Math.min(Math.max(share, FEWEST_ROWS), MOST_ROWS);
      // The statistics may be far too low.
      const next = (): Promise<unknown> =>
        valueAt(Math.min(step * 2 ** Math.floor(ends.length / most), MOST_ROWS), 'ASC', ends.at(-1));
      for (let end = await next(); end !== undefined; end = await next()) ends.push(end);
    }
    const highest = await valueAt(0, 'DESC', ends.at(-1));
    if (highest !== undefined) ends.push(highest);
  }
  return ends.map((upTo, at) => ({ after: ends[at - 1], upTo }));
}
