import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateOrders } from '../generate-orders.ts';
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
      const script = join(folder, 'script.json');
      writeFileSync(
        script,
        JSON.stringify({ ...sqlCase, statements: await tablesOf(rows, parallelism, folder) } satisfies SqlScript),
      );
      return { parameters: { script } };
    },
  }));
}

export const SQL_WORKLOADS: readonly Workload[] = [
  ...family('sql', ORDER_QUERIES, 6_000_000, async (rows, files, scratch) =>
    orderTables(await generateOrders('json', rows, files), scratch),
  ),
  ...family('nexmark', NEXMARK, 2_000_000, async (events, files) =>
    nexmarkTables(await generateAuctionEvents(events, files)),
  ),
];
