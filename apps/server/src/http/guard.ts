// The server runs whatever it is sent, so no page of another site may reach it through the user's browser.

import type { IncomingHttpHeaders } from 'node:http';
import { Refusal } from './errors.ts';

const LOOPBACK = /^(?:localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/i;

export const SECURITY_HEADERS = {
  'content-security-policy': [
    "default-src 'self'",
    // The dashboard's components and editor make their style sheets at run time.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

/**
 * The Host check defeats DNS rebinding; its port is free, so that a tunnel works.
 * The Origin check stops other pages, also those on other ports of this machine.
 */
export function refuseForeign({ host = '', origin }: IncomingHttpHeaders): Refusal | undefined {
  const own = LOOPBACK.exec(host);
  if (!own)
    return new Refusal(403, `The Host "${host}" is refused: address this server as localhost, 127.0.0.1 or [::1]`);
  if (origin === undefined) return undefined;
  const page = origin.startsWith('http://') ? LOOPBACK.exec(origin.slice('http://'.length)) : null;
  if (page && page[1] === own[1]) return undefined;
  return new Refusal(403, `The Origin "${origin}" is refused: only this server's own pages may call it`);
}
