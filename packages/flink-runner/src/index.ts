export { FlinkCluster, type FlinkJob, hasEnded, RefusedError } from './client/cluster.ts';
export { describeException } from './client/exceptions.ts';
export { buildJar } from './client/jar.ts';
export { type FlinkSettings, NEVER_MS, withScheme } from './settings.ts';
