export * from '../packages/connectors/src/mysql/public.ts';
