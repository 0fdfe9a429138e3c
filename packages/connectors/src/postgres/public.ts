export type { DatabaseOptions } from '../database/server.ts';
export type { DatabaseRow, TableName } from '../database/table.ts';
