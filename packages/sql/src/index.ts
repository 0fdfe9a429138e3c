export { SqlError } from './sql-error.ts';
