import { inspect } from 'node:util';
import { OutageError, toMilliseconds, UsageError } from '@millrace/core';
import {
  describeReply,
  HTTP_OPTIONS,
  httpClient,
  type HttpClient,
  type HttpOptions,
  type HttpReply,
  type HttpRequest,
} from '../http/client.ts';
import type { Bytes } from './bytes.ts';

const TABLE_NAME = /^([\p{L}\d_]+:)?[\p{L}\d_][\p{L}\d_.-]*$/u;
export const JSON_TYPE = 'application/json';
export const MAX_REPLY_BYTES = 128 * 2 ** 20;

export interface TableOptions extends HttpOptions {
  /** Of a REST server, or of several for one cluster. */
  readonly url: string | readonly string[];
  /** `name`, or `namespace:name`. */
  readonly table: string;
}

export const TABLE_OPTIONS = ['url', 'table', ...HTTP_OPTIONS] as const;

/** A table, and the part of it that a job uses. */
export interface Target extends TableOptions {
  /** Each is `family:qualifier`, or a whole `family`. */
  readonly columns: readonly Bytes[];
}

export interface Caller {
  readonly signal: AbortSignal;
  readonly warn?: (message: string) => void;
}

/** A request with a path that goes on from the table's. */
type TableRequest = HttpRequest & { readonly path: string };

/** Making one checks the options, and does no I/O. It needs no closing. */
export class Table {
  readonly name: string;
  readonly columns: readonly Bytes[];
  readonly retryFor: number;
  readonly caller: Partial<Caller>;
  private readonly client: HttpClient;
  /** For each server, a client that does not try again. */
  private readonly singleTries: readonly HttpClient[];
  private readonly path: string;

  /** It starts with the server numbered `first`, so that subtasks spread out. */
  constructor(target: Target, { signal, warn }: Partial<Caller> = {}, first = 0) {
    const { table: name, retryFor = '1m' } = target;
    if (typeof name !== 'string' || !TABLE_NAME.test(name))
      throw new UsageError(`An HBase table is named as in 'orders' or 'shop:orders', not ${inspect(name)}`);
    const urls = [target.url].flat().map((_, at, all) => all[(first + at) % all.length]);
    this.name = name;
    this.columns = target.columns;
    this.retryFor = toMilliseconds(retryFor, 'retryFor');
    this.caller = { signal, warn };
    this.client = httpClient('HBase', urls, { ...target, retryFor });
    this.singleTries = urls.map((url) => httpClient('HBase', url, { ...target, retryFor: 0 }));
    // With its namespace, a table called `version` or `status` is not taken for the server's page of that name.
    this.path = `/${encodeURIComponent(name.includes(':') ? name : `default:${name}`)}`;
  }

  get label(): string {
    return this.client.endpoint.label;
  }

  request(request: TableRequest, client = this.client): Promise<HttpReply> {
    return client.request({ ...this.caller, ...request, path: this.path + request.path });
  }

  /** One try, at the server that answered last. A failure is given, not thrown. */
  async tryOnce(request: TableRequest): Promise<HttpReply | OutageError> {
    const client = this.singleTries.find(({ endpoint }) => endpoint.url.href === this.client.endpoint.url.href);
    return this.request(request, client).catch((error: unknown) => {
      if (error instanceof OutageError) return error;
      throw error;
    });
  }

  async getJson<T>(path: string): Promise<T> {
    const reply = await this.request({ path, headers: { accept: JSON_TYPE }, maxReplyBytes: MAX_REPLY_BYTES });
    return JSON.parse(this.expect(200, reply).body.toString()) as T;
  }

  expect(status: number, reply: HttpReply): HttpReply {
    if (reply.status === status) return reply;
    throw new UsageError(`Cannot use the table "${this.name}": ${describeReply(this.client.endpoint, reply)}`);
  }
}
