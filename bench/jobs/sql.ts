// Runs the --script that sql/workloads.ts writes. Run 0, which is not timed, makes the checksum.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createEnvironment, Decimal } from 'millrace';
import { createTableEnvironment, scalarFunction } from 'millrace/sql';
import type { SqlScript } from '../sql/case.ts';
import { hashText, mix } from './hash.ts';
import { checksumSink, executeTimed } from './measure.ts';

const env = createEnvironment();
const run = env.parameters.number('run');
const { statements, query, into } = JSON.parse(readFileSync(env.parameters.string('script'), 'utf8')) as SqlScript;

const tables = createTableEnvironment(env);
tables.createFunction(
  'count_char',
  scalarFunction({ parameters: ['STRING', 'STRING'], returns: 'BIGINT', evaluate: countOf }),
);
await tables.executeSql(["SET 'table.local-time-zone' = 'UTC'", ...statements].join(';\n'));

if (run === 0) {
  const changes = await tables.sqlQuery(query).toChangelogStream();
  changes.sinkTo(
    checksumSink(
      ({ row }) => Object.values(row).map(digestOf).reduce(mix, 0),
      ({ op }) => (op.startsWith('+') ? 1 : -1),
    ),
  );
  await executeTimed(env);
} else {
  const output = join(env.parameters.string('folder'), `millrace-${run}`);
  if (into) await tables.executeSql(`CREATE TEMPORARY TABLE written ${into.replace('${OUTPUT}', output)}`);
  const insert = into ? 'INSERT INTO written' : "CREATE TABLE discarded WITH ('connector' = 'blackhole') AS";
  await executeTimed({ execute: () => tables.executeSql(`${insert} ${query}`) });
}

function countOf(text: string, character: string): bigint {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return BigInt(count);
}

/** The same as in Sql.java. */
function digestOf(value: unknown): number {
  if (typeof value === 'string') return hashText(value);
  if (value instanceof Decimal) return digestOf(value.unscaled);
  if (value instanceof Date) return value.getTime();
  if (typeof value === 'bigint') return Number(BigInt.asIntN(32, value));
  return typeof value === 'number' ? Math.round(100 * value) : -1;
}
