import { requireCount, type Sink, toBytes, toMilliseconds, UsageError } from '@millrace/core';
import { httpClient, type HttpClient } from '../http/client.ts';
import { sparingly } from '../http/sparing-warnings.ts';
import { BulkSender } from './bulk.ts';
import { bulkWriter } from './bulk-writer.ts';
import { indexFault } from './names.ts';
import { operationMaker } from './operation.ts';
import { checkOptions, type OpenSearchSinkOptions } from './options.ts';

/** Writes each record as a document. With an `id`, a replay leaves the index as a single run would. */
export function openSearchSink<T>(options: OpenSearchSinkOptions<T>): Sink<T> {
  return bulkSink('OpenSearch', 'openSearchSink()', options);
}

/** The same as `openSearchSink`, with Elasticsearch's name in its messages. */
export function elasticsearchSink<T>(options: OpenSearchSinkOptions<T>): Sink<T> {
  return bulkSink('Elasticsearch', 'elasticsearchSink()', options);
}

function bulkSink<T>(service: string, who: string, options: OpenSearchSinkOptions<T>): Sink<T> {
  checkOptions(options, who);
  const { url, index, apiKey, version, pipeline, timeout = '30s', retryFor = '1m' } = options;
  const isIndexFixed = typeof index !== 'function';
  const fault = isIndexFixed && indexFault(index, false);
  if (fault) throw new UsageError(fault);

  const urls = [url].flat();
  const headers = apiKey === undefined ? options.headers : { authorization: `ApiKey ${apiKey}`, ...options.headers };
  const clientFrom = (first: number): HttpClient =>
    httpClient(service, [...urls.slice(first), ...urls.slice(0, first)], { ...options, headers, timeout, retryFor });
  // Only to check the URLs and credentials before the job starts.
  clientFrom(0);

  const limits = {
    records: requireCount(options.bulkRecords ?? 1000, 'bulkRecords', 100_000),
    bytes: toBytes(options.bulkSize ?? '5MiB', 'bulkSize'),
    recordBytes: toBytes(options.maxRecordSize ?? '100MiB', 'maxRecordSize'),
  };
  const settings = {
    path: bulkPath(toMilliseconds(timeout, 'timeout'), pipeline),
    retryFor: toMilliseconds(retryFor, 'retryFor'),
    isIndexFixed,
    isVersioned: version !== undefined,
  };
  return {
    name: service,
    wantsCheckpoints: true,
    open(context) {
      const client = clientFrom(context.subtask % urls.length);
      const sender = new BulkSender(client, settings, { ...context, warn: sparingly(context.warn) });
      return bulkWriter(operationMaker(options), sender, limits, context);
    },
  };
}

function bulkPath(timeout: number, pipeline: string | undefined): string {
  const query = new URLSearchParams({
    filter_path: 'items.*.status,items.*.error',
    // The server must give up on a missing shard before we do, or it could apply this request after a later one.
    timeout: `${Math.ceil(timeout / 2)}ms`,
    ...(pipeline && { pipeline }),
  });
  return `/_bulk?${query.toString()}`;
}
