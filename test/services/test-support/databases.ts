import { afterAll, beforeAll } from 'vitest';
import { toServer, withSession } from '../../../packages/connectors/src/database/index.ts';
import { MYSQL } from '../../../packages/connectors/src/mysql/dialect.ts';
import { POSTGRES } from '../../../packages/connectors/src/postgres/dialect.ts';
import type { DatabaseServer, DatabaseServerOptions } from '../../../scripts/services/database.ts';
import { launchMysql } from '../../../scripts/services/mysql.ts';
import { launchPostgres } from '../../../scripts/services/postgres.ts';
import { mysqlLookup, mysqlSink, mysqlSource } from '../../../src/mysql.ts';
import { postgresLookup, postgresSink, postgresSource } from '../../../src/postgres.ts';

export const DATABASES = [
  {
    name: 'postgres',
    dialect: POSTGRES,
    launch: launchPostgres,
    source: postgresSource,
    sink: postgresSink,
    lookup: postgresLookup,
  },
  { name: 'mysql', dialect: MYSQL, launch: launchMysql, source: mysqlSource, sink: mysqlSink, lookup: mysqlLookup },
] as const;

export type Database = (typeof DATABASES)[number];

/** A real server for the tests of a file or a group. */
export function useDatabase(
  database: Database,
  options: () => DatabaseServerOptions | Promise<DatabaseServerOptions> = () => ({}),
) {
  let server: DatabaseServer;
  beforeAll(async () => void (server = await database.launch(await options())), 240_000);
  afterAll(() => server.close());
  /** Runs statements on a connection of their own, and gives the last one's rows as text. */
  const sql = (...statements: string[]) =>
    withSession(toServer(database.dialect, { url: server.url }, [], 'The test'), undefined, async (session) => {
      let rows: (string | null)[][] = [];
      for (const statement of statements) rows = await session.query(statement);
      return rows;
    });
  return {
    ...database,
    isPostgres: database.name === 'postgres',
    get server() {
      return server;
    },
    get url() {
      return server.url;
    },
    sql,
    /** The first column, as numbers. */
    numbers: async (select: string) => (await sql(select)).map(([value]) => Number(value)),
    /** A table of `n`, from 1 to `last`, to select from. */
    series: (last: number) =>
      `(SELECT 1 + a.d + 10 * b.d + 100 * c.d + 1000 * e.d + 10000 * f.d AS n FROM ${['a', 'b', 'c', 'e', 'f'].map((name) => `${DIGITS} ${name}`).join(', ')}) s WHERE n <= ${last}`,
  };
}

const DIGITS = `(${Array.from({ length: 10 }, (_, digit) => `SELECT ${digit} AS d`).join(' UNION ALL ')})`;
