import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { UsageError } from '@millrace/core';
import { lockFolder } from '@millrace/launcher';

export interface DataFolder {
  readonly jobsDir: string;
  readonly savepointsDir: string;
  readonly release: () => void;
}

/** Takes the folder for this server alone: a second one would resume the same jobs. */
export async function claimDataFolder(path: string): Promise<DataFolder> {
  const refuse = (error: Error): never => {
    throw new UsageError(`The data folder cannot be used (${error.message}). Choose another with --data-dir.`);
  };
  const jobsDir = resolve(path, 'jobs');
  await mkdir(jobsDir, { recursive: true }).catch(refuse);
  const release = await lockFolder(path).catch(refuse);
  if (!release) {
    throw new UsageError(
      `Another server is using the data folder ${resolve(path)}. Shut it down, or choose another with --data-dir.`,
    );
  }
  return { jobsDir, savepointsDir: resolve(path, 'savepoints'), release };
}
