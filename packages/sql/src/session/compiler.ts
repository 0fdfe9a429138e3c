// Takes one statement through the stages. They are synchronous, so when one needs a connector that is not loaded or a
// file that has not been looked at, it is interrupted and tried again once that is done.

import { UsageError } from '@millrace/core';
import type { Path } from '../catalog/catalog.ts';
import type { Namespace } from '../catalog/namespace.ts';
import { functionsWith } from '../functions/user.ts';
import { RESULTS } from '../job/declare.ts';
import type { SqlJob } from '../job/job.ts';
import { digestOf, writePlan } from '../job/plan-text.ts';
import { optimise } from '../optimise/optimise.ts';
import { columnOf } from '../plan/expression.ts';
import { propertiesOf } from '../plan/properties.ts';
import { nodesOf, type Relation, type Scan, type Sink } from '../plan/relation.ts';
import { SqlError } from '../sql-error.ts';
import type { Connector } from '../tables/connector.ts';
import { loadConnectors } from '../tables/connectors.ts';
import { storedColumns, type TableDefinition } from '../tables/definition.ts';
import { sinkOf } from '../validate/index.ts';
import type { Names, Validation } from '../validate/scope.ts';
import type { Settings } from './settings.ts';

/** For a query that feeds a stream: its changes or its rows, with their event time, or only its final rows. */
export type ResultsWanted = 'changes' | 'rows' | 'final';

export interface CompilerOptions {
  readonly wanted?: ResultsWanted;
  readonly namespace: Namespace;
  readonly settings: Settings;
  /** For tables that the host provides itself. */
  readonly connectorOf?: (table: TableDefinition) => Connector | undefined;
}

const TAKES_CHANGES: Connector = { asSink: () => ({ takes: 'changes' }) };

class NotLoaded extends Error {}

export class Compiler {
  private readonly options: CompilerOptions;
  private readonly validation: Validation;
  private readonly functions: SqlJob['functions'];
  private readonly loaded = new Map<string, () => unknown>();
  private loading: Promise<unknown> | undefined;
  /** The tables and views that the statement has named. */
  private readonly used = new Set<unknown>();

  constructor(options: CompilerOptions) {
    const { namespace, settings } = options;
    this.options = options;
    this.functions = callableFunctions(namespace);
    const connectorOf = (table: TableDefinition): Connector =>
      (table.name === RESULTS ? TAKES_CHANGES : options.connectorOf?.(table)) ??
      this.awaited(table.options, () => loadConnectors([table]))(table);
    this.validation = {
      library: { ...functionsWith(this.functions), connectorOf },
      settings: settings.ofQueries(),
      catalog: this.namesIn(namespace.current),
    };
  }

  async run<T>(stage: (validation: Validation) => T): Promise<T> {
    for (;;) {
      try {
        return stage(this.validation);
      } catch (error) {
        if (!(error instanceof NotLoaded)) throw error;
        await this.loading;
      }
    }
  }

  optimised(validate: (validation: Validation) => readonly Sink[]): Promise<Sink[]> {
    return this.run((validation) => optimise(this.inMode(validate(validation)), validation));
  }

  /** `text` is the statement's. */
  async job(text: string, validate: (validation: Validation) => readonly Sink[]): Promise<SqlJob> {
    const sinks = await this.optimised(validate);
    const { settings } = this.options;
    const isBounded = sinks.every((sink) => propertiesOf(sink).isBounded);
    const isBatch = isBounded && (settings.get('execution.runtime-mode') ?? 'streaming') !== 'streaming';
    const plan = writePlan({ sinks, settings: { ...this.validation.settings, isBatch } });
    const functions = this.functions.filter(({ name }) => plan.text.includes(`"name":${JSON.stringify(name)}`));
    const [{ table, inputs }] = sinks;
    const isQuery = table.name === RESULTS;
    const signatures = functions.map(({ name, signature }) => [name, signature]);
    const request = digestOf([
      text,
      [...this.used],
      signatures,
      Object.keys(plan.options).sort(),
      this.validation.settings,
      settings.get('execution.runtime-mode'),
      this.options.wanted,
    ]);
    return {
      name:
        settings.get('pipeline.name') ??
        (isQuery ? 'query' : `insert-into_${sinks.map((sink) => sink.table.name).join()}`),
      plan,
      request,
      functions,
      // As in Flink, a query, or an INSERT that ends, runs in full each time that it is given.
      environment: settings.ofEnvironment(isQuery || isBounded ? undefined : request),
      isBounded,
      results: isQuery
        ? {
            columns: storedColumns(table).map(({ name, type }) => ({ name, type })),
            isUpdating: propertiesOf(inputs[0]).isUpdating,
          }
        : undefined,
    };
  }

