import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { UsageError } from '@millrace/core';
import { lockFolder } from '@millrace/launcher';

/** Of the layout, and of the files with no version of their own: logs, output, code, jars and pushed records. */
const FORMAT = 1;

export interface DataFolder {
  readonly path: string;
  readonly historyFile: string;
  readonly logFile: string;
  readonly jobsDir: string;
  readonly savepointsDir: string;
  readonly release: () => void;
}

/** Takes the folder for this server alone: a second one would resume the same jobs. */
export async function claimDataFolder(path: string): Promise<DataFolder> {
  const refuse = (error: Error): never => {
    throw new UsageError(`The data folder cannot be used (${error.message}). Choose another with --data-dir.`);
  };
  const formatFile = resolve(path, 'format');
  const format = existsSync(formatFile) ? (await readFile(formatFile, 'utf8').catch(refuse)).trim() : undefined;
  if (format !== undefined && format !== String(FORMAT)) {
    throw new UsageError(
      `${formatFile} names the format version ${format}, and this millrace reads up to ${FORMAT}. Use the release that wrote it, or a later one.`,
    );
  }
  const jobsDir = resolve(path, 'jobs');
  for (const folder of [jobsDir, resolve(path, 'logs')]) await mkdir(folder, { recursive: true }).catch(refuse);
  const release = await lockFolder(path).catch(refuse);
  if (!release) {
    throw new UsageError(
      `Another server is using the data folder ${resolve(path)}. Shut it down, or choose another with --data-dir.`,
    );
  }
  if (format === undefined) await noteFormat(formatFile).catch(refuse);
  const files = { historyFile: resolve(path, 'history.db'), logFile: resolve(path, 'logs', 'server') };
  return { path: resolve(path), ...files, jobsDir, savepointsDir: resolve(path, 'savepoints'), release };
}

async function noteFormat(file: string): Promise<void> {
  await writeFile(`${file}.draft`, `${FORMAT}\n`, { flush: true });
  await rename(`${file}.draft`, file);
}
