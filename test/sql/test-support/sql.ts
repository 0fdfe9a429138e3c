// Runs a query over tables that a test gives as arrays, through the real stages and the real runtime.

import { defineTable } from '../../../packages/sql/src/catalog/define-table.ts';
import { AGGREGATES, SCALARS, TABLE_FUNCTIONS } from '../../../packages/sql/src/functions/built-in.ts';
import { generateContext } from '../../../packages/sql/src/generate/generate.ts';
import { chained } from '../../../packages/sql/src/generate/rows.ts';
import type { Library } from '../../../packages/sql/src/library.ts';
import { optimise } from '../../../packages/sql/src/optimise/optimise.ts';
import type { Identifier } from '../../../packages/sql/src/parse/expression-nodes.ts';
import { parseScript } from '../../../packages/sql/src/parse/parse.ts';
import { explain } from '../../../packages/sql/src/plan/explain.ts';
import { propertiesOf } from '../../../packages/sql/src/plan/properties.ts';
import type { SqlSettings } from '../../../packages/sql/src/settings.ts';
import { locate, SqlError } from '../../../packages/sql/src/sql-error.ts';
import type { Connector } from '../../../packages/sql/src/tables/connector.ts';
import { storedColumns, type TableDefinition } from '../../../packages/sql/src/tables/definition.ts';
import { describeType, type SqlType } from '../../../packages/sql/src/types/sql-type.ts';
import { sinkOf, validateQuery } from '../../../packages/sql/src/validate/index.ts';
import type { CatalogEntry } from '../../../packages/sql/src/validate/scope.ts';
import { fromExternal } from '../../../packages/sql/src/values/from-external.ts';
import { rowToJson } from '../../../packages/sql/src/values/json.ts';
import { OP_NAMES, type Row } from '../../../packages/sql/src/values/row.ts';
import type { Value } from '../../../packages/sql/src/values/value.ts';
import type { DataStream, Environment, EnvironmentOptions } from '../../../src/index.ts';
import { run, sorted, splitSource } from '../../test-support/jobs.ts';
import { type Interruption, runInterrupted } from '../../test-support/recovery.ts';

export type Change = readonly [op: (typeof OP_NAMES)[number], ...values: unknown[]];

export interface TestTable {
  /** What stands in the brackets of CREATE TABLE. */
  readonly columns: string;
  /** The values of the physical columns, as users give them: a timestamp may be a Date or text. */
  readonly rows?: readonly (readonly unknown[])[];
  /** In place of `rows`, a complete changelog. */
  readonly changes?: readonly Change[];
  /** Whether the planner is told that it never ends. It ends all the same. */
  readonly isUnbounded?: boolean;
  /** In place of the one that reads `rows`. */
  readonly connector?: Connector;
}

export interface QueryOptions extends EnvironmentOptions {
  readonly tables?: Readonly<Record<string, TestTable>>;
  /** The text of each view's query. */
  readonly views?: Readonly<Record<string, string>>;
  readonly settings?: Partial<SqlSettings>;
  /** Functions beside the built-in ones. */
  readonly functions?: { readonly [Kind in 'scalars' | 'aggregates' | 'tableFunctions']?: Record<string, unknown> };
  /** How the values of the result are given, in place of as JSON has them. */
  readonly show?: (value: Value, type: SqlType) => unknown;
  /** The table that each row of input comes from, in order; after that the tables take turns. */
  readonly order?: readonly string[];
  /** Deals the rows to so many splits, which are read in parallel. Only for tables without `changes`. */
  readonly splits?: number;
  /** With it, rows come one at a time, and after each the job may be checkpointed, crashed or rescaled. */
  readonly interruptionAfter?: (index: number) => Interruption;
}

type Input = { readonly table: string; readonly change: Change };

