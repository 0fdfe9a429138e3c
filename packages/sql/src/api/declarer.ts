import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { DataStream, Environment } from '@millrace/api';
import { UsageError } from '@millrace/core';
import type { FunctionReference } from '../catalog/catalog.ts';
import type { UserFunction } from '../functions/user.ts';
import { isSingle } from '../generate/rows.ts';
import { declareJob, exported, RESULTS } from '../job/declare.ts';
import type { SqlJob } from '../job/job.ts';
import type { ResultsWanted } from '../session/compiler.ts';
import type { Outcome } from '../session/outcome.ts';
import { Session, statementsOf } from '../session/session.ts';
import type { Connector } from '../tables/connector.ts';
import type { TableDefinition } from '../tables/definition.ts';
import { streamSink } from './streams.ts';
import type { TableRunner } from './table.ts';

/** The option of a table that says which of the job's streams it reads. */
export const STREAM_ID = 'millrace.stream';

/** Turns queries into steps of an environment, with the streams and functions that the job's own code gave. */
export class JobDeclarer implements TableRunner {
  readonly streams: Connector[] = [];
  /** By their names in upper case. */
  readonly functions = new Map<string, UserFunction>();
  readonly session = new Session({
    signatureOf: async (reference) => (await this.load(reference)).signature,
    connectorOf: (table) => this.streamBehind(table),
    modeOf: (set) => this.env.modeFor(set),
  });
  private readonly env: Environment;
  private readonly modules = new Map<string, object>();

  constructor(env: Environment) {
    this.env = env;
  }

  declare(compile: () => Promise<Outcome>, results?: Connector): Promise<SqlJob> {
    return declareJob(this.env, async () => ((await compile()) as Outcome & { kind: 'job' }).job, {
      functionOf: ({ name, reference }) => (reference ? exported(this.modules, reference) : this.functions.get(name)!),
      connectorOf: (table) => (table.name === RESULTS ? results : this.streamBehind(table)),
    });
  }

  async streamOf(query: string, wanted: ResultsWanted): Promise<DataStream<unknown>> {
    let stream!: DataStream<unknown>;
    await this.declare(
      () => this.execute(query, wanted),
      streamSink(wanted, (results) => (stream = results)),
    );
    // The next step would otherwise have them dealt to its subtasks, out of their order.
    return wanted !== 'rows' && isSingle(stream) ? stream.global() : stream;
  }

  async rowsOf(query: string): Promise<Record<string, unknown>[]> {
    const rows: unknown[] = [];
    for await (const row of (await this.streamOf(query, 'final')).executeAndCollect('query')) rows.push(row);
    return rows as Record<string, unknown>[];
  }

  async insert(target: string, query: string): Promise<void> {
    await this.declare(() => this.execute(`INSERT INTO ${target} (${query})`));
  }

  async explain(query: string): Promise<string> {
    return String(((await this.execute(`EXPLAIN ${query}`)) as Outcome & { kind: 'rows' }).rows[0][0]);
  }

  private execute(script: string, wanted?: ResultsWanted): Promise<Outcome> {
    return this.session.execute(statementsOf(script)[0], script, wanted);
  }

  private streamBehind({ options }: TableDefinition): Connector | undefined {
    return this.streams[Number(options[STREAM_ID])];
  }

  private async load(reference: FunctionReference): Promise<UserFunction> {
    const { module } = reference;
    if (/\.[cm]?ts$/.test(module)) throw new UsageError('Within a job, import it and call createFunction');
    this.modules.set(module, (await import(isAbsolute(module) ? pathToFileURL(module).href : module)) as object);
    return exported(this.modules, reference);
  }
}
