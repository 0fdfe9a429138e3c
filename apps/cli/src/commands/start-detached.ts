import { fork } from 'node:child_process';
import { closeSync, fstatSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '@millrace/core';
import { cliFile } from '../installed-files.ts';

/** Runs this same command again in the background, and returns once that server listens. */
export async function startDetached(dataDir: string): Promise<void> {
  mkdirSync(dataDir, { recursive: true });
  const logFile = join(dataDir, 'server.log');
  const log = openSync(logFile, 'a');
  const earlierBytes = fstatSync(log).size;
  const args = process.argv.slice(2).filter((arg) => arg !== '--detach');
  const server = fork(cliFile, args, { detached: true, stdio: ['ignore', log, log, 'ipc'] });
  closeSync(log);

  const url = await new Promise<string>((resolve, reject) => {
    server.once('message', resolve).once('error', reject);
    server.once('exit', () => {
      const logged = readFileSync(logFile).toString('utf8', earlierBytes).trim();
      reject(new UsageError(logged || 'The server ended before it listened'));
    });
  });
  server.disconnect();
  server.unref();
  console.log(`millrace is running at ${url} as process ${server.pid}, and logs to ${logFile}`);
  console.log(`Stop it with: millrace shutdown --server ${url}`);
}