/** Throws what a user would see. `plan` is as EXPLAIN gives it. */
export function compile(sql: string, { tables = {}, views = {}, functions = {}, ...options }: QueryOptions = {}) {
  const inputs: { stream?: DataStream<Input> } = {};
  const settings = { timeZone: 'UTC', stateTtl: 0, idleTimeout: 0, ...options.settings };
  const results: Connector = { asSink: () => ({ takes: 'changes' }), write: () => {} };
  const library = {
    scalars: new Map([...SCALARS, ...Object.entries(functions.scalars ?? {})]),
    aggregates: new Map([...AGGREGATES, ...Object.entries(functions.aggregates ?? {})]),
    tableFunctions: new Map([...TABLE_FUNCTIONS, ...Object.entries(functions.tableFunctions ?? {})]),
    connectorOf: ({ name }) => (name in tables ? (tables[name].connector ?? inMemory(tables[name], inputs)) : results),
  } as Library;
  const catalog = {
    find({ parts: [name], at }: Identifier): CatalogEntry {
      if (name in views) return { kind: 'view', query: views[name] };
      if (!(name in tables)) throw new SqlError(`There is no table ${name}.`, at);
      const script = `CREATE TABLE \`${name}\` (${tables[name].columns}) WITH ('connector' = 'test')`;
      return { kind: 'table', table: defineTable(parseScript(script)[0] as never, script) };
    },
    tableOfFile: () => undefined as never,
  };
  const context = { library, settings, catalog };
  try {
    const relation = validateQuery((parseScript(sql)[0] as never as { query: never }).query, context);
    const columns = relation.fields.map(({ name, type }) => ({ kind: 'physical' as const, name, type }));
    const target: TableDefinition = { name: '(results)', columns, partitionedBy: [], options: {} };
    const [sink] = optimise([sinkOf(relation, target, context)], context);
    const [root] = sink.inputs;
    return {
      root,
      plan: explain([root], settings),
      columns: columns.map(({ name, type }) => `${name} ${describeType(type)}`),
      ...propertiesOf(root),
      /** Each change is its op, then the values as JSON has them. */
      build(stream: DataStream<Input>, env: Environment): DataStream<Change> {
        inputs.stream = stream;
        const rows = generateContext(env, context).rowsOf(root);
        const toJson = rowToJson(rows.fields.map((field, i) => ({ ...field, name: `c${i}` })));
        const { show } = options;
        const valuesOf = (row: Row) =>
          show ? rows.fields.map(({ type }, i) => show(row[`c${i}`], type)) : Object.values(JSON.parse(toJson(row)));
        const fn = (row: unknown) => [OP_NAMES[(row as Row).op], ...valuesOf(row as Row)];
        const changes = chained<Change>(rows.stream, {
          name: 'changes',
          work: { kind: 'map', fn },
          timestamps: 'keeps',
        });
        return settings.isBatch ? changes : changes.keyBy((change) => JSON.stringify(change.slice(1)));
      },
    };
  } catch (error) {
    throw locate(error, sql);
  }
}

/** `rows` are the folded changes, sorted. At parallelism 1, `changes` are in the order in which they were made. */
export async function query(sql: string, options: QueryOptions = {}) {
  const {
    tables = {},
    views,
    settings,
    functions,
    show,
    order,
    splits = 1,
    interruptionAfter,
    ...environment
  } = options;
  const compiled = compile(sql, { tables, views, settings, functions, show });
  const inputs = interleave(tables, order);
  const dealt = Array.from({ length: splits }, (_, split) => inputs.filter((_, i) => i % splits === split));
  const { output: changes, dropped } = interruptionAfter
    ? await runInterrupted(inputs, compiled.build, interruptionAfter, environment)
    : await run(
        (env) => compiled.build(env.fromSource({ ...splitSource(dealt), parallel: splits > 1 }), env),
        environment,
      );
  if (!compiled.isUpdating && changes.some(([op]) => op !== '+I'))
    throw new Error('A plan that only inserts gave another change');
  return { ...compiled, changes, rows: fold(changes), dropped };
}

/** Throws if a row is taken back that is not there. */
export function fold(changes: readonly Change[]): unknown[][] {
  const counts = new Map<string, number>();
  for (const [op, ...values] of changes) {
    const row = JSON.stringify(values);
    counts.set(row, (counts.get(row) ?? 0) + (op.startsWith('+') ? 1 : -1));
    if (counts.get(row)! < 0) throw new Error(`${op} takes back a row that is not there: ${row}`);
  }
  return sorted([...counts].flatMap(([row, count]) => Array.from({ length: count }, () => JSON.parse(row))));
}

function interleave(tables: NonNullable<QueryOptions['tables']>, order: readonly string[] = []): Input[] {
  const waiting = new Map(
    Object.entries(tables).map(([name, { rows = [], changes }]) => [
      name,
      [...(changes ?? rows.map((row) => ['+I', ...row] as const))],
    ]),
  );
  const inputs: Input[] = [];
  const take = (table: string) =>
    inputs.push(
      ...waiting
        .get(table)!
        .splice(0, 1)
        .map((change) => ({ table, change })),
    );
  order.forEach(take);
  while ([...waiting.values()].some((changes) => changes.length > 0)) [...waiting.keys()].forEach(take);
  return inputs;
}

export function inMemory({ changes, isUnbounded }: TestTable, inputs: { stream?: DataStream<Input> }): Connector {
  return {
    asSource: () => ({ isBounded: !isUnbounded, isUpdating: changes !== undefined }),
    read({ table, fields }) {
      const names = storedColumns(table).map(({ name }) => name);
      const readers = fields.map(({ name, type }) => [names.indexOf(name) + 1, fromExternal(type, name)] as const);
      const rowOf = (change: Change) => ({
        op: OP_NAMES.indexOf(change[0]),
        ...Object.fromEntries(readers.map(([position, read], i) => [`c${i}`, read(change[position])])),
      });
      const fn = (input: unknown) => ((input as Input).table === table.name ? [rowOf((input as Input).change)] : []);
      return chained(inputs.stream!, { name: table.name, work: { kind: 'flatMap', fn }, timestamps: 'none' });
    },
  };
}
