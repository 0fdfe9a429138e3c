import {
  type Hooks,
  requireFunction,
  requireOneOf,
  requireOptions,
  type Sink,
  type Source,
  UsageError,
} from '@millrace/core';
import { type LookupCacheOptions, toCacheSettings } from '../lookup-cache.ts';
import { type Bytes, ENCODINGS, endOfPrefix } from './bytes.ts';
import { openRowLookup, type RowLookup } from './multi-get.ts';
import { scanSource } from './scan.ts';
import { type CellInput, type CellType, type Families, type HBaseChange, type HBaseRow, Schema } from './schema.ts';
import { BATCH_OPTIONS, type BatchOptions, changeSink } from './sink.ts';
import { Table, TABLE_OPTIONS, type TableOptions, type Target } from './table.ts';

const ACTIONS = ['put', 'delete'] as const;

export interface HBaseOptions<K extends CellType, F extends Families> extends TableOptions {
  /** The default is `'string'`. */
  readonly keyType?: K;
  readonly families: F;
}

export interface HBaseSourceOptions<K extends CellType, F extends Families> extends HBaseOptions<K, F> {
  /** The first key to read, in the order of keys' bytes. */
  readonly from?: NoInfer<CellInput<K>>;
  /** The first key not to read. */
  readonly to?: NoInfer<CellInput<K>>;
  /** In place of `from` and `to`: what the keys start with. */
  readonly prefix?: string | Uint8Array;
}

export interface HBaseSinkOptions<T, K extends CellType, F extends Families> extends HBaseOptions<K, F>, BatchOptions {
  /** What to write, if not the record itself. It must give the same again when a record is replayed. */
  readonly row?: (record: T) => NoInfer<HBaseChange<K, F>>;
  /** `'delete'` removes all that `families` names from the row. The default is `'put'`. */
  readonly action?: (typeof ACTIONS)[number] | ((record: T) => (typeof ACTIONS)[number]);
  /** Of the cells, in milliseconds. The highest wins. By default, the time of writing. */
  readonly timestamp?: (record: T) => number | Date;
}

export interface HBaseLookupOptions<T, R, K extends CellType, F extends Families> extends HBaseOptions<K, F> {
  /** The key to read for a record, or `null` if it has none. */
  readonly key: (record: T) => NoInfer<CellInput<K>> | null;
  /** The record's result. `row` is undefined if there is no such row. */
  readonly join: (record: T, row: NoInfer<HBaseRow<K, F>> | undefined) => R;
  /** For each subtask. Without it, every record gets the current row. */
  readonly cache?: LookupCacheOptions;
}

export interface HBaseLookup<T, R> extends Hooks<RowLookup<object>> {
  onRecord(record: T, context: { readonly opened: RowLookup<object> }): R | Promise<R>;
}

/** Reads a table once, with its regions in parallel. */
export function hbaseSource<const F extends Families, K extends CellType = 'string'>(
  options: HBaseSourceOptions<K, F>,
): Source<HBaseRow<K, F>> {
  const { schema, target } = prepare(options, ['from', 'to', 'prefix'], 'hbaseSource()');
  const { from, to, prefix } = options;
  if (prefix !== undefined && (from ?? to) !== undefined)
    throw new UsageError('hbaseSource() takes either a prefix, or from and to');
  const bound = (name: string, write: () => Bytes): Bytes => {
    try {
      return write();
    } catch (error) {
      throw new UsageError(`hbaseSource()'s ${name} is wrong: ${(error as Error).message}`);
    }
  };
  const start = bound('prefix', () =>
    prefix instanceof Uint8Array ? ENCODINGS.bytes.write(prefix) : ENCODINGS.string.write(prefix ?? ''),
  );
  const range = {
    from: from === undefined ? start : bound('from', () => schema.key.write(from)),
    to: to === undefined ? endOfPrefix(start) : bound('to', () => schema.key.write(to)),
  };
  if (range.to !== undefined && range.to < range.from)
    throw new UsageError("hbaseSource()'s from comes after its to. Keys sort by their bytes: negative numbers last");
  return scanSource(target, range, (row) => schema.read(row) as HBaseRow<K, F>);
}

/** Puts and deletes, in order for each row. A replay leaves the table as a single run would. */
export function hbaseSink<T, const F extends Families, K extends CellType = 'string'>(
  options: HBaseSinkOptions<T, K, F>,
): Sink<T> {
  const { schema, target } = prepare(options, ['row', 'action', 'timestamp', ...BATCH_OPTIONS], 'hbaseSink()');
  const { row, action = 'put', timestamp } = options;
  if (row !== undefined) requireFunction(row, "hbaseSink()'s row");
  if (timestamp !== undefined) requireFunction(timestamp, "hbaseSink()'s timestamp");
  if (typeof action !== 'function') requireOneOf(action, ACTIONS, "hbaseSink()'s action");
  return changeSink(target, (record) => {
    const chosen = typeof action === 'function' ? requireOneOf(action(record), ACTIONS, 'The action') : action;
    const change = schema.write(row ? row(record) : record, chosen === 'delete');
    return timestamp ? { ...change, timestamp: Number(timestamp(record) ?? NaN) } : change;
  });
}

/** For `mapAsync`: joins each record with a row from HBase. */
export function hbaseLookup<T, R, const F extends Families, K extends CellType = 'string'>(
  options: HBaseLookupOptions<T, R, K, F>,
): HBaseLookup<T, R> {
  const { schema, target } = prepare(options, ['key', 'join', 'cache'], 'hbaseLookup()');
  const keyOf = requireFunction(options.key, "hbaseLookup()'s key");
  const join = requireFunction(options.join, "hbaseLookup()'s join") as (record: T, row: unknown) => R;
  // Only to check the options before the job starts.
  new Table(target);
  if (options.cache !== undefined) toCacheSettings(options.cache);
  return {
    open: ({ signal, subtask, metrics }) =>
      openRowLookup(new Table(target, { signal }, subtask), (row) => schema.read(row), options.cache, metrics),
    onRecord(record, { opened: lookUp }) {
      const key = keyOf(record);
      const found = key === null ? undefined : lookUp(schema.key.write(key));
      return found instanceof Promise ? found.then((row) => join(record, row)) : join(record, found);
    },
  };
}

function prepare(
  options: HBaseOptions<CellType, Families>,
  own: readonly string[],
  who: string,
): { schema: Schema; target: Target } {
  requireOptions(options, ['keyType', 'families', ...own, ...TABLE_OPTIONS], who);
  const schema = new Schema(options.keyType ?? 'string', options.families);
  return { schema, target: { ...options, columns: schema.columns } };
}
