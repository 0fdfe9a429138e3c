export { POSTGRES } from './dialect.ts';
export * from './public.ts';
