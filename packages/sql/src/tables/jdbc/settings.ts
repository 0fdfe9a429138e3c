import type { DatabaseOptions, Dialect } from '@millrace/connectors/database';
import { MYSQL } from '@millrace/connectors/mysql';
import { POSTGRES } from '@millrace/connectors/postgres';
import type { DatabaseSinkOptions, LookupCacheOptions } from '@millrace/connectors/postgres';
import type { TableDefinition } from '../definition.ts';
import { cacheOf } from '../lookup-cache.ts';
import { Options, revealed } from '../options.ts';
import { requireMetadata } from '../reading.ts';

const DIALECTS = [POSTGRES, MYSQL];
const PARTITION = ['column', 'num', 'lower-bound', 'upper-bound'];

export interface JdbcSettings {
  readonly options: Options;
  /** Names the table in messages. */
  readonly who: string;
  /** Called where the job runs, since it reads secrets. */
  readonly connection: () => [Dialect, DatabaseOptions & { table: string }];
  readonly fetchSize: number | undefined;
  readonly bounds: { readonly column: string; readonly lower: bigint; readonly upper: bigint } | undefined;
  readonly pushesFilters: boolean;
  readonly cache: LookupCacheOptions | undefined;
  readonly sink: Pick<
    DatabaseSinkOptions<never>,
    'mode' | 'key' | 'guarantee' | 'batchSize' | 'stagingSchema' | 'refusedRows'
  >;
}

export function jdbcSettings(table: TableDefinition): JdbcSettings {
  const options = new Options(table);
  const who = `The table ${table.name}`;
  const [url, name] = [options.required('url'), options.required('table-name')];
  const [username, password, ca] = [
    options.text('username'),
    options.text('password'),
    options.text('ssl.certificates'),
  ];
  const timeout = options.duration('timeout');
  const dialectOf = (text: string): Dialect =>
    DIALECTS.find(({ schemes }) => schemes.includes(/^(?:jdbc:)?(\w*)/.exec(text)![1])) ??
    options.mustBe('url', 'one that starts with jdbc:postgresql://, jdbc:mysql:// or jdbc:mariadb://');
  if (!url.startsWith('@env:')) dialectOf(url);
  options.ignore('driver', 'connection.max-retry-timeout', 'scan.auto-commit', 'sink.max-retries');
  options.duration('sink.buffer-flush.interval');
  options.refuse('compatible-mode', 'It is for OceanBase');
  const cache = cacheOf(options.within('lookup.'));
  const keepsMisses = options.flag('lookup.cache.caching-missing-key', true);
  const settings: JdbcSettings = {
    options,
    who,
    connection: () => [
      dialectOf(revealed(url)),
      {
        url: revealed(url),
        table: name,
        username: revealed(username),
        password: revealed(password),
        timeout,
        ...(ca !== undefined && { tls: { ca } }),
      },
    ],
    fetchSize: Math.max(options.count('scan.fetch-size', -(2 ** 31)) ?? 0, 0) || undefined,
    bounds: boundsOf(options.within('scan.partition.')),
    pushesFilters: options.oneOf('filter.handling.policy', ['always', 'never']) !== 'never',
    cache: cache && !keepsMisses ? { ...cache, missTtl: 0 } : cache,
    sink: sinkOf(options.within('sink.'), table.primaryKey),
  };
  options.refuseUnknown();
  requireMetadata(table, new Map());
  return settings;
}

/** As in Flink, the bounds leave rows out. The work is divided by the table's key, whatever the column is. */
function boundsOf(partition: Options): JdbcSettings['bounds'] {
  if (PARTITION.every((key) => partition.text(key) === undefined)) return undefined;
  const [column, , ...bounds] = PARTITION.map((key) => partition.required(key));
  partition.count('num', 1);
  const [lower, upper] = bounds.map((text, at) =>
    /^-?\d{1,20}$/.test(text) ? BigInt(text) : partition.mustBe(PARTITION[at + 2], 'a whole number'),
  );
  if (lower > upper) partition.fail('lower-bound', 'must not be above the upper bound');
  return { column, lower, upper };
}

function sinkOf(sink: Options, key: readonly string[] | undefined): JdbcSettings['sink'] {
  const guarantee = sink.oneOf('delivery-guarantee', ['exactly-once', 'at-least-once']);
  const batchSize = Math.min(sink.count('buffer-flush.max-rows') ?? 0, 1_000_000) || undefined;
  const staging = {
    stagingSchema: sink.text('staging-schema'),
    refusedRows: sink.oneOf('refused-rows', ['fail', 'set-aside']),
  };
  const common = { guarantee, ...(key && { mode: 'upsert' as const, key }) };
  if (guarantee !== 'at-least-once') return { ...common, ...staging };
  const misplaced = ['staging-schema', 'refused-rows'].find((name) => sink.text(name) !== undefined);
  if (misplaced) sink.fail(misplaced, 'is only for a table that is written exactly once');
  return { ...common, batchSize };
}
