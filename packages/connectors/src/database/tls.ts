import { readFile } from 'node:fs/promises';
import type { SecureContextOptions } from 'node:tls';
import { requireOptions, UsageError } from '@millrace/core';
import type { DatabaseOptions } from './server.ts';
import type { UrlParameters } from './url-parameters.ts';

type Mode = 'disable' | 'prefer' | 'require' | 'verify-ca' | 'verify-full';

/** By the names that libpq, MySQL and MariaDB have for them. */
const MODES = new Map<string, Mode>([
  ['disable', 'disable'],
  ['disabled', 'disable'],
  ['allow', 'prefer'],
  ['prefer', 'prefer'],
  ['preferred', 'prefer'],
  ['require', 'require'],
  ['required', 'require'],
  ['trust', 'require'],
  ['verify-ca', 'verify-ca'],
  ['verify-full', 'verify-full'],
  ['verify-identity', 'verify-full'],
]);

export interface Tls {
  readonly mode: Mode;
  readonly given: SecureContextOptions;
  readonly files: Record<'ca' | 'cert' | 'key', string | undefined>;
}

export interface TlsSettings extends SecureContextOptions {
  readonly rejectUnauthorized: boolean;
  readonly checksName: boolean;
}

export function tlsOf(option: DatabaseOptions['tls'], parameters: UrlParameters, who: string): Tls {
  const given = option === undefined || option === true ? {} : option;
  requireOptions(given, ['ca', 'cert', 'key', 'passphrase'], `${who}'s tls`);
  const { sslmode, sslrootcert: ca, sslcert: cert, sslkey: key } = parameters;
  const isSetUp = (option ?? ca ?? cert) !== undefined;
  const mode =
    sslmode === undefined ? impliedMode(parameters, isSetUp) : MODES.get(sslmode.toLowerCase().replace('_', '-'));
  if (!mode) throw new UsageError(`${who} takes an sslmode of disable, prefer, require, verify-ca or verify-full`);
  if (isSetUp && (mode === 'disable' || mode === 'prefer'))
    throw new UsageError(`${who} has settings for TLS, and a URL that does not ask for TLS`);
  // As in libpq, an authority that is given is also used.
  return { mode: mode === 'require' && (ca ?? given.ca) ? 'verify-ca' : mode, given, files: { ca, cert, key } };
}

function impliedMode({ ssl, usessl, requiressl, verifyservercertificate }: UrlParameters, isSetUp: boolean): Mode {
  const flag = (ssl ?? usessl ?? requiressl)?.toLowerCase();
  if ((ssl ?? usessl)?.toLowerCase() === 'false') return 'disable';
  if (!isSetUp && (flag ?? 'false') === 'false' && verifyservercertificate !== 'true') return 'prefer';
  return verifyservercertificate === 'false' ? 'require' : 'verify-full';
}

/** Connects as the mode says. `lacksTls` knows the error for a server that has none. */
export async function connectWithTls<Client>(
  { mode, given, files }: Tls,
  connect: (settings: TlsSettings | undefined) => Promise<Client>,
  lacksTls: (error: NodeJS.ErrnoException) => boolean,
): Promise<Client> {
  if (mode === 'disable') return connect(undefined);
  const read = (path: string | undefined): Promise<Buffer> | undefined =>
    path === undefined
      ? undefined
      : readFile(path).catch((error: Error) => {
          throw new UsageError(`Cannot read a file for TLS: ${error.message}`);
        });
  const [ca, cert, key] = [await read(files.ca), await read(files.cert), await read(files.key)];
  const checks = { rejectUnauthorized: mode.startsWith('verify'), checksName: mode === 'verify-full' };
  try {
    return await connect({ ca, cert, key, ...given, ...checks });
  } catch (error) {
    if (mode === 'prefer' && lacksTls(error as Error)) return connect(undefined);
    throw error;
  }
}
