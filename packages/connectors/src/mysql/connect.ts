import { once } from 'node:events';
import { connect as connectSocket } from 'node:net';
import type { Connection, ConnectionOptions, SslOptions } from 'mysql2';
import type { Server } from '../database/server.ts';
import { connectWithTls, type TlsSettings } from '../database/tls.ts';

/** Whatever the server is set to, a value that does not fit is refused, and one that is stored can be written back. */
const SETTINGS =
  "SET NAMES utf8mb4, time_zone = '+00:00', autocommit = 1, completion_type = 'NO_CHAIN', " +
  "sql_select_limit = 18446744073709551615, sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION'";

/** `signal` ends the attempt, and later the connection. */
export async function connectMysql(
  server: Server,
  signal: AbortSignal,
  more: ConnectionOptions = {},
): Promise<Connection> {
  const { createConnection } = (await import('mysql2')).default;
  const { host, port, database, username, password, applicationName } = server;

  async function connect(tls: TlsSettings | undefined): Promise<Connection> {
    signal.throwIfAborted();
    const socket = connectSocket({ host, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: 30_000 });
    // The library tells TLS no name for an address, and Node would then check the certificate against "localhost".
    Object.assign(socket, { _host: host });
    const destroy = (): void => void socket.destroy(new Error('The connector has closed it'));
    signal.addEventListener('abort', destroy);
    socket.once('close', () => signal.removeEventListener('abort', destroy));
    const connection = createConnection({
      stream: socket,
      host,
      database,
      user: username,
      password,
      connectAttributes: { program_name: applicationName },
      connectTimeout: 0,
      ssl: tls && ({ ...tls, verifyIdentity: tls.checksName } as SslOptions),
      flags: ['-LOCAL_FILES'],
      supportBigNumbers: true,
      bigNumberStrings: true,
      dateStrings: true,
      jsonStrings: true,
      maxPreparedStatements: 64,
      ...more,
    });
    // A statement that is under way fails too, and so does the next.
    connection.on('error', () => {});
    try {
      await once(connection, 'connect');
      await connection.promise().query(SETTINGS);
      return connection;
    } catch (error) {
      destroy();
      throw error;
    }
  }

  return connectWithTls(server.tls, connect, ({ code }) => code === 'HANDSHAKE_NO_SSL_SUPPORT');
}
