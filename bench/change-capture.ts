// The time from sending a row's INSERT, which commits it, until the job's line for it has been read. The job runs under
// `millrace run` with a checkpoint each second.

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Session, toServer, withSession } from '../packages/connectors/src/database/index.ts';
import { MYSQL } from '../packages/connectors/src/mysql/index.ts';
import { POSTGRES } from '../packages/connectors/src/postgres/index.ts';
import { CAPTURE_SETTINGS } from '../scripts/services/capture-settings.ts';
import { launchMysql } from '../scripts/services/mysql.ts';
import { launchPostgres } from '../scripts/services/postgres.ts';
import { formatTable } from './format.ts';
import { eachSecond, millraceCommand } from './millrace.ts';
import { scaled, type Settings } from './options.ts';
import { ProcessGroup } from './process-group.ts';
import type { Command } from './processes.ts';
import { percentile } from './statistics.ts';
import type { Study } from './study.ts';

const PER_SECOND = 500;
const COMMITS = 5000;
const TARGET_MS = 100;
const PATIENCE_MS = 60_000;
const SERVERS = [
  { dialect: POSTGRES, launch: () => launchPostgres({ settings: CAPTURE_SETTINGS.postgres }) },
  { dialect: MYSQL, launch: () => launchMysql({ settings: CAPTURE_SETTINGS.mysql }) },
];
const APIS = { stream: 'A stream', sql: 'SQL, with GROUP BY' };

export const changeCapture: Study = async (settings, folder) => {
  const rows: string[][] = [];
  let fault: string | undefined;
  for (const { dialect, launch } of SERVERS) {
    const server = await launch();
    try {
      for (const [api, title] of Object.entries(APIS)) {
        const options = eachSecond(join(folder, `${dialect.name}-${api}`));
        const command = millraceCommand('change-capture', settings.parallelism, { url: server.url, api }, options);
        const times = await withSession(
          toServer(dialect, { url: server.url }, [], 'The benchmark'),
          undefined,
          (session) => measure(session, command, settings),
        );
        const figures = [0.5, 0.99, 1].map((share) => percentile(times, share));
        rows.push([dialect.name, title, String(times.length), ...figures.map((time) => `${time.toFixed(1)} ms`)]);
        if (figures[1] >= TARGET_MS) fault = `From ${dialect.name}, the 99th percentile is not under ${TARGET_MS} ms`;
      }
    } finally {
      await server.close();
    }
  }
  const header = [`Commit to output, at ${PER_SECOND}/s`, 'Job', 'Commits', 'Median', '99th percentile', 'Longest'];
  return { report: formatTable(header, rows), fault };
};

async function measure(session: Session, command: Command, settings: Settings): Promise<number[]> {
  await session.query('DROP TABLE IF EXISTS payments');
  await session.query('CREATE TABLE payments (id INT PRIMARY KEY, account INT, amount DECIMAL(10, 2))');
  if (session.server.dialect === POSTGRES) await session.query('ALTER TABLE payments REPLICA IDENTITY FULL');
  const count = scaled(COMMITS, settings);
  const sentAt = new Map<number, number>();
  const times = new Map<number, number>();
  const group = new ProcessGroup();
  group.onLine = (line) => times.set(Number(line), performance.now() - sentAt.get(Number(line))!);
  const running = group.run(command);
  running.catch(() => {});

  async function pay(id: number, dueAt = performance.now()): Promise<void> {
    // A stall counts for the rows that it kept from being sent, too.
    sentAt.set(id, Math.min(dueAt, performance.now()));
    await session.query(`INSERT INTO payments VALUES (${id}, ${id % 4096}, 12.50)`);
  }
  async function untilPrinted(rows: number): Promise<void> {
    for (const end = performance.now() + PATIENCE_MS; times.size < rows; await Promise.race([sleep(10), running]))
      if (performance.now() > end) throw new Error(`The job printed ${times.size} of ${rows} rows`);
  }

  try {
    // The first may be in the snapshot, so the second shows that the log is being read.
    for (const id of [1, 2]) await pay(id).then(() => untilPrinted(id));
    for (let sent = 0, start = performance.now(); sent < count; sent++) {
      const dueAt = start + (sent * 1000) / PER_SECOND;
      if (dueAt > performance.now()) await sleep(dueAt - performance.now());
      await pay(3 + sent, dueAt);
    }
    await untilPrinted(count + 2);
  } finally {
    await group.end();
  }
  return [...times].flatMap(([id, time]) => (id > 2 ? time : []));
}
