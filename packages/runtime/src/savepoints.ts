// For programs that manage stored state and run no job.

export { lockFolder } from './storage/lock.ts';
export { disposeSavepoint } from './storage/savepoints.ts';
