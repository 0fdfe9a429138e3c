export * from '../packages/graph/src/index.ts';
