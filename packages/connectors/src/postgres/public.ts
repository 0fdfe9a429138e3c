export type * from '../database/public.ts';
export * from './connectors.ts';
