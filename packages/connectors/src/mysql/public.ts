export type * from '../database/public.ts';
export * from './connectors.ts';
export type { DatabaseOptions } from '../database/server.ts';
export type { DatabaseRow, TableName } from '../database/table.ts';
export type { Change } from '../change-capture/change.ts';
export { mysqlChanges, type MysqlChangesOptions } from './changes/mysql-changes.ts';
