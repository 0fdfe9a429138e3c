import type { DataStream } from '@millrace/api';
import { type Duration, requireCount, UsageError } from '@millrace/core';
import { quoteName } from '../types/sql-type.ts';
import { type Condition, Fragment, identifier, interval, type Sql, textOf, type TypeOf } from './sql.ts';
import type { Change } from './types.ts';

/** What a table needs of its environment. */
export interface TableRunner {
  streamOf(query: string, form: 'rows' | 'changes'): Promise<DataStream<unknown>>;
  rowsOf(query: string): Promise<unknown[]>;
  insert(target: string, query: string): Promise<void>;
  explain(query: string): Promise<string>;
}

export type ColumnsOf<Row> = { readonly [Name in keyof Row]-?: Sql<Row[Name]> };
type NameIn<Row> = keyof Row & string;
type Selected<Items> = { -readonly [Key in keyof Items]: TypeOf<Items[Key]> };
type Nullable<Row> = { [Key in keyof Row]: Row[Key] | null };
type Windowed<Row> = Row & { window_start: Date; window_end: Date; window_time: Date };
type Items = Readonly<Record<string, unknown>>;

/** What is joined or grouped, until `select` says what to take from it. */
export interface Selectable<Rows extends unknown[]> {
  select<Given extends Items>(
    items: (...rows: { [Side in keyof Rows]: ColumnsOf<Rows[Side]> }) => Given,
  ): Table<Selected<Given>>;
}

const columnsOf = <Row>(...table: string[]): ColumnsOf<Row> =>
  new Proxy({}, { get: (_, name) => identifier(...table, String(name)) }) as ColumnsOf<Row>;
const listOf = (names: readonly string[]): string => names.map(quoteName).join(', ');

function selectList(items: Items): string {
  const listed = Object.entries(items).map(([name, value]) => `${textOf(value)} AS ${quoteName(name)}`);
  if (listed.length === 0) throw new UsageError('select takes a function that gives at least one column');
  return listed.join(', ');
}

/** A query. Each method gives a larger one, which is checked and planned, like any SQL, when its rows are asked for. */
export class Table<Row = Record<string, unknown>> extends Fragment {
  private readonly runner: TableRunner;
  private readonly form: 'name' | 'query' | 'ordered';

  constructor(runner: TableRunner, text: string, form: 'name' | 'query' | 'ordered' = 'query') {
    super(text);
    this.runner = runner;
    this.form = form;
  }

  get embedded(): string {
    // Without an offset, the order of a subquery could be left out unnoticed.
    return this.form === 'name' ? this.text : `(${this.text}${this.form === 'ordered' ? ' OFFSET 0' : ''})`;
  }

  private get query(): string {
    return this.form === 'name' ? `SELECT * FROM ${this.text}` : this.text;
  }

  select<Names extends NameIn<Row>>(...names: Names[]): Table<Pick<Row, Names>>;
  select<Given extends Items>(items: (row: ColumnsOf<Row>) => Given): Table<Selected<Given>>;
  select(...given: (string | ((row: ColumnsOf<Row>) => Items))[]): unknown {
    const items = typeof given[0] === 'function' ? selectList(given[0](columnsOf())) : listOf(given as string[]);
    return this.next(`SELECT ${items} FROM ${this.embedded}`);
  }

  addColumns<Given extends Items>(items: (row: ColumnsOf<Row>) => Given): Table<Row & Selected<Given>> {
    return this.next(`SELECT *, ${selectList(items(columnsOf()))} FROM ${this.embedded}`);
  }

  filter(condition: (row: ColumnsOf<Row>) => Condition): Table<Row> {
    return this.next(`SELECT * FROM ${this.embedded} WHERE ${conditionText(condition(columnsOf()))}`);
  }

  distinct(): Table<Row> {
    return this.next(`SELECT DISTINCT * FROM ${this.embedded}`);
  }

  groupBy(...keys: NameIn<Row>[]): Selectable<[Row]> {
    const grouping = keys.length > 0 ? ` GROUP BY ${listOf(keys)}` : '';
    return {
      select: (items) => this.next(`SELECT ${selectList(items(columnsOf()))} FROM ${this.embedded}${grouping}`),
    };
  }

  /** Like the other windows, it adds the window's columns, by which to group. */
  tumble(time: NameIn<Row>, size: Duration): Table<Windowed<Row>> {
    return this.windowed('TUMBLE', time, [size]);
  }

  hop(time: NameIn<Row>, size: Duration, slide: Duration): Table<Windowed<Row>> {
    return this.windowed('HOP', time, [slide, size]);
  }

  cumulate(time: NameIn<Row>, size: Duration, step: Duration): Table<Windowed<Row>> {
    return this.windowed('CUMULATE', time, [step, size]);
  }

