import { type DataStream, type Environment, isStream } from '@millrace/api';
import { requireOptions, UsageError } from '@millrace/core';
import { checkedTable, textOf } from '../catalog/define-table.ts';
import { requireUserFunction, type UserFunction } from '../functions/user.ts';
import type { Statement } from '../parse/statement-nodes.ts';
import { requireFreeName, typedSignature, typeNamed } from '../session/create-function.ts';
import { add } from '../session/create.ts';
import { quoteText } from '../session/ddl-text.ts';
import type { Outcome } from '../session/outcome.ts';
import { Session, statementsOf } from '../session/session.ts';
import { quoteName } from '../types/sql-type.ts';
import { JobDeclarer, STREAM_ID } from './declarer.ts';
import { identifier, type Sql, typeText } from './sql.ts';
import { streamSource } from './streams.ts';
import { Table } from './table.ts';
import type { Change, Columns, RowOf } from './types.ts';

export interface StreamTableOptions<Given extends Columns, Time extends string> {
  /** The members of each record that become columns. */
  readonly columns: Given;
  /** Adds a column of this name with each record's timestamp, and keeps the stream's watermarks. */
  readonly eventTime?: Time;
  /** With one, a changelog may leave out `-U`, and a `-D` needs only its key. */
  readonly primaryKey?: readonly NoInfer<keyof Given & string>[];
}

export interface TableOptions<Given extends Columns> {
  readonly columns: Given;
  /** The column of event time, and the watermark as SQL. */
  readonly watermark?: readonly [column: keyof Given & string, expression: Sql];
  readonly primaryKey?: readonly (keyof Given & string)[];
  /** As after WITH. */
  readonly options: Readonly<Record<string, string>>;
}

type Timed<Given extends Columns, Time extends string> = RowOf<Given> & Record<Time, Date>;

const scriptOf = (given: string | Sql): string => (typeof given === 'string' ? given : given.text);

/** SQL and tables within a job. All that it declares is part of `env`'s job, and lasts as long as the script. */
export class TableEnvironment {
  private readonly env: Environment;
  private readonly session: Session;
  private readonly runner: JobDeclarer;

  constructor(env: Environment) {
    if (typeof env?.keep !== 'function')
      throw new UsageError('createTableEnvironment takes the result of createEnvironment()');
    this.env = env;
    this.runner = new JobDeclarer(env);
    this.session = this.runner.session;
  }

  /** Carries out each statement, and gives the rows of the last. A query or an INSERT executes the job. */
  async executeSql(statements: string | Sql): Promise<Record<string, unknown>[]> {
    const script = scriptOf(statements);
    let rows: Record<string, unknown>[] = [];
    for (const statement of statementsOf(script)) rows = await this.carryOut(statement, script);
    return rows;
  }

  /** `Row` is taken on trust. */
  sqlQuery<Row = Record<string, unknown>>(query: string | Sql): Table<Row> {
    const script = scriptOf(query);
    const [statement, ...more] = statementsOf(script);
    if (statement?.kind !== 'query' || more.length > 0)
      throw new UsageError('sqlQuery takes one query. For other statements, use executeSql');
    return new Table(this.runner, textOf(statement, script));
  }

  /** A table or view by its name, or by its catalog, database and name. */
  from<Row = Record<string, unknown>>(...name: string[]): Table<Row> {
    return new Table(this.runner, identifier(...name).text, 'name');
  }

  /** CREATE TEMPORARY TABLE, with the type of its rows inferred. */
  async createTable<const Given extends Columns>(
    name: string,
    definition: TableOptions<Given>,
  ): Promise<Table<RowOf<Given>>> {
    requireOptions(definition, ['columns', 'watermark', 'primaryKey', 'options'], 'createTable');
    const { columns, watermark, primaryKey, options } = definition;
    const elements = Object.entries(columns).map(([column, type]) => `${quoteName(column)} ${typeText(type)}`);
    if (watermark) elements.push(`WATERMARK FOR ${quoteName(watermark[0])} AS ${watermark[1].embedded}`);
    if (primaryKey) elements.push(`PRIMARY KEY (${primaryKey.map(quoteName).join(', ')}) NOT ENFORCED`);
    const pairs = Object.entries(options).map((pair) => pair.map(quoteText).join(' = '));
    await this.executeSql(
      `CREATE TEMPORARY TABLE ${quoteName(name)} (${elements.join(', ')}) WITH (${pairs.join(', ')})`,
    );
    return this.from(name);
  }

