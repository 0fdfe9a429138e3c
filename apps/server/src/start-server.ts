import { mkdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { UsageError } from '@millrace/core';
import { bundleJob, type LaunchOptions } from '@millrace/launcher';
import { createApp } from './http/app.ts';
import { listenOnLoopback } from './http/listen.ts';
import { Cluster } from './jobs/cluster.ts';
import type { Supervised } from './jobs/supervise.ts';
import { pruneLeftovers } from './storage/job-folder.ts';
import { DEFAULT_RETENTION, type Retention } from './storage/retention.ts';

export interface ServerOptions {
  /** 0 takes any free port. */
  readonly port: number;
  readonly dataDir: string;
  readonly dashboardDir: string;
  readonly slots?: number;
  /** How many ended jobs, and how many bytes of their files, are kept. */
  readonly retention?: Retention;
  /** A job to run from the start. */
  readonly demo?: { readonly file: string; readonly name: string };
}

export interface Server {
  readonly url: string;
  /** Resolves once the server has stopped, by `close()` or by `DELETE /cluster`. */
  readonly closed: Promise<void>;
  /** Like `launchJob`, but the job shows in this server. With `stdio: 'inherit'` its output is copied to ours. */
  watch(launch: LaunchOptions): { readonly id: string; readonly process: Supervised };
  /** Cancels every job, waits for their processes to end, and stops listening. */
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<Server> {
  const { slots = Math.max(16, 2 * availableParallelism()), retention = DEFAULT_RETENTION, demo } = options;
  const jobsDir = resolve(options.dataDir, 'jobs');
  await mkdir(jobsDir, { recursive: true }).catch((error: Error) => {
    throw new UsageError(`The data folder cannot be used (${error.message}). Choose another with --data-dir.`);
  });
  await pruneLeftovers(jobsDir, retention);

  const cluster = new Cluster({ jobsDir, slots, retention });
  let shutDown!: () => void;
  const requested = new Promise<void>((resolve) => (shutDown = resolve));
  const app = await createApp({ cluster, dashboardDir: resolve(options.dashboardDir), shutDown });
  const closed = requested.then(() => cluster.close()).then(() => app.close());
  const close = (): Promise<void> => {
    shutDown();
    return closed;
  };

  try {
    const bundle = demo && (await bundleJob({ file: demo.file }));
    const port = await listenOnLoopback(app, options.port);
    if (bundle) cluster.start({ name: demo.name, bundle, cwd: process.cwd(), args: [] });
    return {
      url: `http://localhost:${port}`,
      closed,
      close,
      watch: (launch) => cluster.start({ ...launch, owner: launch }),
    };
  } catch (error) {
    await close();
    throw error;
  }
}
