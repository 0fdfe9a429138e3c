import { inspect } from 'node:util';
import {
  describePosition,
  type Hooks,
  type Position,
  requireFunction,
  requireOneOf,
  type RuntimeContext,
  Unreadable,
  UsageError,
} from '@millrace/core';
import type { Format } from '../formats/format.ts';
import { Connection } from './connection.ts';
import { cannot, CommandError } from './errors.ts';
import { cachedLookup, type Found, type Lookup, type LookupCacheOptions, toCacheSettings } from '../lookup-cache.ts';
import { type RedisOptions, requireName, toServer } from './server.ts';
import { decodeAt, decodeFields, valueFormat } from './values.ts';

const WHO = 'redisLookup()';

type KeyType = 'string' | 'hash';
type ValueOf<Type extends KeyType, V> = Type extends 'hash' ? Record<string, V> : V;

export interface RedisLookupOptions<T, R, V, Type extends KeyType> extends RedisOptions {
  /** The key to read for a record, or `null` if it has none. */
  readonly key: (record: T) => string | number | bigint | null;
  /** The record's result. `value` is undefined if there is no such key. */
  readonly join: (record: T, value: NoInfer<ValueOf<Type, V>> | undefined) => R;
  /** What the keys hold. The default is `'string'`; a hash gives all of its fields. */
  readonly type?: Type;
  /** Reads each key as a field of this one hash. */
  readonly hash?: string;
  /** Of the values, which are text without it. */
  readonly format?: Format<V>;
  /** For each subtask. Without it, every record gets the current value. */
  readonly cache?: LookupCacheOptions;
}

export interface RedisLookup<T, R> extends Hooks<Lookup<unknown>> {
  open(context: Pick<RuntimeContext, 'signal' | 'metrics'>): Promise<Lookup<unknown>>;
  onRecord(record: T, context: { readonly opened: Lookup<unknown> }): R | Promise<R>;
}

/** For `mapAsync`: joins each record with a value from Redis. */
export function redisLookup<T, R, V = string, Type extends KeyType = 'string'>(
  options: RedisLookupOptions<T, R, V, Type>,
): RedisLookup<T, R> {
  const server = toServer(options, ['key', 'join', 'type', 'hash', 'format', 'cache'], WHO);
  const { key: keyOf, hash, type = 'string' } = options;
  requireFunction(keyOf, `${WHO}'s key`);
  requireFunction(options.join, `${WHO}'s join`);
  const join = options.join as (record: T, value: unknown) => R;
  const isWholeHash = requireOneOf(type, ['string', 'hash'], `${WHO}'s type`) === 'hash';
  if (hash !== undefined && requireName(hash, `${WHO}'s hash`) && isWholeHash)
    throw new UsageError(`${WHO} reads either the fields of one hash, or with type: 'hash' a whole hash for each key`);
  const format = valueFormat(options.format, WHO);
  const cache = options.cache === undefined ? undefined : toCacheSettings(options.cache);

  async function fetch(connection: Connection, key: string): Promise<Found<unknown>> {
    const position = (): Position => (hash === undefined ? { key } : { hash, field: key });
    const reply = await connection
      .send<Buffer | Buffer[] | null>(hash === undefined ? [isWholeHash ? 'HGETALL' : 'GET', key] : ['HGET', hash, key])
      .catch((error: unknown) => {
        if (hash !== undefined) throw cannot(server, `read the hash ${JSON.stringify(hash)}`, error);
        throw error instanceof CommandError
          ? new Error(`Cannot read the key ${JSON.stringify(key)}: ${error.message}`)
          : error;
      });
    const parts = [reply ?? []].flat();
    if (parts.length === 0) return { value: undefined, bytes: 0 };
    const value = await (isWholeHash
      ? decodeFields(format, parts, (field) => ({ key, field }))
      : decodeAt(format, parts[0], position));
    if (value instanceof Unreadable)
      throw new Error(`The value at ${describePosition(value.position!)} ${value.fault}`);
    return { value, bytes: parts.reduce((sum, { length }) => sum + length, 0) };
  }

  return {
    async open({ signal, metrics }) {
      // The signal closes it.
      const connection = new Connection(server, signal);
      await connection.open();
      return cachedLookup((key) => fetch(connection, key), cache, metrics);
    },
    onRecord(record, { opened: lookUp }) {
      const key = keyOf(record);
      const value = key === null ? undefined : lookUp(keyText(key));
      return value instanceof Promise ? value.then((found) => join(record, found)) : join(record, value);
    },
  };
}

function keyText(key: unknown): string {
  if (typeof key === 'string' || typeof key === 'bigint' || Number.isFinite(key)) return String(key);
  throw new TypeError(`${WHO}'s key must give text, a number or null, not ${inspect(key, { depth: 0 })}`);
}
