// The options of Flink CDC's connectors.

import type { ChangeOptions } from '@millrace/connectors/change-capture';
import { STRING, TIMESTAMP_LTZ_3 } from '../../types/sql-type.ts';
import type { TableDefinition } from '../definition.ts';
import { Options, revealed } from '../options.ts';
import { requireMetadata } from '../reading.ts';

export const METADATA = new Map([
  ['database_name', STRING],
  ['schema_name', STRING],
  ['table_name', STRING],
  ['op_ts', TIMESTAMP_LTZ_3],
]);

/** They tune how Flink's snapshot and connections work. */
const TUNING = [
  ...['scan.incremental.snapshot.enabled', 'scan.incremental.snapshot.chunk.key-column', 'scan.snapshot.fetch.size'],
  ...['scan.incremental.close-idle-reader.enabled', 'scan.incremental.snapshot.backfill.skip', 'chunk-meta.group.size'],
  ...['scan.incremental.snapshot.unbounded-chunk-first.enabled', 'connect.timeout', 'connect.max-retries'],
  ...['chunk-key.even-distribution.factor.lower-bound', 'chunk-key.even-distribution.factor.upper-bound'],
  ...['connection.pool.size', 'heartbeat.interval', 'heartbeat.interval.ms', 'scan.lsn-commit.checkpoints-num-delay'],
];

/** What only one of the databases has. */
export interface OwnSettings<Own> {
  readonly scheme: string;
  readonly schema: string;
  /** The options that start with this are the parameters of the URL. */
  readonly parameterPrefix: string;
  readonly lacksOldRows: boolean;
  readonly timeZone?: string;
  readonly options: Own;
}

export interface CdcSettings<Own> {
  /** Called where the job runs, since it reads secrets. */
  readonly options: () => ChangeOptions & Own;
  readonly database: string;
  readonly timeZone: string | undefined;
  readonly lacksOldRows: boolean;
  /** If not, a truncation stops the job. */
  readonly retractsTruncated: boolean;
  readonly hasCommitTime: boolean;
}

export function settingsOf<Own>(
  table: TableDefinition,
  readOwn: (options: Options) => OwnSettings<Own>,
): CdcSettings<Own> {
  const options = new Options(table);
  const [host, username, database, name] = ['hostname', 'username', 'database-name', 'table-name'].map((key) =>
    options.required(key),
  );
  const [port, password] = [options.count('port', 1), options.text('password')];
  const own = readOwn(options);
  const parameters = options.within(own.parameterPrefix);
  const given = parameters.keys().map((key) => [key, parameters.required(key)]);
  const isLatest = options.oneOf('scan.startup.mode', ['initial', 'latest-offset']) === 'latest-offset';
  const truncation = options.oneOf('scan.truncate.mode', ['retract', 'fail']);
  const chunkSize = options.count('scan.incremental.snapshot.chunk.size', 1);
  options.ignore(...TUNING);
  options.refuseUnknown();
  requireMetadata(table, METADATA);

  if (!/^[\w.:-]+$/.test(host)) options.mustBe('hostname', "one host's name or address");
  if (isLatest && truncation === 'retract')
    options.fail(
      'scan.truncate.mode',
      "cannot be 'retract' with 'latest-offset', which does not read the rows that are there",
    );
  const hasCommitTime = table.columns.some((column) => column.kind === 'metadata' && column.key === 'op_ts');
  if (hasCommitTime && !table.primaryKey) options.failTable("needs a PRIMARY KEY, since it has the metadata 'op_ts'");

  const address = `${host.includes(':') ? `[${host}]` : host}${port === undefined ? '' : `:${port}`}`;
  const query = (): string =>
    new URLSearchParams(given.map(([key, value]): [string, string] => [key, revealed(value)])).toString();
  return {
    options: () => ({
      url: `${own.scheme}://${address}/${encodeURIComponent(database)}?${query()}`,
      username: revealed(username),
      password: revealed(password),
      table: [own.schema, name],
      startFrom: isLatest ? 'latest' : 'snapshot',
      chunkSize,
      ...own.options,
    }),
    database,
    timeZone: own.timeZone,
    lacksOldRows: own.lacksOldRows,
    retractsTruncated: !isLatest && truncation !== 'fail',
    hasCommitTime,
  };
}