  async createTemporaryView(name: string, table: Table<unknown>): Promise<void> {
    await this.executeSql(`CREATE TEMPORARY VIEW ${quoteName(name)} AS SELECT * FROM ${table.embedded}`);
  }

  createFunction(name: string, definition: UserFunction): void {
    const fn = requireUserFunction(definition, `The function ${name}`);
    const named = { parts: [name] };
    requireFreeName(named);
    add(
      this.session.namespace,
      { kind: 'function', path: [name], signature: typedSignature(fn.signature) },
      { name: named, temporary: true },
    );
    this.runner.functions.set(name.toUpperCase(), fn);
  }

  fromDataStream<const Given extends Columns, Time extends string = never>(
    stream: DataStream<object>,
    options: StreamTableOptions<Given, Time>,
  ): Table<Timed<Given, Time>> {
    return this.tableOf(stream, options, false);
  }

  fromChangelogStream<const Given extends Columns, Time extends string = never>(
    stream: DataStream<Change<object>>,
    options: StreamTableOptions<Given, Time>,
  ): Table<Timed<Given, Time>> {
    return this.tableOf(stream, options, true);
  }

  private tableOf<Row, Given extends Columns>(
    stream: DataStream<unknown>,
    options: StreamTableOptions<Given, string>,
    isUpdating: boolean,
  ): Table<Row> {
    const who = isUpdating ? 'fromChangelogStream' : 'fromDataStream';
    requireOptions(options, ['columns', 'eventTime', 'primaryKey'], who);
    const { eventTime, primaryKey } = options;
    if (!isStream(stream) || !options.columns) throw new UsageError(`${who} takes a stream and { columns }`);
    if (eventTime !== undefined && !stream.upstream.hasTimestamps)
      throw new UsageError('eventTime needs a stream that has timestamps. Call assignTimestamps first');
    const types = [
      ...Object.entries(options.columns),
      ...(eventTime === undefined ? [] : [[eventTime, 'TIMESTAMP_LTZ(3) NOT NULL']]),
    ];
    const name = `$stream${this.runner.streams.length + 1}`;
    const table = checkedTable({
      ...{ name, primaryKey, partitionedBy: [], options: { [STREAM_ID]: String(this.runner.streams.length) } },
      columns: types.map(([column, type]) => ({ kind: 'physical', name: column, type: typeNamed(type) })),
      watermark: eventTime === undefined ? undefined : { column: eventTime, expression: 'SOURCE_WATERMARK()' },
    });
    const { namespace } = this.session;
    const path = [...namespace.current, name];
    namespace.temporary.change({ put: [{ kind: 'table', path, table }] });
    this.runner.streams.push(streamSource(stream, isUpdating, eventTime));
    return this.from(...path);
  }

  private async carryOut(statement: Statement, script: string): Promise<Record<string, unknown>[]> {
    if (statement.kind === 'query') return this.runner.rowsOf(textOf(statement, script));
    const execute = (): Promise<Outcome> => this.session.execute(statement, script);
    // What changes the catalog must do so in each thread, and anything else is compiled only once.
    const outcome = statement.kind === 'insert' || statement.kind === 'statement-set' ? undefined : await execute();
    if (!outcome || outcome.kind === 'job') {
      await this.env.execute((await this.runner.declare(async () => outcome ?? execute())).name);
      return [];
    }
    if (
      statement.kind === 'set' &&
      statement.option &&
      JSON.stringify(this.session.settings.ofEnvironment('job')) !== '{}'
    ) {
      this.session.settings.reset(statement.option.key);
      throw new UsageError(`'${statement.option.key}' is about the whole job. Give it to createEnvironment`);
    }
    if (outcome.kind === 'done') return [];
    if (outcome.kind !== 'rows') throw new UsageError('Statements about jobs are for `millrace sql` and the server');
    return outcome.rows.map((cells) => Object.fromEntries(outcome.columns.map(({ name }, i) => [name, cells[i]])));
  }
}

export function createTableEnvironment(env: Environment): TableEnvironment {
  return new TableEnvironment(env);
}
