import type { FastifyInstance } from 'fastify';
import type { Cluster } from './jobs/cluster.ts';
import type { OpenCluster } from './jobs/open-cluster.ts';
import type { Programme } from './live/audience.ts';
import { Round } from './live/round.ts';
import { Viewer } from './live/viewer.ts';
import { ROUTES } from './routes/index.ts';

/** What runs the jobs, behind the guards and the dashboard. */
export interface Backend<Round = unknown> extends Pick<OpenCluster, 'start' | 'release'> {
  readonly flinkUrl?: string;
  readonly live: Programme<Round>;
  addRoutes(app: FastifyInstance): Promise<void>;
  close(): Promise<void>;
}

export function localBackend({ cluster, start, release }: OpenCluster): Backend<Round> & { readonly cluster: Cluster } {
  return {
    ...{ cluster, start, release },
    live: {
      viewer: (outlet, rights) => new Viewer(cluster, outlet, rights),
      next: (last) => new Round(cluster, last),
    },
    async addRoutes(app) {
      for (const routes of ROUTES) await app.register(routes, { cluster });
    },
    close: () => cluster.close(),
  };
}
