import { Catalog } from '../catalog/catalog.ts';
import { textOf } from '../catalog/define-table.ts';
import { Namespace } from '../catalog/namespace.ts';
import { parseScript } from '../parse/parse.ts';
import type { CreateTable, Explain, Statement } from '../parse/statement-nodes.ts';
import { explain } from '../plan/explain.ts';
import type { Sink } from '../plan/relation.ts';
import { locate, SqlError } from '../sql-error.ts';
import { shownOptions } from '../tables/options.ts';
import { validateInsert, validateQuery } from '../validate/index.ts';
import type { Validation } from '../validate/scope.ts';
import { alter, drop, use } from './change.ts';
import { Compiler, type CompilerOptions, type ResultsWanted, resultsOf } from './compiler.ts';
import type { StatementContext } from './context.ts';
import { createFunction } from './create-function.ts';
import { planTable } from './create-table.ts';
import { add, createNamespace, createView } from './create.ts';
import { DONE, type Outcome, rowsOf, textResult } from './outcome.ts';
import { withSecretsMasked, withSuspectsMasked } from './secrets.ts';
import { Settings } from './settings.ts';
import { describe, show, showCreate } from './show.ts';

export interface SessionOptions
  extends Pick<StatementContext, 'signatureOf'>, Pick<CompilerOptions, 'connectorOf' | 'modeOf'> {
  /** By default, a new one. */
  readonly catalog?: Catalog;
  /** By default, the working directory. */
  readonly folder?: string;
}

const NOT_SHOWN =
  "The fault is in what may be a secret, so that is not shown. Write an option as 'key' = 'value', and a ' within it as ''.";

/** Every statement of a script, or the first fault in its syntax, with its line and column. */
export function statementsOf(script: string): Statement[] {
  try {
    return parseScript(script);
  } catch (error) {
    const masked = withSuspectsMasked(script);
    const at = error instanceof SqlError ? error.at : undefined;
    // The message may quote the token at fault.
    const isSecret = at && masked.slice(at.start, at.end) !== script.slice(at.start, at.end);
    throw locate(isSecret ? new SqlError(NOT_SHOWN, at) : error, masked);
  }
}

export class Session {
  readonly namespace: Namespace;
  readonly settings = new Settings();
  private readonly options: SessionOptions;

  constructor(options: SessionOptions) {
    this.options = options;
    this.namespace = new Namespace(options.catalog ?? new Catalog());
  }

  /** `statement` is one of `statementsOf(script)`. One that fails changes nothing, and its `SqlError` has a place. */
  async execute(statement: Statement, script: string, wanted?: ResultsWanted): Promise<Outcome> {
    const { namespace, settings, options } = this;
    const { signatureOf, connectorOf, modeOf, folder = process.cwd() } = options;
    try {
      const compiler = new Compiler({ namespace, settings, connectorOf, modeOf, wanted });
      return (await this.carryOut(statement, { script, namespace, compiler, folder, signatureOf })) ?? DONE;
    } catch (error) {
      const placed = error instanceof SqlError && !error.at ? new SqlError(error.reason, statement.at) : error;
      throw locate(placed, withSecretsMasked(script));
    }
  }

  private async carryOut(statement: Statement, context: StatementContext): Promise<Outcome | void> {
    const { compiler, script } = context;
    switch (statement.kind) {
      case 'query':
      case 'insert':
      case 'statement-set':
        return {
          kind: 'job',
          job: await compiler.job(textOf(statement, script), (validation) => sinksOf(statement, context, validation)),
        };
      case 'explain': {
        const { sinks, settings } = await compiler.optimised((validation) =>
          sinksOf(statement.statement, context, validation),
        );
        return textResult(explain(statement.statement.kind === 'query' ? sinks[0].inputs : sinks, settings));
      }
      case 'create-table':
        return createTable(statement, context);
      case 'create-view':
        return createView(statement, context);
      case 'create-function':
        return createFunction(statement, context);
      case 'create-catalog':
      case 'create-database':
        return createNamespace(statement, context);
      case 'drop':
        return drop(statement, context);
      case 'alter':
        return alter(statement, context);
      case 'use':
        return use(statement, context);
      case 'set':
        if (statement.option) return this.settings.set(statement.option.key, statement.option.value);
        return rowsOf(['key', 'value'], Object.entries(shownOptions(Object.fromEntries(this.settings.entries()))));
      case 'reset':
        return this.settings.reset(statement.key);
      case 'show':
        return show(statement, context);
      case 'show-create':
        return showCreate(statement, context);
      case 'describe':
        return describe(statement, context);
      case 'stop-job':
        return statement;
    }
  }
}

function sinksOf(statement: Explain['statement'], context: StatementContext, validation: Validation): Sink[] {
  if (statement.kind === 'query') return [resultsOf(validateQuery(statement.query, validation), validation)];
  if (statement.kind === 'create-table') return planTable(statement, context, validation).sinks;
  return (statement.kind === 'insert' ? [statement] : statement.inserts).map((insert) =>
    validateInsert(insert, validation),
  );
}

async function createTable(statement: CreateTable, context: StatementContext): Promise<Outcome> {
  const { namespace, compiler, script } = context;
  const path = namespace.newPath('table', statement.name);
  if (statement.replace === 'existing') namespace.require('table', statement.name);
  const { table, sinks } = await compiler.run((validation) => planTable(statement, context, validation));
  const job = statement.query && (await compiler.job(textOf(statement, script), () => sinks));
  const isNew = add(
    namespace,
    { kind: 'table', path, table },
    { ...statement, replaces: statement.replace !== undefined },
  );
  return job && isNew ? { kind: 'job', job } : DONE;
}
