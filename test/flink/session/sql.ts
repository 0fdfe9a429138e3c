import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dataFile } from '../../conformance/shared-data.ts';
import { runCli, tempFolder } from '../../test-support/cli.ts';
import type { TestCluster } from '../test-support/cluster.ts';

const cases = dataFile('../sql-cases');
const read = (name: string) => readFileSync(join(cases, name), 'utf8');

/** The rows that a changelog leaves. */
function folded(changes: string) {
  const counts = new Map<string, number>();
  for (const line of changes.split('\n').filter(Boolean)) {
    const row = line.slice(line.indexOf('"row":'));
    counts.set(row, (counts.get(row) ?? 0) + (JSON.parse(line).op[0] === '+' ? 1 : -1));
  }
  return [...counts].filter(([, count]) => count !== 0).sort();
}

export function testSqlCases(flink: TestCluster) {
  test.each([
    ...['cdc-join', 'cumulate', 'dedup-last', 'group-distinct', 'group-twice', 'hop', 'join-interval', 'join-left'],
    ...['join-temporal', 'match', 'order-limit', 'over-range', 'rollup', 'semi-join', 'session', 'strings'],
    ...['top-n-updating', 'unnest', 'window-join', 'window-top-n'],
  ])('the SQL case %s leaves the same rows as here', async (name) => {
    const script = (read('_tables.sql') + read(`${name}.sql`))
      .replaceAll('${DATA}', dataFile(''))
      .replaceAll('${HERE}', cases);
    const options = { cwd: tempFolder({ 'case.sql': script }) };
    const args = ['sql', '-f', 'case.sql', '--output', 'jsonl', '-p', '2'];
    const [here, there] = await Promise.all([runCli(args, options), flink.cli(args, options)]);
    expect(there.code, there.stderr).toBe(0);
    expect(folded(here.stdout)).not.toEqual([]);
    expect(folded(there.printed)).toEqual(folded(here.stdout));
  });
}
