import type { LookupCacheOptions } from '@millrace/connectors';
import type { Options } from './options.ts';

/** From a table's options that start with `lookup.`. */
export function cacheOf(lookup: Options): LookupCacheOptions | undefined {
  const mode = lookup.oneOf('cache', ['NONE', 'PARTIAL']);
  const ttl = lookup.duration('partial-cache.expire-after-write') ?? lookup.duration('cache.ttl');
  const maxKeys = lookup.count('partial-cache.max-rows', 1) ?? lookup.count('cache.max-rows', 1);
  const keepsMisses = lookup.flag('partial-cache.cache-missing-key', true);
  lookup.ignore('max-retries', 'async');
  lookup.refuse(
    'partial-cache.expire-after-access',
    "Say how stale a row may be with 'lookup.partial-cache.expire-after-write'",
  );
  if (mode === 'NONE' || (mode === undefined && lookup.text('cache.ttl') === undefined)) return undefined;
  return {
    ttl: ttl || lookup.lacks('partial-cache.expire-after-write'),
    maxKeys,
    missTtl: keepsMisses ? undefined : 0,
  };
}
