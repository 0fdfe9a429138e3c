export { capturePostgres } from './changes/postgres-changes.ts';
export { POSTGRES } from './dialect.ts';
export * from './public.ts';
