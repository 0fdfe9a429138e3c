import type { DataStream, Environment } from '@millrace/api';
import type { FunctionReference } from '../catalog/catalog.ts';
import { functionsWith, requireUserFunction, type UserFunction } from '../functions/user.ts';
import { generate } from '../generate/generate.ts';
import { chained, isSingle } from '../generate/rows.ts';
import type { SqlSettings } from '../settings.ts';
import type { Connector } from '../tables/connector.ts';
import { loadConnectors } from '../tables/connectors.ts';
import type { TableDefinition } from '../tables/definition.ts';
import type { RowField } from '../types/sql-type.ts';
import { rowToJson } from '../values/json.ts';
import { OP_NAMES, type Row } from '../values/row.ts';
import { textOf } from '../values/text.ts';
import type { ResultFormat, SqlJob } from './job.ts';
import { markedWriter } from './marked-changes.ts';
import { readPlan } from './plan-text.ts';

/** The name of the table that a query writes to. */
export const RESULTS = '(results)';

export type Modules = ReadonlyMap<string, object>;

export interface Bindings {
  readonly functionOf: (fn: SqlJob['functions'][number]) => UserFunction;
  /** For the tables that have no connector of their own. */
  readonly connectorOf: (table: TableDefinition) => Connector | undefined;
}

export function exported(modules: Modules, { module, name }: FunctionReference): UserFunction {
  return requireUserFunction((modules.get(module) as Record<string, unknown>)[name], `The export ${name} of ${module}`);
}

/** Adds the steps of a job to `env`. Only the coordinator calls `compile`, and a checkpoint's plan may overrule it. */
export async function declareJob(
  env: Environment,
  compile: () => SqlJob | Promise<SqlJob>,
  bindings: Bindings,
): Promise<SqlJob> {
  const { job, kept } = await env.keep(async () => {
    const { plan, ...rest } = await compile();
    return { key: rest.request, kept: plan.text, job: { ...rest, plan: { ...plan, text: '' } } };
  });
  const { sinks, settings, tables } = readPlan({ ...job.plan, text: kept });
  const loaded = await loadConnectors(tables);
  const library = {
    ...functionsWith(job.functions.map((fn) => ({ ...fn, code: bindings.functionOf(fn).code }))),
    connectorOf: (table: TableDefinition) => bindings.connectorOf(table) ?? loaded(table),
  };
  generate(sinks, env, { library, settings });
  return job;
}

/** Gives each change to `use`, as what `convert` makes of it, in the subtask that it is in. */
export function resultsConnector<T>(
  convert: (columns: readonly RowField[], settings: SqlSettings) => (row: Row) => T,
  use: (results: DataStream<T>) => void,
): Connector {
  return {
    asSink: () => ({ takes: 'changes' }),
    write(rows, { table }, { settings }) {
      const fn = convert(
        rows.fields.map(({ type }, i) => ({ name: table.columns[i].name, type })),
        settings,
      );
      use(
        chained<T>(rows.stream, {
          name: 'Results',
          work: { kind: 'map', fn: fn as (row: unknown) => T },
          timestamps: 'keeps',
        }),
      );
    },
  };
}

export function printingConnector(format: ResultFormat): Connector {
  const writer =
    typeof format === 'object'
      ? markedWriter.bind(null, format.marker)
      : { jsonl: jsonLineWriter, cells: cellsWriter }[format];
  return resultsConnector(writer, (lines) => {
    const printing = lines.print();
    if (isSingle(lines)) printing.setParallelism(1);
  });
}

function jsonLineWriter(columns: readonly RowField[]): (row: Row) => string {
  const toJson = rowToJson(columns, { plainDecimals: true });
  const starts = OP_NAMES.map((op) => `{"op":"${op}","row":`);
  return (row) => `${starts[row.op]}${toJson(row)}}`;
}

function cellsWriter(columns: readonly RowField[], { timeZone }: SqlSettings): (row: Row) => string {
  const writers = columns.map(({ type }) => textOf(type, timeZone));
  return (row) =>
    JSON.stringify([
      OP_NAMES[row.op],
      ...writers.map((write, i) => (row[`c${i}`] === null ? null : write(row[`c${i}`]))),
    ]);
}
