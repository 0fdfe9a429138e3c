// Ends the job's process when its launcher is gone, or when it takes too much memory. It has a thread of its own, as any
// other may be in an endless loop.

import { readFileSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { workerData } from 'node:worker_threads';
import { lifelineFd } from '../messages.ts';
import { usedBytesIn } from '../used-memory.ts';

const checkEveryMs = 100;

const die = (): void => void process.kill(process.pid, 'SIGKILL');

function usedBytes(): number {
  return process.platform === 'linux'
    ? usedBytesIn(readFileSync('/proc/self/status', 'latin1'))
    : process.memoryUsage.rss();
}

function check(limit: number): void {
  let used: number;
  try {
    used = usedBytes();
  } catch {
    // The job may have used up its file descriptors for a moment.
    return;
  }
  if (used <= limit) return;
  writeSync(lifelineFd, String(used));
  die();
}

new Socket({ fd: (workerData as number | undefined) ?? lifelineFd, writable: false })
  .on('close', die)
  .on('error', die)
  .once('data', (limit) => setInterval(check, checkEveryMs, Number(limit)));
