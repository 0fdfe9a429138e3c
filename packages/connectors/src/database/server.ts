import { unescape } from 'node:querystring';
import type { SecureContextOptions } from 'node:tls';
import { type Duration, LONGEST_TIMER_MS, requireOptions, toMilliseconds, UsageError } from '@millrace/core';
import type { Dialect } from './dialect.ts';
import { type Tls, tlsOf } from './tls.ts';
import { readUrlParameters } from './url-parameters.ts';

export interface DatabaseOptions {
  /** As in `postgres://app@db:5432/shop?sslmode=verify-full` or `mysql://app@db/shop`, with or without `jdbc:`. */
  readonly url: string;
  readonly username?: string;
  readonly password?: string;
  /** Insists on TLS and checks the server's certificate and name, unless the URL has an `sslmode`. */
  readonly tls?: true | Pick<SecureContextOptions, 'ca' | 'cert' | 'key' | 'passphrase'>;
  /** How long connecting, or one statement, may take. The default is a minute. */
  readonly timeout?: Duration;
}

export interface Server {
  readonly dialect: Dialect;
  /** As in "PostgreSQL at db:5432". */
  readonly label: string;
  readonly host: string;
  readonly port: number;
  readonly database: string;
  readonly username: string;
  readonly password: string | undefined;
  /** PostgreSQL's search path. */
  readonly schemas: string | undefined;
  readonly applicationName: string;
  readonly tls: Tls;
  readonly timeout: number;
}

const SERVER_OPTIONS = ['url', 'username', 'password', 'tls', 'timeout'];

/** Checks a connector's options, of which `own` are not about the server. No message repeats the URL. */
export function toServer(dialect: Dialect, options: DatabaseOptions, own: readonly string[], who: string): Server {
  requireOptions(options, [...own, ...SERVER_OPTIONS], who);
  const refuse = (fault: string): never => {
    throw new UsageError(`${who} ${fault}`);
  };
  const example = `${dialect.schemes[0]}://user@localhost:${dialect.port}/database`;
  const url =
    parseUrl(dialect, String(options.url).replace(/^jdbc:/, '')) ??
    refuse(`needs a url such as '${example}', with one host. Percent-encode a password in it`);
  const parameters = readUrlParameters(url, who);
  const port = Number(url.port) || dialect.port;
  const timeout = Math.min(toMilliseconds(options.timeout ?? '1m', 'timeout'), LONGEST_TIMER_MS);
  if (timeout === 0) refuse('needs a timeout of more than 0');
  return {
    dialect,
    label: `${dialect.name} at ${url.hostname}:${port}`,
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port,
    database: unescape(url.pathname.slice(1)),
    username: options.username ?? parameters.user ?? (unescape(url.username) || refuse('needs a username')),
    password: options.password ?? parameters.password ?? (unescape(url.password) || undefined),
    schemas: parameters.currentschema,
    applicationName: parameters.applicationname ?? 'millrace',
    tls: tlsOf(options.tls, parameters, who),
    timeout,
  };
}

function parseUrl({ schemes }: Dialect, text: string): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const isValid = url && schemes.includes(url.protocol.slice(0, -1)) && /^[^,]+$/.test(url.hostname);
  return isValid && /^\/[^/@]+$/.test(url.pathname) && !url.hash ? url : undefined;
}
