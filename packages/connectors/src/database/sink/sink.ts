import { refusePromise, requireCount, requireFunction, requireOneOf, type Sink, UsageError } from '@millrace/core';
import type { Dialect } from '../dialect.ts';
import { type DatabaseOptions, toServer } from '../server.ts';
import { Session } from '../session.ts';
import {
  type Column,
  columnOf,
  type DatabaseRow,
  isName,
  splitTableName,
  type Table,
  type TableName,
  toNames,
} from '../table.ts';
import { chunker } from './chunks.ts';
import { committer, type Joined, type Joining } from './committer.ts';
import { openDestination } from './destination.ts';
import { directWriter } from './direct-writer.ts';
import { requireRow } from './layouts.ts';
import { stagingWriter } from './staging-writer.ts';
import type { Staged } from './staging.ts';

export interface DatabaseSinkOptions<T> extends DatabaseOptions {
  readonly table: TableName;
  /** A record's row, with a field for each column to write. The default is the record itself. */
  readonly row?: (record: T) => object;
  /** `'append'`, the default, inserts every row. `'upsert'` replaces the row that has the same key. */
  readonly mode?: 'append' | 'upsert';
  /** To upsert by: the columns of a unique index. The default is the primary key. */
  readonly key?: string | readonly string[];
  /** In place of an upsert, deletes the row that has the key. */
  readonly isDelete?: (record: T) => boolean;
  /**
   * With `'exactly-once'`, the default, rows appear when a checkpoint is stored. With the other they appear at once,
   * and a crash can leave rows that the resumed job does not write.
   */
  readonly guarantee?: 'exactly-once' | 'at-least-once';
  /** The most records in one transaction, unless they are written exactly once. The default is 4,000. */
  readonly batchSize?: number;
  /** Where rows wait for their checkpoint. The default is the table's own schema, or in MySQL its database. */
  readonly stagingSchema?: string;
  /** For a row that the table refuses at the commit of its checkpoint. The default is `'fail'`. */
  readonly refusedRows?: 'fail' | 'set-aside';
}

const OWN = ['table', 'row', 'mode', 'key', 'isDelete', 'guarantee', 'batchSize', 'stagingSchema', 'refusedRows'];

/** `rowMakerOf` is in place of the option `row`, for a caller that has to know the table first. */
export function databaseSink<T>(
  dialect: Dialect,
  options: DatabaseSinkOptions<T>,
  who: string,
  rowMakerOf?: (table: Table) => (record: T) => DatabaseRow,
): Sink<T> {
  const server = toServer(dialect, options, OWN, who);
  const name = splitTableName(options.table).filter(Boolean).join('.');
  const { row, isDelete, stagingSchema: schema } = options;
  const isUpsert = requireOneOf(options.mode ?? 'append', ['append', 'upsert'], 'mode') === 'upsert';
  const guarantee = options.guarantee ?? 'exactly-once';
  const isStaged = requireOneOf(guarantee, ['exactly-once', 'at-least-once'], 'guarantee') === 'exactly-once';
  const setsAside = requireOneOf(options.refusedRows ?? 'fail', ['fail', 'set-aside'], 'refusedRows') === 'set-aside';
  const keyNames = options.key === undefined ? undefined : toNames(options.key, `${who}'s key`);
  const batchSize = requireCount(options.batchSize ?? 4000, 'batchSize', 1_000_000);
  if (row !== undefined) requireFunction(row, `${who}'s row`);
  if (isDelete !== undefined) requireFunction(isDelete, `${who}'s isDelete`);
  if (schema !== undefined && !isName(schema)) throw new UsageError(`${who}'s stagingSchema must be a name`);
  const onlyFor = (isApt: boolean, names: (keyof typeof options)[], use: string): void => {
    const given = names.find((option) => options[option] !== undefined);
    if (given && !isApt) throw new UsageError(`${who} takes ${given} only ${use}`);
  };
  onlyFor(isUpsert, ['key', 'isDelete'], "with mode: 'upsert'");
  onlyFor(isStaged, ['stagingSchema', 'refusedRows'], "with guarantee: 'exactly-once'");
  onlyFor(!isStaged, ['batchSize'], "with guarantee: 'at-least-once'");

  function usualRowOf(record: T): DatabaseRow {
    const made = row ? refusePromise(row(record)) : record;
    requireRow(made);
    return made;
  }

  const sink: Sink<T, Staged> = {
    name: dialect.name,
    identity: `${server.database} ${name}`,
    wantsCheckpoints: true,
    borrowsRecords: isStaged && row === undefined && isDelete === undefined,
    async open(context) {
      const destination = await openDestination(new Session(server, context.signal), options.table);
      const { table } = destination;
      const rowOf = rowMakerOf?.(table) ?? usualRowOf;
      if ((isStaged || !isUpsert) && !dialect.rollsBack(table))
        throw new UsageError(
          `Rows can be appended, or written exactly once, only to a table with transactions, and ${table.quoted} is not one`,
        );
      const key = isUpsert ? upsertKey(table, keyNames) : undefined;
      const settings = { rowOf, key, isDelete, batchSize };
      if (!isStaged) return directWriter(destination, settings, context);
      const { owner, subtask, isRestored } = context;
      const joined = (await context.send({ owner, isRestored } satisfies Joining)) as Joined;
      return stagingWriter(destination.session, chunker(destination, settings), { ...joined, owner, subtask });
    },
    ...(isStaged && committer(server, { table: options.table, schema, isUpsert, setsAside })),
  };
  return sink;
}

function upsertKey(table: Table, names: readonly string[] | undefined): readonly Column[] {
  const key = names?.map((name) => columnOf(table, name)) ?? table.key;
  const isIt = (unique: readonly string[]): boolean =>
    unique.length === key.length && key.every(({ name }) => unique.includes(name));
  if (table.deferrableKeys?.some(isIt))
    throw new UsageError(`Cannot upsert into ${table.quoted} by a key that is DEFERRABLE`);
  if (table.uniqueKeys.some(isIt)) return key;
  const wanted = names ? `a primary key or a unique index on exactly (${names.join(', ')})` : 'a primary key';
  throw new UsageError(`To upsert into ${table.quoted}, it needs ${wanted}`);
}
