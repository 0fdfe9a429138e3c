export { redisLookup, type RedisLookup, type RedisLookupOptions } from './lookup.ts';
export type { LookupCacheOptions } from '../lookup-cache.ts';
export type { RedisOptions } from './server.ts';
export type { RedisArgument, RedisCommand } from './sink/arguments.ts';
export { redisSink, type RedisSinkOptions } from './sink/redis-sink.ts';
export { redisSnapshots, type RedisSnapshotOptions } from './snapshots.ts';
export { redisStreamSink, type RedisStreamSinkOptions } from './streams/stream-sink.ts';
export {
  redisStreamEntries,
  type RedisStreamEntry,
  type RedisStreamOptions,
  redisStreamSource,
} from './streams/stream-source.ts';
