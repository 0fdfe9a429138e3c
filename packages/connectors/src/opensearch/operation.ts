import { randomBytes } from 'node:crypto';
import { inspect } from 'node:util';
import { requireOneOf, toJsonLine } from '@millrace/core';
import { quoteLongDecimals } from './long-decimals.ts';
import { indexFault, toDocumentId } from './names.ts';
import { ACTIONS, type DocumentAction, type OpenSearchSinkOptions, requireVersioned } from './options.ts';

const MAX_VERSION = 2n ** 63n - 1n;

/** One record's part of a bulk request. Applying it twice in a row is the same as once. */
export interface Operation {
  readonly record: unknown;
  readonly action: DocumentAction;
  readonly index: string;
  readonly id: string;
  readonly lines: string;
}

/** For one writer. The function throws for a record that cannot be a document. */
export function operationMaker<T>(options: OpenSearchSinkOptions<T>): (record: T) => Operation {
  const { index: indexOf, action: actionOf = 'index', document, stringify, routing, version, pipeline } = options;
  const idOf = idMaker(options.id);
  const mayBeRewritten = pipeline !== undefined || actionOf === 'upsert' || typeof actionOf === 'function';

  function sourceOf(record: T): string {
    const value = document ? document(record) : record;
    const json = stringify ? stringify(record) : toJsonLine(value);
    if (stringify && /[\r\n]/.test(json)) throw new TypeError('What stringify gives must be one line');
    if (!json.startsWith('{')) throw new TypeError(`A document must be an object, not ${inspect(value, { depth: 0 })}`);
    return mayBeRewritten ? quoteLongDecimals(json) : json;
  }

  return (record) => {
    const action = typeof actionOf === 'string' ? actionOf : requireOneOf(actionOf(record), ACTIONS, 'The action');
    const index = typeof indexOf === 'string' ? indexOf : checkedIndex(indexOf(record));
    const id = idOf(record);
    let target = `"_index":${JSON.stringify(index)},"_id":${JSON.stringify(id)}`;
    if (routing) target += `,"routing":${JSON.stringify(checkedRouting(routing(record)))}`;
    if (version) {
      requireVersioned(action);
      target += `,"version":${checkedVersion(version(record))},"version_type":"external_gte"`;
    }
    const lines =
      action === 'delete'
        ? `{"delete":{${target}}}\n`
        : action === 'upsert'
          ? `{"update":{${target},"retry_on_conflict":3}}\n{"doc":${sourceOf(record)},"doc_as_upsert":true}\n`
          : `{"${action}":{${target}}}\n${sourceOf(record)}\n`;
    return { record, action, index, id, lines };
  };
}

function idMaker<T>(id: OpenSearchSinkOptions<T>['id']): (record: T) => string {
  if (typeof id === 'function') return (record) => toDocumentId(id(record));
  if (id !== undefined) return (record) => toDocumentId(record?.[id]);
  // An id from the server would repeat the documents of a request that is sent again.
  const prefix = randomBytes(10).toString('hex');
  let count = 0;
  return () => prefix + (count++).toString(36);
}

function checkedIndex(name: string): string {
  const fault = indexFault(name, true);
  if (fault) throw new TypeError(fault);
  return name;
}

function checkedRouting(routing: string): string {
  if (typeof routing === 'string' && routing !== '') return routing;
  throw new TypeError(`A document's routing must be text, and not empty, not ${inspect(routing)}`);
}

function checkedVersion(version: number | bigint): number | bigint {
  if ((typeof version === 'bigint' || Number.isSafeInteger(version)) && version >= 0 && version <= MAX_VERSION)
    return version;
  throw new TypeError(`A document's version must be a whole number from 0 to 2^63 - 1, not ${inspect(version)}`);
}