  private inMode(sinks: readonly Sink[]): readonly Sink[] {
    const { settings, wanted } = this.options;
    const mode = wanted === 'final' ? 'batch' : settings.get('execution.runtime-mode');
    const endless = sinks.flatMap(nodesOf).find((node): node is Scan => node.kind === 'scan' && !node.isBounded);
    if (mode === 'batch' && endless) {
      const why = wanted === 'final' ? 'the query has no final rows' : "it cannot be read in 'batch' mode";
      throw new SqlError(`${endless.table.name} never ends, so ${why}.`);
    }
    const isBatch = mode === 'batch' || (mode === 'automatic' && !endless);
    return sinks.map((given) => {
      const sink = wanted === 'changes' || wanted === 'rows' ? { ...given, usesTime: true } : given;
      const [input] = sink.inputs;
      if (!(isBatch || wanted === 'rows') || !this.isUpdating(input)) return sink;
      if (!isBatch) throw new SqlError('The rows of this table change. Use toChangelogStream().');
      return { ...sink, inputs: [finalRowsOf(input)] };
    });
  }

  /** Only the optimiser knows: it may find a way that takes nothing back. */
  private isUpdating(relation: Relation): boolean {
    const [{ inputs }] = optimise([resultsOf(relation, this.validation)], this.validation);
    return propertiesOf(inputs[0]).isUpdating;
  }

  private namesIn(scope: Path): Names {
    return {
      currentDatabase: this.options.namespace.current[1],
      find: (name) => {
        const object = this.options.namespace.require('table', name, scope);
        this.used.add(object);
        return object.kind === 'table' ? object : { ...object, catalog: this.namesIn(object.scope) };
      },
      tableOfFile: (path) => {
        const table = this.awaited(path, async () => (await import('../tables/infer.ts')).inferTable(path));
        this.used.add(table);
        return table;
      },
    };
  }

  private awaited<T>(what: unknown, load: () => Promise<T>): T {
    const key = JSON.stringify(what);
    const outcome = this.loaded.get(key);
    if (outcome) return outcome() as T;
    // A failure is thrown within the stage, which gives it its place.
    const rethrowing = (error: unknown) => (): never => {
      throw error instanceof UsageError && !(error instanceof SqlError) ? new SqlError(error.message) : error;
    };
    this.loading = load()
      .then((value) => () => value, rethrowing)
      .then((next) => this.loaded.set(key, next));
    throw new NotLoaded();
  }
}

export function resultsOf(relation: Relation, validation: Validation): Sink {
  const columns = relation.fields.map(({ name, type }) => ({ kind: 'physical' as const, name, type }));
  return sinkOf(relation, { name: RESULTS, columns, partitionedBy: [], options: {} }, validation);
}

/** Equal rows are a partition, all of which is emitted once the input has ended. */
function finalRowsOf(input: Relation): Relation {
  const { fields } = input;
  const all = { by: 'ROW_NUMBER', first: 1, last: Number.MAX_SAFE_INTEGER, prefersLater: false } as const;
  return {
    kind: 'rank',
    inputs: [input],
    fields,
    partitionBy: fields.map(columnOf),
    orderBy: [],
    calls: [],
    ...all,
    waitsFor: 'end',
  };
}

/** Each of the user's functions, under each name by which it can be called from the current database. */
function callableFunctions(namespace: Namespace): SqlJob['functions'] {
  return namespace.all('function').flatMap((object) => {
    const { path, signature, reference } = object;
    const names = path.map((_, skipped) => path.slice(skipped));
    return names
      .filter((parts) => namespace.find('function', { parts }) === object)
      .map((parts) => ({ name: parts.join('.').toUpperCase(), signature, reference }));
  });
}
