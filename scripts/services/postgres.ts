// A real PostgreSQL server on loopback. It needs initdb on the PATH, or Debian's package postgresql.

import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  ADMINISTRATOR,
  asFlags,
  type DatabaseServer,
  type DatabaseServerOptions,
  SERVER_ACCOUNT,
  serverFolder,
} from './database.ts';
import { LOOPBACK, steadyPort } from './ports.ts';
import { startInFolder } from './server-process.ts';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

function program(name: string): string {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort().reverse() : [];
  return versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin', name)).find(existsSync) ?? name;
}

export async function launchPostgres({ settings }: DatabaseServerOptions = {}): Promise<DatabaseServer> {
  const { username, password } = ADMINISTRATOR;
  const [port, folder] = await Promise.all([steadyPort(), serverFolder('postgres')]);
  const [data, pwfile] = [join(folder, 'data'), join(folder, 'password')];
  await writeFile(pwfile, password);
  const setUp = asFlags({ pgdata: data, username, pwfile, auth: 'scram-sha-256', encoding: 'UTF8', locale: 'C' });
  await promisify(execFile)(program('initdb'), [...setUp, '--no-sync'], { cwd: folder, ...SERVER_ACCOUNT });
  // What a killed server wrote is still in the system's cache, so it loses nothing without fsync.
  const usual = { port, listen_addresses: LOOPBACK, unix_socket_directories: '', fsync: 'off' };
  const server = await startInFolder(folder, {
    program: program('postgres'),
    args: ['-D', data, ...asFlags({ ...usual, ...settings })],
    cwd: folder,
    user: SERVER_ACCOUNT,
    // SIGTERM would wait for every client to leave, and SIGKILL would leave the server's children running.
    signals: { stop: 'SIGINT', kill: 'SIGQUIT' },
    isReady: (output) => output.includes('ready to accept connections'),
  });
  return { ...server, url: `postgres://${username}:${password}@${LOOPBACK}:${port}/postgres`, port };
}
