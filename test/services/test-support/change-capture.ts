import { expect, onTestFinished } from 'vitest';
import { Session, toServer } from '../../../packages/connectors/src/database/index.ts';
import { CAPTURE_SETTINGS } from '../../../scripts/services/capture-settings.ts';
import { mysqlChanges } from '../../../src/mysql.ts';
import { type Change, postgresChanges } from '../../../src/postgres.ts';
import { eventually } from '../../test-support/cli.ts';
import type { start } from '../../test-support/jobs.ts';
import { type Database, useDatabase } from './databases.ts';
import { startLasting } from './store-jobs.ts';

type Job<T> = ReturnType<typeof start<T>>;

/** What the example `orders` keeps up to date. */
export const REVENUE_BY_REGION = `
  SELECT region, COUNT(*), SUM(amount) FROM orders JOIN customers ON customers.id = customer_id
  WHERE status <> 'cancelled' GROUP BY region ORDER BY region`;

/** A real server whose changes can be captured. */
export function useCapturedDatabase(database: Database) {
  const db = useDatabase(database, () => ({ settings: CAPTURE_SETTINGS[database.name] }));
  const changes = (db.isPostgres ? postgresChanges : mysqlChanges) as (
    options: any,
  ) => ReturnType<typeof postgresChanges<any>>;
  return Object.assign(db, {
    create: (table: string, columns: string, ...then: string[]) =>
      db.sql(
        `CREATE TABLE ${table} (${columns})`,
        ...(db.isPostgres ? [`ALTER TABLE ${table} REPLICA IDENTITY FULL`] : []),
        ...then,
      ),
    changes: (table: string, options = {}) => changes({ url: db.url, table, ...options }),
    capture: (table: string | ReturnType<typeof changes>, options = {}, settings: Parameters<typeof start>[1] = {}) =>
      startLasting(
        (env) => env.fromSource(typeof table === 'string' ? changes({ url: db.url, table, ...options }) : table),
        settings,
      ),
    /** A connection that stays open until the test ends. */
    session(url = db.url) {
      const session = new Session(toServer(db.dialect, { url }, [], 'The test'));
      onTestFinished(session.close);
      return session;
    },
    /** The WITH clause of a table in SQL. */
    cdcOptions(table: string, more: Record<string, string> = {}) {
      const { hostname, port, username, password, pathname } = new URL(db.url);
      const options = {
        ...{ connector: `${db.name}-cdc`, hostname, port, username, password },
        ...{
          'database-name': pathname.slice(1),
          'table-name': table,
          ...(db.isPostgres && { 'schema-name': 'public' }),
        },
        ...more,
      };
      return `WITH (${Object.entries(options)
        .map(([key, value]) => `'${key}' = '${value}'`)
        .join(', ')})`;
    },
  });
}

/** Waits for this many records, and takes them out of the job's output. */
export async function next<T>(job: Job<T>, count: number): Promise<T[]> {
  await Promise.race([eventually(() => expect(job.output.length).toBeGreaterThanOrEqual(count)), job.done]);
  return job.output.splice(0);
}

/** Each as `[op, before, after]`. */
export const nextChanges = async (job: Job<Change<any>>, count: number) =>
  (await next(job, count)).map(({ op, before, after }) => [op, before, after]);

export const completedCheckpoints = ({ events }: Pick<Job<unknown>, 'events'>) =>
  events.filter((event) => event.type === 'checkpoint' && event.checkpoint.status === 'COMPLETED').length;

/** Until a checkpoint has all that the job has given so far. */
export async function checkpointed(job: Pick<Job<unknown>, 'events' | 'done'>) {
  const before = completedCheckpoints(job);
  await Promise.race([eventually(() => expect(completedCheckpoints(job)).toBeGreaterThan(before + 1)), job.done]);
}
