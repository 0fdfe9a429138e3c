// Other processes of the engine's that must neither outlive their parent nor take all memory, as a job's must not.

import { spawn, type ChildProcess } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { engineFiles } from './engine-files.ts';
import { lifelineFd } from './messages.ts';

/** `entry` is the name of a built file, which calls `startWatchdog`. It is talked to by messages alone. */
export function spawnWatched(entry: string, memoryLimit: number): ChildProcess {
  const child = spawn(process.execPath, [fileURLToPath(engineFiles.entry(entry))], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc', 'pipe'],
  });
  const lifeline = child.stdio?.[lifelineFd] as Duplex | undefined;
  lifeline?.on('error', () => {}).resume();
  lifeline?.write(String(memoryLimit));
  return child;
}

/** The process dies when the pipe with this descriptor closes. */
export function startWatchdog(lifeline = lifelineFd): void {
  new Worker(engineFiles.watchdog, { execArgv: [], workerData: lifeline }).unref();
}
