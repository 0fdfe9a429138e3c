import type { LookupCacheOptions } from '@millrace/connectors';
import type { BatchOptions, Target } from '@millrace/connectors/hbase';
import { TIMESTAMP_LTZ_3 } from '../../types/sql-type.ts';
import type { TableDefinition } from '../definition.ts';
import { cacheOf } from '../lookup-cache.ts';
import { Options, revealed } from '../options.ts';
import { requireMetadata } from '../reading.ts';
import { type Layout, layoutOf } from './layout.ts';

/** Flink's way to the cluster, and its tuning of requests. */
const IGNORED = [
  ...['zookeeper.quorum', 'zookeeper.znode.parent', 'sink.buffer-flush.interval', 'sink.flush-buffer.timeout'],
  ...['sink.requests.max-inflight', 'sink.requests.max-buffered', 'sink.request-timeout', 'sink.fail-on-timeout'],
  'sink.max-request-write-attempts',
];

export interface HBaseSettings {
  readonly options: Options;
  readonly layout: Layout;
  /** It reads secrets, so it is called only where the job runs. */
  readonly target: () => Target & BatchOptions;
  readonly skipsNulls: boolean;
  readonly cache: LookupCacheOptions | undefined;
}

export function hbaseSettings(table: TableDefinition): HBaseSettings {
  const options = new Options(table);
  const layout = layoutOf(options);
  const [url, password] = [options.text('url'), options.text('password')];
  const others = {
    table: options.required('table-name'),
    columns: layout.columns,
    ...{
      username: options.text('username'),
      ca: options.text('ssl.certificates'),
      timeout: options.duration('timeout'),
    },
    // In Flink, 0 turns a limit off. Here the default then holds, so that memory stays bounded.
    batchRecords: (options.count('sink.buffer-flush.max-rows') ?? options.count('sink.batch.max-size')) || undefined,
    batchSize: (options.size('sink.buffer-flush.max-size') ?? options.size('sink.flush-buffer.size')) || undefined,
    maxRecordSize: options.count('sink.max-record-size', 1),
  };
  const [skipsNulls, cache] = [options.flag('sink.ignore-null-value'), cacheOf(options.within('lookup.'))];
  options.ignore(...IGNORED, ...options.keys().filter((key) => key.startsWith('properties.')));
  options.refuseUnknown();
  if (url === undefined)
    options.failTable("needs the option 'url': that of HBase's REST server, which is used in place of ZooKeeper");
  if (table.columns.some((column) => column.kind === 'metadata' && column.key === 'ttl'))
    options.failTable("has the metadata 'ttl', which the REST server cannot write. Give the column family a TTL");
  requireMetadata(table, new Map([['timestamp', TIMESTAMP_LTZ_3]]));
  const target = (): Target => ({ ...others, url: revealed(url!).split(';'), password: revealed(password) });
  return { options, layout, target, skipsNulls, cache };
}
