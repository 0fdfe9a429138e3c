export * from '../packages/ml/src/index.ts';
