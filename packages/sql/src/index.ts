export { aggregateFunction, asyncFunction, scalarFunction, tableFunction } from './api/functions.ts';
export { call, type Condition, count, identifier, interval, type Sql, sql } from './api/sql.ts';
export {
  createTableEnvironment,
  type StreamTableOptions,
  type TableEnvironment,
  type TableOptions,
} from './api/table-environment.ts';
export type { ColumnsOf, Selectable, Table } from './api/table.ts';
export type { Change, Columns, RowOf, ValueOf } from './api/types.ts';
export type { UserFunction } from './functions/user.ts';
export { SqlError } from './sql-error.ts';
