export * from '../packages/connectors/src/postgres/public.ts';
