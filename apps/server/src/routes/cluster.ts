import { allocatedSlots, clusterOverview, dashboardConfig, taskManager } from '../flink/cluster.ts';
import { configuration, environment } from '../flink/settings.ts';
import { flinkLogRoutes } from './flink-logs.ts';
import { requireTaskManager, type Routes } from './lookup.ts';
import { profilingRoutes } from './profiling.ts';
import { serve } from './serve.ts';

export const clusterRoutes: Routes = (app, { cluster }, done) => {
  serve(app, 'GET /overview', () => clusterOverview(cluster));
  serve(app, 'GET /config', ({ maySeeData }) => dashboardConfig(maySeeData));
  serve(app, 'GET /jobmanager/config', ({ socket }) => configuration(cluster, socket.localPort));
  serve(app, 'GET /jobmanager/environment', environment);
  serve(app, 'GET /taskmanagers', () => ({ taskmanagers: [taskManager(cluster)] }));
  serve(app, 'GET /taskmanagers/:taskManagerId', ({ params }) => {
    requireTaskManager(cluster, params);
    return { ...taskManager(cluster), allocatedSlots: allocatedSlots(cluster) };
  });
  app.register(flinkLogRoutes, { cluster }).register(profilingRoutes, { cluster });
  done();
};
