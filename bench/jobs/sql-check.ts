// Makes the checksum of the --script that sql/workloads.ts writes.

import { readFileSync } from 'node:fs';
import { createEnvironment, Decimal } from 'millrace';
import { createTableEnvironment } from 'millrace/sql';
import type { SqlScript } from '../sql/case.ts';
import { countChar } from './count-char.ts';
import { hashText, mix } from './hash.ts';
import { checksumSink, executeTimed } from './measure.ts';

const env = createEnvironment();
const { statements, query } = JSON.parse(readFileSync(env.parameters.string('script'), 'utf8')) as SqlScript;
const tables = createTableEnvironment(env);
tables.createFunction('count_char', countChar);
await tables.executeSql(["SET 'table.local-time-zone' = 'UTC'", ...statements].join(';\n'));

const changes = await tables.sqlQuery(query).toChangelogStream();
changes.sinkTo(
  checksumSink(
    ({ row }) => Object.values(row).map(digestOf).reduce(mix, 0),
    ({ op }) => (op.startsWith('+') ? 1 : -1),
  ),
);
await executeTimed(env);

/** The same as in Sql.java. */
function digestOf(value: unknown): number {
  if (typeof value === 'string') return hashText(value);
  if (value instanceof Decimal) return digestOf(value.unscaled);
  if (value instanceof Date) return value.getTime();
  if (typeof value === 'bigint') return Number(BigInt.asIntN(32, value));
  return typeof value === 'number' ? Math.round(100 * value) : -1;
}