  session(time: NameIn<Row>, gap: Duration, keys: readonly NameIn<Row>[] = []): Table<Windowed<Row>> {
    return this.windowed('SESSION', time, [gap], keys);
  }

  join<Other>(
    other: Table<Other>,
    on: (left: ColumnsOf<Row>, right: ColumnsOf<Other>) => Condition,
  ): Selectable<[Row, Other]> {
    return this.joined('INNER', other, on);
  }

  leftJoin<Other>(
    other: Table<Other>,
    on: (left: ColumnsOf<Row>, right: ColumnsOf<Other>) => Condition,
  ): Selectable<[Row, Nullable<Other>]> {
    return this.joined('LEFT', other, on);
  }

  fullJoin<Other>(
    other: Table<Other>,
    on: (left: ColumnsOf<Row>, right: ColumnsOf<Other>) => Condition,
  ): Selectable<[Nullable<Row>, Nullable<Other>]> {
    return this.joined('FULL', other, on);
  }

  /** Like `union`, `intersect` and `except`, it matches columns by position. */
  unionAll(other: Table<Row>): Table<Row> {
    return this.combined('UNION ALL', other);
  }

  union(other: Table<Row>): Table<Row> {
    return this.combined('UNION', other);
  }

  intersect(other: Table<Row>): Table<Row> {
    return this.combined('INTERSECT', other);
  }

  except(other: Table<Row>): Table<Row> {
    return this.combined('EXCEPT', other);
  }

  /** The order counts for `limit`, and for the results if it is the last step. */
  orderBy(keys: (row: ColumnsOf<Row>) => Sql | readonly Sql[]): Table<Row> {
    const order = [keys(columnsOf())].flat().map(textOf).join(', ');
    return new Table(this.runner, `SELECT * FROM ${this.embedded} ORDER BY ${order}`, 'ordered');
  }

  limit(count: number, offset = 0): Table<Row> {
    for (const number of [count, offset])
      if (number !== 0) requireCount(number, 'A limit or offset', Number.MAX_SAFE_INTEGER);
    return this.next(
      `${this.form === 'ordered' ? this.text : `SELECT * FROM ${this.embedded}`} LIMIT ${count} OFFSET ${offset}`,
    );
  }

  /** For a table that only grows. Its event time, if it has one, is the stream's. */
  toDataStream(): Promise<DataStream<Row>> {
    return this.runner.streamOf(this.query, 'rows') as Promise<DataStream<Row>>;
  }

  toChangelogStream(): Promise<DataStream<Change<Row>>> {
    return this.runner.streamOf(this.query, 'changes') as Promise<DataStream<Change<Row>>>;
  }

  /** Adds the insertion to the job, for `env.execute()` to run. Columns go by position. */
  insertInto(target: string | Table<unknown>): Promise<void> {
    return this.runner.insert(typeof target === 'string' ? quoteName(target) : target.embedded, this.query);
  }

  /** Executes the job, and gives the final rows. */
  toArray(): Promise<Row[]> {
    return this.runner.rowsOf(this.query) as Promise<Row[]>;
  }

  explain(): Promise<string> {
    return this.runner.explain(this.query);
  }

  private next<Next>(text: string): Table<Next> {
    return new Table(this.runner, text);
  }

  private windowed(
    kind: string,
    time: string,
    lengths: Duration[],
    keys: readonly string[] = [],
  ): Table<Windowed<Row>> {
    const input = `TABLE ${this.embedded}${keys.length > 0 ? ` PARTITION BY (${listOf(keys)})` : ''}`;
    return this.next(
      `SELECT * FROM ${kind}(${input}, DESCRIPTOR(${quoteName(time)}), ${lengths.map(interval).map(textOf).join(', ')})`,
    );
  }

  private joined<Other>(
    type: string,
    other: Table<Other>,
    on: (left: ColumnsOf<Row>, right: ColumnsOf<Other>) => Condition,
  ): never {
    const sides = [columnsOf<Row>('l'), columnsOf<Other>('r')] as const;
    const from = `${this.embedded} l ${type} JOIN ${other.embedded} r ON ${conditionText(on(...sides))}`;
    const select = (items: (...rows: unknown[]) => Items): Table =>
      this.next(`SELECT ${selectList(items(...sides))} FROM ${from}`);
    return { select } as never;
  }

  private combined(operator: string, other: Table<Row>): Table<Row> {
    return this.next(`(${this.query}) ${operator} (${other.query})`);
  }
}

/** `row.a > 1` is JavaScript's comparison, and gives false whatever the rows are. */
function conditionText(condition: unknown): string {
  if (condition instanceof Fragment) return condition.embedded;
  throw new UsageError('A condition is built with methods, such as row.amount.gt(5), and not with operators such as >');
}
