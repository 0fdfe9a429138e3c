export { currentExecutor } from './current-executor.ts';
export { hostJob, type HostOptions, type JobHost } from './host.ts';
export { runWorker } from './threads/worker.ts';
