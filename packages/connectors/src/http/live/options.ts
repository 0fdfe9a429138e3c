import { type Duration, formatSize, requireOptions, type Size, type Source, toBytes, Unreadable } from '@millrace/core';
import type { Format, MessageFormat } from '../../formats/format.ts';
import { messagesOf } from '../../formats/messages.ts';
import { toTimeout } from '../client.ts';
import { ENDPOINT_OPTIONS, toEndpoint, type Endpoint, type EndpointOptions } from '../endpoint.ts';

export interface LiveOptions<T> extends EndpointOptions {
  readonly url: string | URL;
  readonly format: Format<T>;
  /** The longest wait for the server to accept the connection, or to answer a ping. The default is 30 s. */
  readonly timeout?: Duration;
  /** A larger message is a bad record. The default is 16 MiB. */
  readonly maxRecordSize?: Size;
}

export interface LiveSettings<T> {
  readonly endpoint: Endpoint;
  readonly format: MessageFormat<T>;
  readonly timeout: number;
  readonly maxBytes: number;
}

export interface LiveKind {
  readonly function: string;
  readonly service: string;
  readonly schemes: readonly string[];
  readonly ownOptions: readonly string[];
}

export function toLiveSettings<T>(options: LiveOptions<T>, kind: LiveKind): LiveSettings<T> {
  const names = ['url', 'format', ...kind.ownOptions, 'timeout', 'maxRecordSize', ...ENDPOINT_OPTIONS];
  requireOptions(options, names, `${kind.function}()`);
  return {
    endpoint: toEndpoint(kind.service, options.url, options, kind.schemes),
    format: messagesOf(options.format, `${kind.function}'s format`),
    timeout: toTimeout(options.timeout ?? '30s', 'timeout'),
    maxBytes: toBytes(options.maxRecordSize ?? '16MiB', 'maxRecordSize'),
  };
}

/** All but the reading, for a source that is one connection. */
export function liveSource(name: string, { url }: Endpoint): Omit<Source<never, null, never>, 'read'> {
  return {
    name,
    wantsCheckpoints: true,
    bounded: false,
    parallel: false,
    replayable: false,
    // The address is not in the split, so that a restored job may be given another.
    splits: () => [null],
    describe: () => url.origin,
    locate: (_split, index) => ({ server: url.origin, message: index + 1 }),
  };
}

export function tooLarge(maxBytes: number): Unreadable {
  return new Unreadable(`is larger than ${formatSize(maxBytes)}, the source's maxRecordSize`, null);
}
