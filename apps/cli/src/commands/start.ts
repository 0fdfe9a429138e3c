import { resolve } from 'node:path';
import { dashboardDir, demoJob } from '../installed-files.ts';
import { defaultPort } from '../options.ts';
import { onStopSignal } from '../signals.ts';
import { startDetached } from './start-detached.ts';

export interface StartOptions {
  readonly port?: number;
  readonly dataDir: string;
  readonly slots?: number;
  readonly demo?: boolean;
  readonly detach?: boolean;
}

export async function start({ port = defaultPort, dataDir, slots, demo, detach }: StartOptions): Promise<void> {
  if (detach) return startDetached(dataDir);

  const { startServer } = await import('@millrace/server');
  const server = await startServer({
    port,
    dataDir: resolve(dataDir),
    slots,
    dashboardDir,
    demo: demo ? demoJob : undefined,
  });
  onStopSignal(() => {
    console.log('Stopping. Running jobs take a last checkpoint, and resume at the next start.');
    void server.close();
  });
  console.log(`millrace is running at ${server.url}`);
  // Tells `start --detach`, if that is the parent, that it can return.
  process.send?.(server.url, () => {});
  await server.closed;
}
