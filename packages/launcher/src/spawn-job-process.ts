import { spawn, type ChildProcess } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { LaunchOptions } from './contract.ts';
import { engineFiles } from './engine-files.ts';
import { heapFlags } from './memory-limit.ts';
import type { Preparation } from './messages.ts';
import { environmentDefaults } from './tuning.ts';

export type ProcessOptions = Pick<LaunchOptions, 'stdio' | 'memoryLimit' | 'parallelism' | 'checkpointDir'>;

/** More would compete with the script for the cores, or hold memory for nothing. */
const MOST_EARLY_WORKERS = 2;

/** It loads the engine, and learns its job from its first message. */
export function spawnJobProcess(options: ProcessOptions): ChildProcess {
  const { stdio, memoryLimit, parallelism = 1, checkpointDir } = options;
  const flags = heapFlags(memoryLimit);
  const preparation: Preparation = {
    workers: Math.min(parallelism, MOST_EARLY_WORKERS),
    locking: checkpointDir !== undefined,
  };
  return spawn(process.execPath, [...flags, fileURLToPath(engineFiles.jobProcess), JSON.stringify(preparation)], {
    env: { ...environmentDefaults, ...process.env, MILLRACE_TOKEN: undefined, MILLRACE_READ_TOKEN: undefined },
    stdio: [stdio === 'inherit' ? 'inherit' : 'ignore', stdio, stdio, 'ipc', 'pipe'],
  });
}
