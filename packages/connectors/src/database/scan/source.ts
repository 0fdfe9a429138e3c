import { requireCount, type Source, toJsonLine, UsageError } from '@millrace/core';
import type { Dialect } from '../dialect.ts';
import { RowError } from '../errors.ts';
import { type DatabaseOptions, toServer } from '../server.ts';
import { Session, withSession } from '../session.ts';
import {
  type Column,
  columnOf,
  type DatabaseRow,
  splitTableName,
  type Table,
  type TableName,
  toNames,
} from '../table.ts';
import { toParameter } from '../to-text.ts';
import { type KeyRange, keyRanges } from './ranges.ts';
import { type Digest, type Filter, readRange, readWhole } from './read.ts';

export interface DatabaseSourceOptions extends DatabaseOptions {
  readonly table: TableName;
  /** The default is all. */
  readonly columns?: readonly string[];
  /** A condition in the database's own SQL, with `$1` (PostgreSQL) or `?` (MySQL) for each of `parameters`. */
  readonly where?: string;
  readonly parameters?: readonly unknown[];
  /** Columns that are unique together and never NULL, to divide and resume the scan by. The default is the table's. */
  readonly key?: string | readonly string[];
  /** The most rows that one statement reads. The default is 20,000. */
  readonly fetchSize?: number;
}

/** For a caller that can tell what it wants only once it knows the table. */
export interface ScanPlan {
  readonly columns: readonly Column[];
  readonly filters: readonly Filter[];
}

export interface TableSplit {
  readonly table: Table;
  readonly key: readonly Column[];
  /** Undefined for all of a table that has no key. */
  readonly range: KeyRange | undefined;
}

export function databaseSource<T = DatabaseRow>(
  dialect: Dialect,
  options: DatabaseSourceOptions,
  who: string,
  planOf?: (table: Table) => ScanPlan,
): Source<T> {
  const server = toServer(dialect, options, ['table', 'columns', 'where', 'parameters', 'key', 'fetchSize'], who);
  const name = splitTableName(options.table).filter(Boolean).join('.');
  const names = options.columns === undefined ? undefined : toNames(options.columns, `${who}'s columns`);
  const keyNames = options.key === undefined ? undefined : toNames(options.key, `${who}'s key`);
  const pageSize = requireCount(options.fetchSize ?? 20_000, 'fetchSize', 2 ** 31 - 1);
  const { where: condition, parameters: given = [] } = options;
  if (!Array.isArray(given) || (condition === undefined ? given.length > 0 : typeof condition !== 'string'))
    throw new UsageError(`${who} takes where as text, and parameters as a list of the values in it`);
  const parameters = given.map(toParameter);
  const plan =
    planOf ?? ((table) => ({ columns: names?.map((each) => columnOf(table, each)) ?? table.columns, filters: [] }));
  /** A subtask reads its splits in turn, on one connection. */
  const sessions = new WeakMap<AbortSignal, Session>();

  const source: Source<DatabaseRow, TableSplit> = {
    name: dialect.name,
    identity: `${server.database} ${name}`,
    bounded: true,
    // The table may change, so a checkpoint holds the rest of the batch, and reading goes on after that.
    replayable: false,
    resumable: true,
    splits: (parallelism, { signal }) =>
      withSession(server, signal, async (session) => {
        const table = await session.describe(options.table);
        plan(table);
        const key = keyNames ? await givenKey(session, table, keyNames) : ownKey(table);
        const ranges = key.length > 0 ? await keyRanges(session, table, key[0], parallelism) : [undefined];
        return ranges.map((range) => ({ table, key, range }));
      }),
    async *read({ table, key, range }, { signal, cursor }) {
      const session = sessions.get(signal) ?? new Session(server, signal);
      sessions.set(signal, session);
      session.refresh();
      const selection = { table, ...plan(table), condition, parameters };
      try {
        // With no statistics yet, the planner may sort all the rest of the range for each page.
        if (range && !keyNames && condition === undefined && selection.filters.length === 0)
          for (const statement of dialect.indexOrder) await session.query(statement);
        yield* range
          ? readRange(session, selection, key, range, cursor as unknown[] | undefined, pageSize)
          : readWhole(session, selection, cursor as Digest | undefined);
      } catch (error) {
        throw error instanceof RowError ? new UsageError(`Cannot read ${table.quoted}. ${error.message}`) : error;
      }
    },
    describe: describeSplit,
    locate: (split, index) => ({ table: describeSplit(split), row: index + 1 }),
  };
  return source as Source<T>;
}

function describeSplit({ table, key, range }: TableSplit): string {
  return table.quoted + (range?.after === undefined ? '' : ` after ${key[0].name} ${toJsonLine(range.after)}`);
}

function ownKey(table: Table): readonly Column[] {
  if (table.isInherited) return [];
  const keys = [
    table.key,
    ...table.uniqueKeys
      .filter((names) => !names.includes(''))
      .map((names) => names.map((name) => columnOf(table, name))),
  ];
  return keys.find((key) => key.length > 0 && key.every(({ isNullable }) => !isNullable)) ?? [];
}

/** Rows would be missed by a key that is not one, so the rows are asked unless the catalog vouches for it. */
async function givenKey(session: Session, table: Table, names: readonly string[]): Promise<Column[]> {
  const key = names.map((name) => columnOf(table, name));
  const isUnique = table.uniqueKeys.some((unique) => unique.every((name) => key.some((part) => part.name === name)));
  if (isUnique && !table.isInherited && key.every(({ isNullable }) => !isNullable)) return key;
  const quoted = key.map(({ name }) => session.server.dialect.quote(name));
  const faults = ['count(*) > 1', ...quoted.map((name) => `${name} IS NULL`)].join(' OR ');
  const [values] = await session.query(
    `SELECT ${quoted.join()} FROM ${table.quoted} GROUP BY ${quoted.join()} HAVING ${faults} LIMIT 1`,
  );
  if (!values) return key;
  throw new UsageError(
    `${table.quoted} cannot be scanned by ${names.join(', ')}, which must be unique and never NULL: see ${toJsonLine(values)}`,
  );
}
