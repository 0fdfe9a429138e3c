import {
  copyValue,
  type Duration,
  type Metrics,
  requireCount,
  requireOptions,
  type Size,
  toBytes,
  toMilliseconds,
  UsageError,
} from '@millrace/core';
import type { LRUCache } from 'lru-cache';

export interface LookupCacheOptions {
  /** How long a value is used after it was read. */
  readonly ttl: Duration;
  /** The same for the news that a key is missing. The default is `ttl`, and 0 keeps none. */
  readonly missTtl?: Duration;
  /** The default is 10,000. The least recently used go first. */
  readonly maxKeys?: number;
  /** Of keys and values as the store has them. The default is 64 MiB. */
  readonly maxSize?: Size;
}

export interface Found<V> {
  readonly value: V | undefined;
  readonly bytes: number;
}

type CacheSettings = Record<'ttl' | 'missTtl' | 'max' | 'maxSize', number>;

export function toCacheSettings(options: LookupCacheOptions): CacheSettings {
  requireOptions(options, ['ttl', 'missTtl', 'maxKeys', 'maxSize'], 'cache');
  const ttl = toMilliseconds(options.ttl, "The cache's ttl");
  if (ttl === 0) throw new UsageError("The cache's ttl must be more than 0. For no cache, leave it out");
  return {
    ttl,
    missTtl: toMilliseconds(options.missTtl ?? ttl, 'missTtl'),
    max: requireCount(options.maxKeys ?? 10_000, 'maxKeys', 10_000_000),
    maxSize: toBytes(options.maxSize ?? '64MiB', 'maxSize'),
  };
}

/** Gives each caller its own copy, and no promise for a key that is cached. Callers of one key share a request. */
export type Lookup<V> = (key: string) => V | undefined | Promise<V | undefined>;

export async function cachedLookup<V>(
  fetch: (key: string) => Promise<Found<V>>,
  settings: CacheSettings | undefined,
  metrics: Metrics,
): Promise<Lookup<V>> {
  const cache = settings && (await createCache<V>(settings));
  const underWay = new Map<string, Promise<Found<V>>>();
  const [hits, requests] = [metrics.counter('cacheHits'), metrics.counter('requests')];
  const ownCopy = ({ value }: Found<V>): V | undefined => copyValue(value);

  async function load(key: string): Promise<Found<V>> {
    requests.inc();
    const found = await fetch(key).finally(() => underWay.delete(key));
    const ttl = found.value === undefined ? settings?.missTtl : settings?.ttl;
    // The key may be a slice of a long text, which it would keep alive.
    if (ttl) cache?.set(structuredClone(key), found, { ttl, size: key.length + found.bytes + 1 });
    return found;
  }

  return (key) => {
    const cached = cache?.get(key);
    if (cached) {
      hits.inc();
      return ownCopy(cached);
    }
    if (!underWay.has(key)) underWay.set(key, load(key));
    return underWay.get(key)!.then(ownCopy);
  };
}

async function createCache<V>({ ttl, max, maxSize }: CacheSettings): Promise<LRUCache<string, Found<V>>> {
  const { LRUCache } = await import('lru-cache');
  return new LRUCache({ ttl, max, maxSize });
}
