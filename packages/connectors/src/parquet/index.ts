export type { ParquetColumns, ParquetRow } from './columns.ts';
export { parquet, type ParquetOptions } from './parquet.ts';
// For SQL.
export type { SchemaTree } from 'hyparquet';
export { isItem } from './read/assembly.ts';
export { readFooter } from './read/footer.ts';
