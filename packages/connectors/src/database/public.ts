export type { LookupCacheOptions } from '../lookup-cache.ts';
export type { DatabaseLookup, DatabaseLookupOptions } from './lookup.ts';
export type { DatabaseSourceOptions } from './scan/source.ts';
export type { DatabaseOptions } from './server.ts';
export type { DatabaseSinkOptions } from './sink/sink.ts';
export type { DatabaseRow, TableName } from './table.ts';
