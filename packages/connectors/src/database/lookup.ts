import { encodeValue, type Hooks, requireFunction, type RuntimeContext, UsageError } from '@millrace/core';
import { cachedLookup, type LookupCacheOptions, toCacheSettings } from '../lookup-cache.ts';
import { batchedFetch } from './batched-fetch.ts';
import type { Dialect } from './dialect.ts';
import { textParser } from './from-text.ts';
import { type DatabaseOptions, toServer } from './server.ts';
import { Session } from './session.ts';
import { columnOf, type DatabaseRow, splitTableName, type Table, type TableName, toNames } from './table.ts';
import { textPrinter } from './to-text.ts';

export interface DatabaseLookupOptions<T, R, Row = DatabaseRow> extends DatabaseOptions {
  readonly table: TableName;
  /** The columns to search. The default is the primary key. */
  readonly by?: string | readonly string[];
  /** A record's value for that column, or a list if there are several. NULL matches no row. */
  readonly key: (record: T) => unknown;
  /** The record's result, from all the rows that match. */
  readonly join: (record: T, rows: Row[]) => R;
  /** The default is all. */
  readonly columns?: readonly string[];
  /** For each subtask. Without it, every record gets the current rows. */
  readonly cache?: LookupCacheOptions;
}

export interface OpenLookup {
  readonly table: Table;
  readonly find: (key: unknown) => DatabaseRow[] | Promise<DatabaseRow[]>;
}

export interface DatabaseLookup<T, R> extends Hooks<OpenLookup> {
  open(context: Pick<RuntimeContext, 'signal' | 'metrics'>): Promise<OpenLookup>;
  onRecord(record: T, context: { readonly opened: OpenLookup }): R | Promise<R>;
}

export function databaseLookup<T, R, Row>(
  dialect: Dialect,
  options: DatabaseLookupOptions<T, R, Row>,
  who: string,
): DatabaseLookup<T, R> {
  const server = toServer(dialect, options, ['table', 'by', 'key', 'join', 'columns', 'cache'], who);
  splitTableName(options.table);
  const { key: keyOf, join } = options;
  requireFunction(keyOf, `${who}'s key`);
  requireFunction(join, `${who}'s join`);
  const by = options.by === undefined ? undefined : toNames(options.by, `${who}'s by`);
  const names = options.columns === undefined ? undefined : toNames(options.columns, `${who}'s columns`);
  const cache = options.cache === undefined ? undefined : toCacheSettings(options.cache);
  return {
    async open({ signal, metrics }) {
      const session = new Session(server, signal);
      const table = await session.describe(options.table);
      const key = by?.map((name) => columnOf(table, name)) ?? table.key;
      if (key.length === 0) throw new UsageError(`${table.quoted} has no primary key, so ${who} needs the option by`);
      const fetch = batchedFetch(session, table, key, names?.map((name) => columnOf(table, name)) ?? table.columns);
      const printers = key.map(textPrinter);
      const fromText = (text: string, at: number): unknown =>
        key[at].type.kind === 'bytes' ? textParser(key[at].type)(text) : text;
      const lookUp = await cachedLookup(
        async (texts) => {
          const rows = await fetch((JSON.parse(texts) as string[]).map(fromText));
          return { value: rows.length > 0 ? rows : undefined, bytes: cache ? encodeValue(rows, 'The rows').length : 0 };
        },
        cache,
        metrics,
      );
      const find: OpenLookup['find'] = (given) => {
        if (given === null || given === undefined) return [];
        const values: unknown = key.length === 1 ? [given] : given;
        if (!Array.isArray(values) || values.length !== key.length)
          throw new UsageError(`${who}'s key must give a list of values for ${key.map(({ name }) => name).join(', ')}`);
        if (values.some((value) => value === null || value === undefined)) return [];
        const rows = lookUp(JSON.stringify(values.map((value, at) => printers[at](value))));
        return rows instanceof Promise ? rows.then((found) => found ?? []) : (rows ?? []);
      };
      return { table, find };
    },
    onRecord(record, { opened }) {
      const rows = opened.find(keyOf(record));
      return rows instanceof Promise ? rows.then((found) => join(record, found as Row[])) : join(record, rows as Row[]);
    },
  };
}
