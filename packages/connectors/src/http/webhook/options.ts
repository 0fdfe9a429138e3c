import {
  requireCount,
  requireFunction,
  requireOneOf,
  requireOptions,
  type Size,
  toBytes,
  UsageError,
} from '@millrace/core';
import type { Format, MessageFormat } from '../../formats/format.ts';
import { json } from '../../formats/json.ts';
import { messagesOf } from '../../formats/messages.ts';
import { HTTP_OPTIONS, httpClient, type HttpClient, type HttpOptions } from '../client.ts';
import type { RequestParts } from './request-parts.ts';

const METHODS = ['POST', 'PUT', 'PATCH'] as const;
const OWN_OPTIONS = ['url', 'format', 'method', 'key', 'request', 'batchSize', 'batchBytes', 'concurrency'];

export interface WebhookSinkOptions<T> extends HttpOptions {
  readonly url: string | URL;
  /** The default is `json()`. */
  readonly format?: Format<NoInfer<T>> | Format<unknown>;
  readonly method?: (typeof METHODS)[number];
  /** What identifies a record. It makes the `Idempotency-Key` header the same after a restore. */
  readonly key?: (record: T) => string | number | bigint;
  /** What a record adds to the URL and the headers of its request. */
  readonly request?: (record: T) => RequestParts;
  /** Sends up to this many records in a request: JSON as an array, text as lines. */
  readonly batchSize?: number;
  /** A batch is sent once it has reached this size. The default is 1 MiB. */
  readonly batchBytes?: Size;
  /** How many requests a subtask has open at once. Only the default, 1, keeps the records in order. */
  readonly concurrency?: number;
}

export interface WebhookSettings<T> extends Pick<WebhookSinkOptions<T>, 'key' | 'request' | 'batchSize'> {
  readonly client: HttpClient;
  readonly format: MessageFormat<T>;
  readonly method: string;
  readonly batchBytes: number;
  readonly concurrency: number;
}

export function toWebhookSettings<T>(options: WebhookSinkOptions<T>): WebhookSettings<T> {
  requireOptions(options, [...OWN_OPTIONS, ...HTTP_OPTIONS], 'webhookSink()');
  const { url, method = 'POST', key, request, batchSize, batchBytes = '1MiB', concurrency = 1 } = options;
  const format = messagesOf((options.format ?? json()) as Format<T>, "webhookSink's format");
  if (key !== undefined) requireFunction(key, "webhookSink's key");
  if (request !== undefined) requireFunction(request, "webhookSink's request");
  if (batchSize !== undefined) {
    requireCount(batchSize, 'batchSize', 100_000);
    if (request) throw new UsageError("webhookSink's request is for one record, so it cannot go with batchSize");
    if (format.mediaType !== 'application/json' && !format.mediaType.startsWith('text/'))
      throw new UsageError(`Only JSON and text can be sent in batches, not ${format.mediaType}. Leave batchSize out`);
  }
  return {
    ...{ format, key, request, batchSize },
    client: httpClient('the webhook', url, options),
    method: requireOneOf(method, METHODS, 'method'),
    batchBytes: toBytes(batchBytes, 'batchBytes'),
    concurrency: requireCount(concurrency, 'concurrency', 1000),
  };
}
