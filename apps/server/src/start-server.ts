import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { bundleJob, type LaunchOptions } from '@millrace/launcher';
import { createApp } from './http/app.ts';
import { listenOnLoopback } from './http/listen.ts';
import { Cluster } from './jobs/cluster.ts';
import type { Supervised } from './jobs/supervise.ts';
import { claimDataFolder } from './storage/data-folder.ts';
import { takeOver } from './storage/leftovers.ts';
import { DEFAULT_RETENTION, type Retention } from './storage/retention.ts';

export interface ServerOptions {
  /** 0 takes any free port. */
  readonly port: number;
  readonly dataDir: string;
  readonly dashboardDir: string;
  readonly slots?: number;
  /** How many ended jobs, and how many bytes of their files, are kept. */
  readonly retention?: Retention;
  /** A job to run from the start, unless it is among those that are resumed. */
  readonly demo?: { readonly file: string; readonly name: string };
}

export interface Server {
  readonly url: string;
  /** Resolves once the server has stopped, by `close()` or by `DELETE /cluster`. */
  readonly closed: Promise<void>;
  /** Like `launchJob`, but the job shows in this server, which never resumes it. With `stdio: 'inherit'` its output is copied to ours. */
  watch(launch: LaunchOptions): { readonly id: string; readonly process: Supervised };
  /** Suspends every job with a last checkpoint, waits for their processes to end, and stops listening. */
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<Server> {
  const { slots = Math.max(16, 2 * availableParallelism()), retention = DEFAULT_RETENTION, demo } = options;
  const data = await claimDataFolder(options.dataDir);
  const cluster = new Cluster({ data, slots, retention });
  let shutDown!: () => void;
  const requested = new Promise<void>((resolve) => (shutDown = resolve));
  const app = await createApp({ cluster, dashboardDir: resolve(options.dashboardDir), shutDown });
  const closed = requested
    .then(() => cluster.close())
    .then(() => app.close())
    .finally(data.release);
  const close = (): Promise<void> => {
    shutDown();
    return closed;
  };

  try {
    const resumed = await takeOver(data.jobsDir, retention);
    const needsDemo = demo && ![...resumed.values()].some(({ spec }) => spec.isDemo);
    const bundle = needsDemo && (await bundleJob({ file: demo.file }));
    const port = await listenOnLoopback(app, options.port);
    for (const [id, stored] of resumed) cluster.launch(id, stored);
    if (bundle) await cluster.submit({ name: demo.name, cwd: process.cwd(), args: [], isDemo: true }, bundle);
    return {
      url: `http://localhost:${port}`,
      closed,
      close,
      watch: (launch) => cluster.watch(launch),
    };
  } catch (error) {
    await close();
    throw error;
  }
}
