export * from '../packages/sql/src/index.ts';
