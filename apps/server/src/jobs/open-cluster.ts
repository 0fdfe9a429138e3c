import { availableParallelism } from 'node:os';
import { bundleJob } from '@millrace/launcher';
import type { SqlLimits } from '../sql/limits.ts';
import { claimDataFolder } from '../storage/data-folder.ts';
import { retentionOf, type Retention } from '../storage/retention.ts';
import { Cluster } from './cluster.ts';
import { defaultMemoryLimit, toMemoryLimit } from './memory-limit.ts';
import { takeOver } from './take-over.ts';
import { keepUp } from './upkeep.ts';

export interface OpenClusterOptions {
  readonly dataDir: string;
  /** A whole path, in which new jobs keep their checkpoints. By default they are in the data folder. */
  readonly checkpointDir?: string;
  readonly slots?: number;
  /** For each job that sets none: bytes, or a size such as `2g`. */
  readonly memoryLimit?: number | string;
  readonly retention?: Partial<Retention>;
  readonly sqlLimits?: Partial<SqlLimits>;
  /** A job to run from the start, unless it is among those that are resumed. */
  readonly demo?: { readonly file: string; readonly name: string };
}

export interface OpenCluster {
  readonly cluster: Cluster;
  /** Reads what earlier servers left, waits for `listen`, and then resumes their jobs. */
  readonly start: <T>(listen: () => Promise<T>) => Promise<T>;
  /** Lets go of the data folder, once the cluster has been closed. */
  readonly release: () => void;
}

export async function openCluster(options: OpenClusterOptions): Promise<OpenCluster> {
  const { slots = Math.max(16, 2 * availableParallelism()), demo, sqlLimits, checkpointDir } = options;
  const memoryLimit = toMemoryLimit(options.memoryLimit ?? defaultMemoryLimit());
  const data = await claimDataFolder(options.dataDir);
  let cluster: Cluster;
  try {
    cluster = new Cluster({
      data,
      checkpointDir,
      slots,
      memoryLimit,
      sqlLimits,
      retention: retentionOf(options.retention),
    });
  } catch (error) {
    data.release();
    throw error;
  }
  let endUpkeep: (() => void) | undefined;
  return {
    cluster,
    release() {
      endUpkeep?.();
      cluster.history.close();
      data.release();
    },
    async start(listen) {
      const resumed = await takeOver(cluster);
      const needsDemo = demo && !resumed.some(({ spec }) => spec.isDemo);
      const bundle = needsDemo && (await bundleJob({ file: demo.file }));
      const listening = await listen();
      cluster.log.info(`The server has started, with ${slots} slots. Jobs to resume: ${resumed.length}`);
      for (const job of resumed) cluster.admissions.launch(job);
      cluster.phase = 'ready';
      cluster.spare.renew();
      endUpkeep = keepUp(cluster);
      if (bundle) {
        const spec = { name: demo.name, cwd: process.cwd(), args: [], isDemo: true };
        await cluster.admissions.submit(spec, bundle, { allowDuplicateName: true });
      }
      return listening;
    },
  };
}
