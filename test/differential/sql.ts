// Runs one query over the same tables on Flink and on millrace. Both answers have one form, which loses no digit.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineTable } from '../../packages/sql/src/catalog/define-table.ts';
import { parseScript } from '../../packages/sql/src/parse/parse.ts';
import { storedColumns } from '../../packages/sql/src/tables/definition.ts';
import { partTypesOf } from '../../packages/sql/src/types/coercion.ts';
import { describeType, INT, isKind, isTimestamp, type SqlType } from '../../packages/sql/src/types/sql-type.ts';
import { fromExternal } from '../../packages/sql/src/values/from-external.ts';
import { jsonOf } from '../../packages/sql/src/values/json.ts';
import { textOf } from '../../packages/sql/src/values/text.ts';
import type { Value } from '../../packages/sql/src/values/value.ts';
import { type Change, query, type QueryOptions, type TestTable } from '../sql/test-support/sql.ts';
import { sorted } from '../test-support/jobs.ts';
import { startFlink } from './flink.ts';

export interface Answer {
  readonly types: readonly string[];
  /** In their order. `fold` gives the rows. */
  readonly changes: readonly Change[];
}

export async function onMillrace(sql: string, options: QueryOptions): Promise<Answer> {
  const { root, changes } = await query(sql, { ...options, show });
  return { types: root.fields.map(({ type }) => describeType(type)), changes };
}

/** Starts a JVM, which runs four queries at a time. Of the options it takes the tables, views and time zone. */
export function startFlinkSql() {
  const folder = mkdtempSync(join(tmpdir(), 'millrace-differential-'));
  const flink = startFlink(folder);
  let files = 0;

  function write(extension: string, content: string) {
    const file = join(folder, `${files++}${extension}`);
    writeFileSync(file, content);
    return file;
  }

  function declare([name, table]: [string, TestTable]) {
    const format = table.changes ? 'debezium-json' : 'json';
    const options = `'connector' = 'filesystem', 'path' = '${write('.json', linesOf(table))}', 'format' = '${format}'`;
    return `CREATE TABLE \`${name}\` (${table.columns}) WITH (${options})`;
  }

  return {
    async run(sql: string, { tables = {}, views = {}, settings }: QueryOptions, tuning = {}): Promise<Answer> {
      const script = {
        settings: { 'table.local-time-zone': settings?.timeZone ?? 'UTC', ...tuning },
        statements: [
          ...Object.entries(tables).map(declare),
          ...Object.entries(views).map(([name, text]) => `CREATE VIEW \`${name}\` AS ${text}`),
        ],
        query: sql,
      };
      const file = write('.sql.json', JSON.stringify(script));
      const [types, ...changes] = await flink.run<[string[], ...[Change[0], unknown[]][]]>(file);
      return {
        types: types.map(withoutResolution),
        changes: changes.map(([op, values]) => [op, ...values.map(withSortedEntries)]),
      };
    },
    async stop() {
      await flink.stop();
      rmSync(folder, { recursive: true });
    },
  };
}

/** An update reaches Flink as a deletion and an insertion. */
function linesOf({ columns, rows = [], changes }: TestTable) {
  const script = `CREATE TABLE t (${columns}) WITH ('connector' = 'test')`;
  const fields = storedColumns(defineTable(parseScript(script)[0] as never, script));
  const write = jsonOf({ kind: 'ROW', fields, nullable: false }, { plainDecimals: true });
  const lineOf = (row: readonly unknown[]) =>
    write(fields.map(({ name, type }, i) => fromExternal(type, name)(row[i])));
  const changeOf = ([op, ...row]: Change) => `{"op":${op[0] === '+' ? '"c","after"' : '"d","before"'}:${lineOf(row)}}`;
  return (changes?.map(changeOf) ?? rows.map(lineOf)).join('\n');
}

function withoutResolution(type: string) {
  return type
    .replace(/ \*\w+\*/g, '')
    .replace(/INTERVAL (YEAR|MONTH)(\(\d\))?( TO MONTH)?/g, 'INTERVAL YEAR TO MONTH')
    .replace(/INTERVAL (DAY|HOUR|MINUTE|SECOND)(\(\d\))?( TO \w+(\(\d\))?)?/g, 'INTERVAL DAY TO SECOND');
}

/** As SqlQuery.java shows a value. */
function show(value: Value, type: SqlType): unknown {
  if (value === null || typeof value === 'boolean') return value;
  const [first, second = INT, ...others] = partTypesOf(type);
  if (isKind(type, 'MAP', 'MULTISET')) {
    return withSortedEntries({
      entries: (value as Value[][]).map(([key, of]) => [show(key, first), show(of, second)]),
    });
  }
  if (type.kind === 'ARRAY') return (value as Value[]).map((element) => show(element, first));
  if (type.kind === 'ROW') return (value as Value[]).map((field, i) => show(field, [first, second, ...others][i]));
  if (isKind(type, 'FLOAT', 'DOUBLE')) return Number.isFinite(value) ? value : String(value);
  if (isKind(type, 'BINARY', 'VARBINARY')) return Buffer.from(value as string, 'latin1').toString('hex');
  if (!isTimestamp(type)) return isKind(type, 'DECIMAL', 'DATE') ? textOf(type, 'UTC')(value) : String(value);
  // Digits past the precision would show that something has gone wrong.
  const precision = Math.max(3, 3 * Math.ceil(type.precision / 3));
  return textOf({ ...type, precision }, 'UTC')(value) + '0'.repeat(9 - precision);
}

function withSortedEntries(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedEntries);
  if (typeof value !== 'object' || value === null) return value;
  return { entries: sorted((value as { entries: unknown[] }).entries.map(withSortedEntries)) };
}
