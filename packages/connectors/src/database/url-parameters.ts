import { UsageError } from '@millrace/core';

const KNOWN = [
  ...(['user', 'password', 'currentschema', 'applicationname'] as const),
  ...(['sslmode', 'sslrootcert', 'sslcert', 'sslkey'] as const),
  ...(['ssl', 'usessl', 'requiressl', 'verifyservercertificate'] as const),
] as const;

/** They tune a JDBC driver, or ask for what is always done here. */
const HARMLESS = new Set(
  `allowmultiqueries allowpublickeyretrieval autoreconnect cacheprepstmts characterencoding connectiontimezone
  connecttimeout defaultrowfetchsize logintimeout preparethreshold prepstmtcachesize prepstmtcachesqllimit
  rewritebatchedinserts rewritebatchedstatements servertimezone sockettimeout stringtype tcpkeepalive tinyint1isbit
  usecursorfetch useserverprepstmts useunicode`.split(/\s+/),
);

export type UrlParameters = Partial<Record<(typeof KNOWN)[number], string>>;

/** Their names count without case, `_` and `-`, so that libpq's, JDBC's and MySQL's spellings all work. */
export function readUrlParameters({ searchParams }: URL, who: string): UrlParameters {
  const parameters: UrlParameters = {};
  for (const [given, value] of searchParams) {
    const name = given.toLowerCase().replace(/[_-]/g, '');
    const known = KNOWN.find((each) => each === name);
    if (known) parameters[known] = value;
    else if (!HARMLESS.has(name)) {
      // What follows a password may be the rest of it.
      const shown = parameters.password === undefined ? ` ${JSON.stringify(given)}` : ' after the password';
      throw new UsageError(`${who} does not know the URL's parameter${shown}. It takes ${KNOWN.join(', ')}`);
    }
  }
  return parameters;
}
