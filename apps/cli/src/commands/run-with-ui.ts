import type { LaunchOptions } from '@millrace/launcher';
import { startServer } from '@millrace/server';
import { dashboardDir } from '../installed-files.ts';
import { defaultPort } from '../options.ts';
import { jobPage } from '../remote.ts';
import type { RunningJob } from './run.ts';

/** Launches one job under a server that lasts as long as `use` does. */
export async function withDashboard<T>(
  { port = defaultPort, dataDir }: { port?: number; dataDir: string },
  launchOptions: () => LaunchOptions,
  use: (job: RunningJob) => Promise<T>,
): Promise<T> {
  const server = await startServer({ port, dataDir, dashboardDir });
  try {
    const { id, process: job } = server.watch(launchOptions());
    console.error(`Dashboard: ${jobPage(server.url, id)}`);
    return await use(job);
  } finally {
    await server.close();
  }
}
