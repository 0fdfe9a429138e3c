// Runs CREATE TABLE statements and then INSERTs or one query, with the real connectors.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { defineTable } from '../../../packages/sql/src/catalog/define-table.ts';
import { AGGREGATES, SCALARS, TABLE_FUNCTIONS } from '../../../packages/sql/src/functions/built-in.ts';
import { generate } from '../../../packages/sql/src/generate/generate.ts';
import { optimise } from '../../../packages/sql/src/optimise/optimise.ts';
import { parseScript } from '../../../packages/sql/src/parse/parse.ts';
import { explain } from '../../../packages/sql/src/plan/explain.ts';
import type { SqlSettings } from '../../../packages/sql/src/settings.ts';
import type { Connector } from '../../../packages/sql/src/tables/connector.ts';
import { loadConnectors } from '../../../packages/sql/src/tables/connectors.ts';
import type { TableDefinition } from '../../../packages/sql/src/tables/definition.ts';
import { inferTable } from '../../../packages/sql/src/tables/infer.ts';
import { mapSink, writeRows } from '../../../packages/sql/src/tables/writing.ts';
import { describeType } from '../../../packages/sql/src/types/sql-type.ts';
import { sinkOf, validateInsert, validateQuery } from '../../../packages/sql/src/validate/index.ts';
import { rowToJson } from '../../../packages/sql/src/values/json.ts';
import { OP_NAMES } from '../../../packages/sql/src/values/row.ts';
import type { Environment, EnvironmentOptions } from '../../../src/index.ts';
import { collectInto, run } from '../../test-support/jobs.ts';
import { scratchFolder } from '../../test-support/recovery.ts';
import { type Change, fold } from './sql.ts';

export interface ScriptOptions extends EnvironmentOptions {
  readonly settings?: Partial<SqlSettings>;
  /** By the names of their tables, in place of what the options say. */
  readonly connectors?: Readonly<Record<string, Connector>>;
}

export async function compileScript(script: string, { settings: given, connectors = {} }: ScriptOptions = {}) {
  const statements = parseScript(script) as any[];
  const tables = new Map<string, TableDefinition>();
  for (const statement of statements.filter(({ kind }) => kind === 'create-table')) {
    const table = defineTable(statement, script);
    tables.set(table.name, table);
  }
  for (const [, path] of script.matchAll(/FROM '(\/[^']*)'/g)) tables.set(path, await inferTable(path));

  const changes: Change[] = [];
  /** The rows of the query, as JSON with every digit. */
  const lines: string[] = [];
  const results: Connector = {
    asSink: () => ({ takes: 'changes' }),
    write(rows, { table }) {
      const toJson = rowToJson(
        rows.fields.map((field, i) => ({ ...field, name: `c${i}` })),
        { plainDecimals: true },
      );
      const named = rowToJson(rows.fields, { plainDecimals: true });
      const sink = mapSink(
        collectInto(changes),
        () =>
          (row): Change => (lines.push(named(row)), [OP_NAMES[row.op], ...Object.values(JSON.parse(toJson(row)))]),
      );
      writeRows(rows, sink, table);
    },
  };
  const real = await loadConnectors(tables.values());
  const connectorOf = (table: TableDefinition) =>
    table.name === '(results)' ? results : (connectors[table.name] ?? real(table));
  const context = {
    library: { scalars: SCALARS, aggregates: AGGREGATES, tableFunctions: TABLE_FUNCTIONS, connectorOf },
    settings: { timeZone: 'UTC', stateTtl: 0, idleTimeout: 0, ...given },
    catalog: {
      find: ({ parts: [name] }: any) => ({ kind: 'table' as const, table: tables.get(name)! }),
      tableOfFile: (path: any) => tables.get(path.path ?? path)!,
    },
  };
  let columns: string[] = [];
  const sinks = statements.flatMap((statement) => {
    if (statement.kind === 'create-table') return [];
    if (statement.kind === 'insert') return validateInsert(statement, context);
    const relation = validateQuery(statement.query, context);
    columns = relation.fields.map(({ name, type }) => `${name} ${describeType(type)}`);
    const stored = relation.fields.map(({ name, type }) => ({ kind: 'physical' as const, name, type }));
    return sinkOf(relation, { name: '(results)', columns: stored, partitionedBy: [], options: {} }, context);
  });
  const optimised = optimise(sinks, context);
  const build = (env: Environment) => generate(optimised, env, context);
  return { build, changes, lines, columns, plan: explain(optimised, context.settings) };
}

/** `rows` are the folded changes of the query, sorted. */
export async function runScript(script: string, { settings, connectors, ...environment }: ScriptOptions = {}) {
  const compiled = await compileScript(script, { settings, connectors });
  const { dropped } = await run(compiled.build, environment);
  return { ...compiled, dropped, rows: fold(compiled.changes) };
}

export function withOptions(options: Record<string, string | number | boolean>): string {
  const pairs = Object.entries(options).map(([key, value]) => `'${key}' = '${String(value).replaceAll("'", "''")}'`);
  return `WITH (${pairs.join(', ')})`;
}

/** A new folder with these files. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = scratchFolder();
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** What each folder's files hold together, with `_SUCCESS` for that file. */
export function written(folder: string): Record<string, string> {
  const contents: Record<string, string> = {};
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  for (const { name, parentPath } of files.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const place = relative(folder, parentPath);
    if (!name.startsWith('.'))
      contents[place] =
        (contents[place] ?? '') + (name === '_SUCCESS' ? `${name}\n` : readFileSync(join(parentPath, name), 'utf8'));
  }
  return contents;
}

export function fileTable(
  name: string,
  columns: string,
  path: string,
  format: string,
  options = {},
  more = '',
): string {
  return `CREATE TABLE ${name} (${columns}) ${more} ${withOptions({ connector: 'filesystem', path, format, ...options })};`;
}

/** The result of a query over the table `t`, whose one file has this text. */
export function readFile(
  text: string | Uint8Array,
  columns: string,
  format: string,
  options = {},
  query = 'SELECT * FROM t',
) {
  return runScript(fileTable('t', columns, join(folderWith({ input: text }), 'input'), format, options) + query);
}
