import { ClusterOverview, DashboardConfig, TaskManagers } from '@millrace/protocol';
import { clusterOverview, dashboardConfig, taskManagers } from '../flink/cluster.ts';
import type { Routes } from './lookup.ts';

export const clusterRoutes: Routes<{ shutDown: () => void }> = (app, { cluster, shutDown }, done) => {
  app.get('/overview', { schema: { response: { 200: ClusterOverview } } }, () => clusterOverview(cluster));
  app.get('/config', { schema: { response: { 200: DashboardConfig } } }, dashboardConfig);
  app.get('/taskmanagers', { schema: { response: { 200: TaskManagers } } }, () => taskManagers(cluster));
  app.delete('/cluster', (_request, reply) => {
    reply.raw.once('close', shutDown);
    return {};
  });
  done();
};
