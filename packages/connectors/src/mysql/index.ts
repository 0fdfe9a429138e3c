export { captureMysql } from './changes/mysql-changes.ts';
export { MYSQL } from './dialect.ts';
export * from './public.ts';
