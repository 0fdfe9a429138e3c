import { UsageError } from '@millrace/core';
import type { Client, ClientConfig } from 'pg';
import type { Server } from '../database/server.ts';
import { connectWithTls, type TlsSettings } from '../database/tls.ts';

/** Values then have one spelling, whatever the server, the database and the role are set to. */
const SETTINGS = {
  TimeZone: 'UTC',
  DateStyle: 'ISO, YMD',
  IntervalStyle: 'postgres',
  bytea_output: 'hex',
  extra_float_digits: '3',
  client_encoding: 'UTF8',
  standard_conforming_strings: 'on',
  array_nulls: 'on',
};
/** The server would otherwise keep the locks of a job whose machine has vanished for two hours. */
const KEEPALIVES = { tcp_keepalives_idle: '30', tcp_keepalives_interval: '10', tcp_keepalives_count: '6' };
/** A checkpoint counts on what the server has acknowledged. */
const DURABLE =
  "CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'local', false) END";
/** A commit or a scan that is too long for it would be so again after each restart. It came with PostgreSQL 17. */
const UNHURRIED =
  "CASE WHEN current_setting('transaction_timeout', true) <> '0' THEN set_config('transaction_timeout', '0', false) END";

/** A client that gives every value as text. `signal` ends the attempt, and later the connection. */
export async function connectPostgres(
  server: Server,
  signal: AbortSignal,
  more: ClientConfig & { replication?: 'database' } = {},
): Promise<Client> {
  const { Client } = (await import('pg')).default;
  const { host, port, database, username, password = '', applicationName, schemas } = server;

  async function connect(tls: TlsSettings | undefined): Promise<Client> {
    signal.throwIfAborted();
    let asksForCleartext = false;
    const client = new Client({
      host,
      port,
      database,
      user: username,
      // The library would otherwise look for one in the environment.
      password: () => (asksForCleartext && server.tls.mode === 'prefer' ? refuseCleartext(server) : password),
      application_name: applicationName,
      ssl: tls ? { ...tls, host, ...(!tls.checksName && { checkServerIdentity: () => undefined }) } : false,
      enableChannelBinding: true,
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
      types: { getTypeParser: () => (text: string) => text },
      ...more,
    });
    client.connection.once('authenticationCleartextPassword', () => (asksForCleartext = true));
    // A statement that is under way fails too, and so does the next.
    client.on('error', () => {});
    const destroy = (): void => void client.connection.stream.destroy();
    signal.addEventListener('abort', destroy);
    client.once('end', () => signal.removeEventListener('abort', destroy));
    try {
      await client.connect();
      const settings = Object.entries({
        ...SETTINGS,
        ...KEEPALIVES,
        ...(schemas !== undefined && { search_path: schemas }),
      });
      const calls = settings.map(([name, value]) => `set_config('${name}', ${client.escapeLiteral(value)}, false)`);
      // A replication connection takes no parameters.
      await client.query(`SELECT ${calls.join(', ')}, ${DURABLE}, ${UNHURRIED}`);
      return client;
    } catch (error) {
      destroy();
      throw error;
    }
  }

  return connectWithTls(server.tls, connect, ({ message }) => message.includes('does not support SSL'));
}

/** Whoever answers at the address could ask for it, whatever way of logging in the real server has. */
function refuseCleartext({ label }: Server): never {
  throw new UsageError(
    `${label} asks for the password itself, and nothing proves that it is the real server. Add sslmode=verify-full ` +
      'to the URL, or, on a network that you trust, sslmode=require or sslmode=disable',
  );
}
