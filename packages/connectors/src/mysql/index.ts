export { MYSQL } from './dialect.ts';
export * from './public.ts';
