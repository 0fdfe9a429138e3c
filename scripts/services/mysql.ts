// A real server on loopback: Debian's package mariadb-server, or the MySQL server whose path is in MYSQLD.

import { execFile } from 'node:child_process';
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

export async function launchMysql({ settings }: DatabaseServerOptions = {}): Promise<DatabaseServer> {
  const { username, password } = ADMINISTRATOR;
  const { MYSQLD, PATH } = process.env;
  const env = { ...process.env, PATH: `${PATH}:/usr/sbin` };
  const [port, folder] = await Promise.all([steadyPort(), serverFolder('mysql')]);
  const storage = ['--no-defaults', ...asFlags({ datadir: join(folder, 'data'), tmpdir: folder })];
  const [installer, flag] = MYSQLD ? [MYSQLD, '--initialize-insecure'] : ['mariadb-install-db', '--skip-test-db'];
  await promisify(execFile)(installer, [...storage, flag], { cwd: folder, env, ...SERVER_ACCOUNT });
  const setUp = [
    'SET sql_log_bin = 0;',
    'CREATE DATABASE IF NOT EXISTS test CHARACTER SET utf8mb4;',
    `CREATE USER IF NOT EXISTS ${username} IDENTIFIED BY '${password}';`,
    `GRANT ALL ON *.* TO ${username} WITH GRANT OPTION;`,
  ];
  await writeFile(join(folder, 'set-up.sql'), setUp.join('\n') + '\n');
  const usual = {
    port,
    'bind-address': LOOPBACK,
    socket: join(folder, 'socket'),
    'init-file': join(folder, 'set-up.sql'),
    'skip-name-resolve': 'on',
    // What a killed server wrote is still in the system's cache.
    'innodb-flush-log-at-trx-commit': 2,
    ...(MYSQLD && { mysqlx: 'off' }),
  };
  const server = await startInFolder(folder, {
    program: MYSQLD ?? 'mariadbd',
    args: [...storage, ...asFlags({ ...usual, ...settings })],
    cwd: folder,
    env,
    user: SERVER_ACCOUNT,
    isReady: (output) => output.includes('ready for connections'),
  });
  return { ...server, url: `mysql://${username}:${password}@${LOOPBACK}:${port}/test`, port };
}
