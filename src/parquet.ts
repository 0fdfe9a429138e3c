export type { ParquetColumns, ParquetRow } from '../packages/connectors/src/parquet/index.ts';
export { parquet, type ParquetOptions } from '../packages/connectors/src/parquet/index.ts';
