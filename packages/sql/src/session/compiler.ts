// Takes one statement through the stages. They are synchronous, so when one needs a connector that is not loaded or a
// file that has not been looked at, it is interrupted and tried again once that is done.

import type { RuntimeMode } from '@millrace/api';
import { UsageError } from '@millrace/core';
import type { Path } from '../catalog/catalog.ts';
import type { Namespace } from '../catalog/namespace.ts';
import { functionsWith } from '../functions/user.ts';
import { RESULTS } from '../job/declare.ts';
import type { SqlJob } from '../job/job.ts';
import { type CompiledPlan, digestOf, writePlan } from '../job/plan-text.ts';
import { optimise } from '../optimise/optimise.ts';
import { propertiesOf } from '../plan/properties.ts';
import { finalRowsOf, nodesOf, type Relation, type Scan, type Sink } from '../plan/relation.ts';
import { SqlError } from '../sql-error.ts';
import type { Connector } from '../tables/connector.ts';
import { loadConnectors } from '../tables/connectors.ts';
import { storedColumns, type TableDefinition } from '../tables/definition.ts';
import { sinkOf } from '../validate/index.ts';
import type { Names, Validation } from '../validate/scope.ts';
import { folderNameOf } from './checkpoint-folder.ts';
import type { Settings } from './settings.ts';

/** For a query that feeds a stream: its changes or its rows, with their event time, or only its final rows. */
export type ResultsWanted = 'changes' | 'rows' | 'final';

export interface CompilerOptions {
  readonly wanted?: ResultsWanted;
  readonly namespace: Namespace;
  readonly settings: Settings;
  /** For tables that the host provides itself. */
  readonly connectorOf?: (table: TableDefinition) => Connector | undefined;
  /** For a host whose job has a say in it: the mode, given what SET says. */
  readonly modeOf?: (set: RuntimeMode | undefined) => RuntimeMode | undefined;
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

  optimised(validate: (validation: Validation) => readonly Sink[]): Promise<CompiledPlan> {
    return this.run((validation) => {
      const given = validate(validation);
      const settings = { ...validation.settings, isBatch: this.isBatch(given) };
      const sinks = given.map((sink) => this.asWanted(sink, settings.isBatch));
      return { sinks: optimise(sinks, { ...validation, settings }), settings };
    });
  }

  /** `text` is the statement's. */
  async job(text: string, validate: (validation: Validation) => readonly Sink[]): Promise<SqlJob> {
    const compiled = await this.optimised(validate);
    const { sinks } = compiled;
    const { settings } = this.options;
    const isBounded = sinks.every((sink) => propertiesOf(sink).isBounded);
    const plan = writePlan(compiled);
    const functions = this.functions.filter(({ name }) => plan.text.includes(`"name":${JSON.stringify(name)}`));
    const [{ table, inputs }] = sinks;
    const tables = sinks.map((sink) => sink.table.name);
    const isQuery = table.name === RESULTS;
    const signatures = functions.map(({ name, signature }) => [name, signature]);
    const request = digestOf([
      text,
      [...this.used],
      signatures,
      Object.keys(plan.options).sort(),
      compiled.settings,
      this.options.wanted,
    ]);
    return {
      name: settings.get('pipeline.name') ?? (isQuery ? 'query' : `insert-into_${tables.join()}`),
      plan,
      request,
      functions,
      // As in Flink, a query, or an INSERT that ends, runs in full each time that it is given.
      environment: settings.ofEnvironment(isQuery || isBounded ? undefined : folderNameOf(tables, request)),
      isBounded,
      results: isQuery
        ? {
            columns: storedColumns(table).map(({ name, type }) => ({ name, type })),
            isUpdating: propertiesOf(inputs[0]).isUpdating,
          }
        : undefined,
    };
  }

  private isBatch(sinks: readonly Sink[]): boolean {
    const { settings, wanted, modeOf } = this.options;
    const set = settings.get('execution.runtime-mode');
    const mode = modeOf ? modeOf(set) : set;
    const endless = sinks.flatMap(nodesOf).find((node): node is Scan => node.kind === 'scan' && !node.isBounded);
    if (!endless) return mode === 'batch' || mode === 'automatic';
    if (wanted !== 'final' && mode !== 'batch') return false;
    const why = wanted === 'final' ? 'the query has no final rows' : "it cannot be read in 'batch' mode";
    throw new SqlError(`${endless.table.name} never ends, so ${why}.`);
  }

  private asWanted(given: Sink, isBatch: boolean): Sink {
    const { wanted } = this.options;
    const sink = wanted === 'changes' || wanted === 'rows' ? { ...given, usesTime: true } : given;
    if (isBatch || (wanted !== 'rows' && wanted !== 'final') || !this.isUpdating(sink.inputs[0])) return sink;
    if (wanted === 'rows') throw new SqlError('The rows of this table change. Use toChangelogStream().');
    return { ...sink, inputs: [finalRowsOf(sink.inputs[0])] };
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
