// The server in front of a Flink cluster. It keeps no job: each request is answered from the cluster's REST API.

import { FlinkCluster } from '@millrace/flink-runner';
import type { Backend } from '../backend.ts';
import { Sql } from '../sql/sql.ts';
import { claimDataFolder } from '../storage/data-folder.ts';
import { clientOf } from './client.ts';
import { type Feeds, liveProgramme } from './live.ts';
import { frontRoutes } from './routes.ts';

export interface FrontOptions {
  /** The address of the cluster's REST API. */
  readonly flink: string;
  /** For the SQL catalog. */
  readonly dataDir: string;
  /** Where submitted jobs keep their checkpoints. The default is the cluster's. */
  readonly checkpointDir?: string;
}

export async function openFront({ flink, dataDir, checkpointDir }: FrontOptions): Promise<Backend<Feeds>> {
  const { path, release } = await claimDataFolder(dataDir);
  const cluster = new FlinkCluster(flink);
  const [client, sql] = [clientOf(cluster), new Sql(path)];
  return {
    flinkUrl: cluster.url,
    live: liveProgramme(client),
    addRoutes: async (app) => void (await app.register(frontRoutes, { cluster, client, sql, checkpointDir })),
    start: (listen) => listen(),
    close: () => sql.close(),
    release,
  };
}
