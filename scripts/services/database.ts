// What the PostgreSQL and MySQL test servers share.

import { chown, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ServerCommand, ServerProcess } from './server-process.ts';

const NOBODY = { uid: 65_534, gid: 65_534 };

/** Neither server runs as root. */
export const SERVER_ACCOUNT: ServerCommand['user'] = process.getuid?.() === 0 ? NOBODY : undefined;

export const ADMINISTRATOR = { username: 'millrace', password: 'millrace-secret' };

export interface DatabaseServerOptions {
  /** The server's own, such as `{ wal_level: 'logical' }` or `{ 'log-bin': 'binlog' }`. */
  readonly settings?: Readonly<Record<string, string | number>>;
}

/** Starting it again keeps its port and data. */
export interface DatabaseServer extends ServerProcess {
  /** With the administrator's name and password, and an empty database. */
  readonly url: string;
  readonly port: number;
  /** Ends the server and removes its data. */
  close(): Promise<void>;
}

export async function serverFolder(name: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), `millrace-${name}-`));
  if (SERVER_ACCOUNT) await chown(folder, SERVER_ACCOUNT.uid, SERVER_ACCOUNT.gid);
  return folder;
}

export function asFlags(settings: NonNullable<DatabaseServerOptions['settings']>): string[] {
  return Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
}
