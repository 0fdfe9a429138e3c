export * from './common.ts';
export * from './job-state.ts';
export * from './live.ts';
export * from './rest/cluster.ts';
export * from './rest/jobs.ts';
export * from './rest/submission.ts';
export * from './rest/vertices.ts';
