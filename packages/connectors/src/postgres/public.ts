export type * from '../database/public.ts';
export * from './connectors.ts';
export type { DatabaseOptions } from '../database/server.ts';
export type { DatabaseRow, TableName } from '../database/table.ts';
export type { Change } from '../change-capture/change.ts';
export { postgresChanges, type PostgresChangesOptions } from './changes/postgres-changes.ts';
