import { BIGINT, STRING } from '../../../types/sql-type.ts';
import type { Exact } from '../../../values/value.ts';
import { long, optional, plain, type Scalars, text } from '../../overloads.ts';

/** The parts as they are written. `URL` would encode and tidy them, and Java does neither. */
const URL_PARTS =
  /^(https?|ftp|file|jar|mailto):(?:\/\/((?:([^/?#@]*)@)?(\[[^\]/]*\]|[^/?#:]*)(?::\d*)?)(?=[/?#]|$)|(?!\/\/))(([^?#]*)(?:\?([^#]*))?)(?:#([^]*))?$/i;
const POSITIONS = new Map(
  ['PROTOCOL', 'AUTHORITY', 'USERINFO', 'HOST', 'FILE', 'PATH', 'QUERY', 'REF'].map((part, i) => [part, i + 1]),
);

function parseUrl(url: string, part: string, key?: string): string | null {
  const [parts, position] = [URL_PARTS.exec(url.trim()), POSITIONS.get(part)];
  if (!parts || !position || (key !== undefined && part !== 'QUERY')) return null;
  const found = parts[position] ?? (part === 'HOST' ? '' : null);
  if (key === undefined) return part === 'PROTOCOL' ? found.toLowerCase() : found;
  const parameter = found?.split('&').find((each) => each.startsWith(`${key}=`));
  return parameter?.slice(key.length + 1) ?? null;
}

function decodeUrl(given: string): string | null {
  if (/%(?![\da-f]{2})/i.test(given)) return null;
  const decodeRun = (run: string): string => Buffer.from(run.replaceAll('%', ''), 'hex').toString();
  return given.replaceAll('+', ' ').replace(/(?:%[\da-f]{2})+/gi, decodeRun);
}

/** Of fewer than four parts, the last is still the last byte. */
function addressToNumber(address: string): number | null {
  if (!/^\d+(?:\.\d+){0,3}$/.test(address)) return null;
  const parts = address.split('.').map(Number);
  if (parts.some((part) => part > 255)) return null;
  return parts.reduce((sum, part, i) => sum + part * (i === parts.length - 1 ? 1 : 256 ** (3 - i)), 0);
}

function numberToAddress(value: Exact): string | null {
  return value < 0 || value > 0xffffffff
    ? null
    : [24, 16, 8, 0].map((bits) => (Number(value) >>> bits) & 255).join('.');
}

export const URLS: Scalars = {
  PARSE_URL: plain('PARSE_URL(url, part[, key])', [text, text, optional(text)], STRING, parseUrl),
  URL_ENCODE: plain('URL_ENCODE(text)', [text], STRING, (given: string) =>
    String(new URLSearchParams({ '': given })).slice(1),
  ),
  URL_DECODE: plain('URL_DECODE(text)', [text], STRING, decodeUrl),
  INET_ATON: plain('INET_ATON(address)', [text], BIGINT, addressToNumber),
  INET_NTOA: plain('INET_NTOA(number)', [long], STRING, numberToAddress),
};
