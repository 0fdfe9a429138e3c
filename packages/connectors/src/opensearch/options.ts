import { inspect } from 'node:util';
import {
  type Decimal,
  requireFunction,
  requireOneOf,
  requireOptions,
  type Size,
  type Timestamp,
  UsageError,
} from '@millrace/core';
import { HTTP_OPTIONS, type HttpOptions } from '../http/client.ts';

export const ACTIONS = ['index', 'create', 'upsert', 'delete'] as const;

/** `index` replaces a document, `create` leaves one that exists as it is, and `upsert` merges fields into it. */
export type DocumentAction = (typeof ACTIONS)[number];

type IdPart = string | number | bigint | boolean | Date | Timestamp | Decimal;

/** A tuple is written as JSON, so that no two tuples give one id. */
export type DocumentId = IdPart | readonly (IdPart | null)[];

export interface OpenSearchSinkOptions<T> extends HttpOptions {
  /** Of a node, or of several nodes of one cluster. */
  readonly url: string | readonly string[];
  /** In place of a username and password: the `encoded` form that Elasticsearch gives. */
  readonly apiKey?: string;
  /** An index, an alias or a data stream. */
  readonly index: string | ((record: T) => string);
  /** A field or a function. It must give the same again when a record is replayed. */
  readonly id?: (keyof NoInfer<T> & string) | ((record: T) => DocumentId);
  /** `'at-least-once'` needs no `id`, and may leave a record twice after a restart. */
  readonly guarantee?: 'idempotent' | 'at-least-once';
  /** The default is `'index'`. */
  readonly action?: DocumentAction | ((record: T) => DocumentAction);
  /** What to store, if not the record itself. */
  readonly document?: (record: T) => object;
  /** In place of `document`: what to store, as one line of JSON. */
  readonly stringify?: (record: T) => string;
  readonly routing?: (record: T) => string;
  /** A whole number. A record with a lower one than its stored document changes nothing. */
  readonly version?: (record: T) => number | bigint;
  /** An ingest pipeline. */
  readonly pipeline?: string;
  /** A request is sent at this many records. The default is 1,000. */
  readonly bulkRecords?: number;
  /** A request is sent at this size. The default is 5 MiB. */
  readonly bulkSize?: Size;
  /** The default is 100 MiB, the most that a server takes unless it is told otherwise. */
  readonly maxRecordSize?: Size;
}

const FUNCTIONS = ['document', 'stringify', 'routing', 'version'] as const;
const DOCUMENT_OPTIONS = ['index', 'id', 'guarantee', 'action', ...FUNCTIONS, 'pipeline'];
const OPTIONS = ['url', ...DOCUMENT_OPTIONS, 'bulkRecords', 'bulkSize', 'maxRecordSize', 'apiKey', ...HTTP_OPTIONS];

export function checkOptions<T>(options: OpenSearchSinkOptions<T>, who: string): void {
  requireOptions(options, OPTIONS, who);
  const { id, guarantee = 'idempotent', action = 'index', version, pipeline, apiKey } = options;
  for (const name of FUNCTIONS) if (options[name] !== undefined) requireFunction(options[name], `${who}'s ${name}`);
  if (typeof action !== 'function') requireOneOf(action, ACTIONS, `${who}'s action`);
  requireOneOf(guarantee, ['idempotent', 'at-least-once'], `${who}'s guarantee`);
  if (id === undefined && guarantee === 'idempotent') {
    throw new UsageError(
      `${who} needs an id, such as { id: (order) => order.number }, so that a record that is replayed after a restart ` +
        "replaces its document. If records have none and repeats are acceptable, say { guarantee: 'at-least-once' }",
    );
  }
  if (id === undefined && (version || (action !== 'index' && action !== 'create')))
    throw new UsageError(`${who} needs an id to update or delete documents`);
  if (id !== undefined && typeof id !== 'string' && typeof id !== 'function')
    throw new UsageError(`${who}'s id must be a field's name or a function, not ${inspect(id)}`);
  if (pipeline !== undefined && (typeof pipeline !== 'string' || pipeline === ''))
    throw new UsageError(`${who}'s pipeline must be a name, not ${inspect(pipeline)}`);
  if (apiKey !== undefined && (typeof apiKey !== 'string' || (options.username ?? options.password) !== undefined))
    throw new UsageError(`${who}'s apiKey must be a string, and comes in place of a username and password`);
  if (version && typeof action === 'string') requireVersioned(action);
}

export function requireVersioned(action: DocumentAction): void {
  if (action === 'create' || action === 'upsert')
    throw new UsageError(`The server takes a version only with the actions 'index' and 'delete', not '${action}'`);
}
