export { FlinkCluster, type FlinkJob, hasEnded } from './client/cluster.ts';
export { buildJar } from './client/jar.ts';
export type { FlinkSettings } from './settings.ts';
