import { DuckDBInstance } from '@duckdb/node-api';
import { expect } from 'vitest';
import { sorted } from '../../test-support/jobs.ts';
import type { Interruption } from '../../test-support/recovery.ts';
import { compile, query, type QueryOptions } from '../test-support/sql.ts';
import { inDialect } from './expressions.ts';
import { COLUMNS, type Input, randomInputs } from './inputs.ts';
import { randomQuery } from './queries.ts';
import { randomFrom } from './random.ts';

const database = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect();

async function caseOf(seed: number, isBatch: boolean) {
  const random = randomFrom(seed);
  const { sql, kinds, isOrdered } = randomQuery(random, isBatch);
  const isRead = ([name]: [string, Input]) => new RegExp(`(FROM|JOIN|TABLE|,) ${name}\\b`).test(sql);
  const tables = Object.fromEntries(Object.entries(randomInputs(random, isBatch)).filter(isRead));
  const ours = inDialect(sql, 'ours');
  const theirs = await answerOf(inDialect(sql, 'theirs'), tables);
  const isNumber = (i: number) => kinds[i] === 'int' || kinds[i] === 'decimal';
  const rows = theirs.map((row) => row.map((value, i) => (value !== null && isNumber(i) ? Number(value) + 0 : value)));

  async function check(how: QueryOptions) {
    try {
      const { changes, dropped, ...found } = await query(ours, { tables, ...how });
      expect({ rows: found.rows, dropped }).toEqual({ rows: sorted([...rows]), dropped: [] });
      if (isBatch) expect(found.plan.split('\n')[1]).not.toContain('[updates]');
      if (isOrdered) expect(changes.map((change) => change.slice(1))).toEqual(rows);
    } catch (error) {
      const inputs = Object.entries(tables).map(
        ([name, { rows, changes }]) => `${name}: ${JSON.stringify(rows ?? changes)}`,
      );
      const plan = (error as Error).name === 'AssertionError' ? compile(ours, { tables, ...how }).plan : '';
      throw Object.assign(error as Error, {
        message: [`Case ${seed}: ${(error as Error).message}`, ours, ...inputs, plan].join('\n'),
      });
    }
  }
  return { random, tables, check, rowCount: rows.length };
}

/** Checks one case against DuckDB in batch mode, mostly with so little memory that all spills. Gives its row count. */
export async function checkBatchCase(seed: number): Promise<number> {
  const { random, check, rowCount } = await caseOf(seed, true);
  const batchMemory = random.pick(['1KiB', '4KiB', '1GiB'] as const);
  await check({ settings: { isBatch: true }, parallelism: 1 + random.below(3), batchMemory });
  return rowCount;
}

/** Checks one case against DuckDB: straight through, and with a crash and a rescale in the middle. Gives its row count. */
export async function checkCase(seed: number): Promise<number> {
  const { random, tables, check, rowCount } = await caseOf(seed, false);
  const count = Object.values(tables).reduce((sum, { rows, changes }) => sum + (rows ?? changes!).length, 0);
  const options = () => ({
    parallelism: 1 + random.below(3),
    stateBackend: random.chance(5) ? ('disk' as const) : ('heap' as const),
  });
  const [checkpointAt, crashAt, rescaleAt] = random.several(3, 3, () => random.below(count)).sort((a, b) => a - b);
  const interruptionAfter = (index: number): Interruption =>
    index === rescaleAt || index === crashAt
      ? { crashes: index !== rescaleAt, options: options() }
      : index === checkpointAt
        ? 'checkpoint'
        : 'none';
  for (const how of [options(), { ...options(), interruptionAfter }]) await check(how);
  return rowCount;
}

async function answerOf(sql: string, tables: Record<string, Input>) {
  const valueOf = (value: unknown) =>
    value === null ? 'NULL' : `'${value instanceof Date ? value.toISOString() : value}'`;
  const statements = Object.entries(tables).flatMap(([name, { columns, final }]) => [
    `CREATE OR REPLACE TABLE ${name} (${COLUMNS}${columns === COLUMNS ? '' : ', ts TIMESTAMP'})`,
    ...(final.length > 0 ? [`INSERT INTO ${name} VALUES ${final.map((row) => `(${row.map(valueOf)})`)}`] : []),
  ]);
  await database.run(statements.join(';\n'));
  return (await database.runAndReadAll(sql)).getRowsJson();
}
