// Sinks and scans beside each database's own bulk path, which reads and writes a file on the server.

import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Session, toServer } from '../packages/connectors/src/database/index.ts';
import { MYSQL } from '../packages/connectors/src/mysql/index.ts';
import { POSTGRES } from '../packages/connectors/src/postgres/index.ts';
import { type DatabaseServer, serverFolder } from '../scripts/services/database.ts';
import { launchMysql } from '../scripts/services/mysql.ts';
import { launchPostgres } from '../scripts/services/postgres.ts';
import { formatTable } from './format.ts';
import { millraceCommand } from './millrace.ts';
import { scaled, type Settings } from './options.ts';
import { runEachAfresh } from './processes.ts';
import { median } from './statistics.ts';
import type { Findings, Study } from './study.ts';

const SIZE = 2_000_000;
const COLUMNS = ['customer', 'quantity', 'amount', 'placed'];
const EXISTING = 'Upsert of existing keys';

/** Of a table whose quantities were each written with `extra` added. */
function totalsOf(extra: number): string {
  return `SELECT count(*), sum(id), sum(quantity - ${extra}), sum(amount), max(customer), max(placed) FROM orders`;
}

/** Both wait for their disks, as on a stock server. */
const DATABASES = {
  postgres: {
    dialect: POSTGRES,
    launch: (): Promise<DatabaseServer> => launchPostgres({ settings: { fsync: 'on' } }),
    time: 'timestamptz',
    // Or a step would pay for writing out what those before it changed.
    settle: ['CHECKPOINT'],
    load: ['COPY FROM', (file: string): string => `COPY orders FROM '${file}'`],
    dump: ['COPY TO', (file: string): string => `COPY orders TO '${file}'`],
    update: [
      'COPY FROM, ON CONFLICT',
      (file: string): string => `CREATE TEMPORARY TABLE fresh (LIKE orders) ON COMMIT DROP; COPY fresh FROM '${file}';
        INSERT INTO orders SELECT * FROM fresh
        ON CONFLICT (id) DO UPDATE SET ${COLUMNS.map((name) => `${name} = excluded.${name}`).join()}`,
    ],
  },
  mysql: {
    dialect: MYSQL,
    launch: (folder: string): Promise<DatabaseServer> =>
      launchMysql({ settings: { 'innodb-flush-log-at-trx-commit': 1, 'secure-file-priv': folder } }),
    time: 'datetime(3)',
    settle: [],
    load: ['LOAD DATA', (file: string): string => `LOAD DATA INFILE '${file}' INTO TABLE orders`],
    dump: ['INTO OUTFILE', (file: string): string => `SELECT * FROM orders INTO OUTFILE '${file}'`],
    update: ['LOAD DATA REPLACE', (file: string): string => `LOAD DATA INFILE '${file}' REPLACE INTO TABLE orders`],
  },
} as const;

type Database = (typeof DATABASES)[keyof typeof DATABASES];

export function databaseStudy(name: keyof typeof DATABASES): Study {
  return async (settings) => {
    const database = DATABASES[name];
    const folder = await serverFolder('bulk');
    const server = await database.launch(folder);
    const session = new Session(toServer(database.dialect, { url: server.url, timeout: '1h' }, [], 'The benchmark'));
    try {
      return await measure(database, session, server.url, join(folder, 'orders.tsv'), settings);
    } finally {
      session.close();
      await server.close();
      await rm(folder, { recursive: true });
    }
  };
}

async function measure(
  { time, settle, load, dump, update }: Database,
  session: Session,
  url: string,
  file: string,
  settings: Settings,
): Promise<Findings> {
  const size = scaled(SIZE, settings);
  const times = new Map<string, number[]>();
  const totals = new Set<string>();

  async function step(title: string, run: () => Promise<number>, { isFresh = true, extra = 0 } = {}): Promise<void> {
    if (isFresh) {
      await session.query('DROP TABLE IF EXISTS orders');
      await session.query(
        `CREATE TABLE orders (id bigint PRIMARY KEY, customer varchar(40), quantity int, amount decimal(12,2), placed ${time})`,
      );
    }
    for (const sql of settle) await session.query(sql);
    times.set(title, [...(times.get(title) ?? []), await run()]);
    totals.add((await session.query(totalsOf(extra))).join());
  }
  const job =
    (way: string, extra = 0) =>
    async (): Promise<number> => {
      const [run] = await runEachAfresh(
        millraceCommand('database', settings.parallelism, { url, way, size, extra }),
        1,
      );
      if (way === 'scan' && run.records !== size) totals.add(`a scan of ${run.records} rows`);
      return run.milliseconds;
    };
  const statement = (sql: string) => async (): Promise<number> => {
    const started = performance.now();
    await session.query(sql);
    return performance.now() - started;
  };

  for (let run = 0; run < settings.runs; run++) {
    await step('Append, exactly once', job('exactly-once'));
    await step(dump[0], statement(dump[1](file)), { isFresh: false });
    await step('Scan', job('scan'), { isFresh: false });
    await step(load[0], statement(load[1](file)));
    await step('Append, at least once', job('at-least-once', 1), { extra: 1 });
    await step(update[0], statement(update[1](file)), { isFresh: false });
    for (const [title, way] of [
      ['exactly once', 'upsert'],
      ['at least once', 'upsert-at-once'],
    ]) {
      await step(`Upsert of new keys, ${title}`, job(way));
      await step(`${EXISTING}, ${title}`, job(way, 1), { isFresh: false, extra: 1 });
    }
    await rm(file);
  }
  const rateOf = (title: string): number => (1000 * size) / median(times.get(title)!);
  const shown = (title: string): string => Math.round(rateOf(title)).toLocaleString('en');
  const rows = [...times.keys()]
    .filter((title) => [load, dump, update].every(([bulk]) => bulk !== title))
    .flatMap((title) =>
      (title === 'Scan' ? [dump] : title.startsWith(EXISTING) ? [update, load] : [load]).map(([bulk]) => [
        title,
        shown(title),
        bulk,
        shown(bulk),
        (rateOf(title) / rateOf(bulk)).toFixed(2),
      ]),
    );
  const [[version]] = await session.query('SELECT version()');
  const title = `${version!.split(/ \(|-0\+/)[0]}, ${size.toLocaleString('en')} rows`;
  return {
    report: formatTable([title, 'Rows/s', 'Bulk path', 'Its rows/s', 'Ratio'], rows),
    fault: totals.size > 1 ? `The table differs between runs: ${[...totals].join('; ')}` : undefined,
  };
}
