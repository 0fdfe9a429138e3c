import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Session, type SqlJob, statementsOf } from '../../packages/sql/src/session/index.ts';
import { generateOrders } from '../generate-orders.ts';
import { countChar } from '../jobs/count-char.ts';
import type { Workload } from '../workloads.ts';
import { generateAuctionEvents } from './auction-events.ts';
import type { SqlCase, SqlScript } from './case.ts';
import { NEXMARK, nexmarkTables } from './nexmark.ts';
import { ORDER_QUERIES, orderTables } from './orders.ts';

type Tables = (size: number, files: number, scratch: string) => Promise<string[]>;

function family(name: string, cases: Readonly<Record<string, SqlCase>>, size: number, tablesOf: Tables): Workload[] {
  return Object.entries(cases).map(([part, sqlCase]) => ({
    ...{ name: `${name}:${part}`, job: 'sql', size, usesConnectors: true },
    flinkJobs: sqlCase.onFlink === null ? [] : ['Sql'],
    check: sqlCase.goesByClock ? 'never' : 'apart',
    async prepare(rows, { parallelism }, folder) {
      const script: SqlScript = { ...sqlCase, statements: await tablesOf(rows, parallelism, folder) };
      const parameters = { script: join(folder, 'script.json'), compiled: join(folder, 'compiled.json') };
      writeFileSync(parameters.script, JSON.stringify(script));
      writeFileSync(parameters.compiled, JSON.stringify(await compile(script, folder)));
      return { parameters };
    },
  }));
}

/** As on Flink, planning is not timed. */
async function compile({ statements, query, into }: SqlScript, folder: string): Promise<SqlJob> {
  const text = [
    "SET 'table.local-time-zone' = 'UTC'",
    "CREATE TEMPORARY FUNCTION count_char AS './count-char.ts#countChar'",
    ...statements,
    into
      ? `CREATE TEMPORARY TABLE written ${into.replace('${OUTPUT}', join(folder, 'millrace'))}; INSERT INTO written ${query}`
      : `CREATE TABLE discarded WITH ('connector' = 'blackhole') AS ${query}`,
  ].join(';\n');
  const session = new Session({ signatureOf: () => Promise.resolve(countChar.signature) });
  for (const statement of statementsOf(text)) {
    const outcome = await session.execute(statement, text);
    if (outcome.kind === 'job') return outcome.job;
  }
  throw new Error('The script starts no job');
}

export const SQL_WORKLOADS: readonly Workload[] = [
  ...family('sql', ORDER_QUERIES, 6_000_000, async (rows, files, scratch) =>
    orderTables(await generateOrders('json', rows, files), scratch),
  ),
  ...family('nexmark', NEXMARK, 2_000_000, async (events, files) =>
    nexmarkTables(await generateAuctionEvents(events, files)),
  ),
];
