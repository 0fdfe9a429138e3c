import { BYTES, STRING } from '../../../types/sql-type.ts';
import { bytes, notNull, type Scalars, takes, text } from '../../overloads.ts';
import { cached, checking, patternError } from '../cached.ts';

interface Charset {
  encode(text: string): Buffer;
  decode(bytes: Buffer): string;
}

const bigEndian = (given: string): Buffer => Buffer.from(given, 'utf16le').swap16();
const decoded = (label: string, given: Buffer): string => new TextDecoder(label, { ignoreBOM: true }).decode(given);
const narrow = (given: string, others: RegExp): Buffer => Buffer.from(given.replace(others, '?'), 'latin1');

const CHARSETS = new Map<string, Charset>(
  Object.entries({
    UTF8: { encode: (given) => Buffer.from(given), decode: (given) => given.toString() },
    USASCII: {
      encode: (given) => narrow(given, /\P{ASCII}/gu),
      decode: (given) => given.toString('latin1').replace(/\P{ASCII}/gu, '\ufffd'),
    },
    ISO88591: {
      encode: (given) => narrow(given, /[\u0100-\u{10ffff}]/gu),
      decode: (given) => given.toString('latin1'),
    },
    UTF16LE: { encode: (given) => Buffer.from(given, 'utf16le'), decode: (given) => decoded('utf-16le', given) },
    UTF16BE: { encode: bigEndian, decode: (given) => decoded('utf-16be', given) },
    UTF16: {
      encode: (given) => bigEndian(given && `\ufeff${given}`),
      decode: (given) =>
        new TextDecoder(given[0] === 0xff && given[1] === 0xfe ? 'utf-16le' : 'utf-16be').decode(given),
    },
  } satisfies Record<string, Charset>),
);

const charsetOf = cached((name) => {
  const charset = CHARSETS.get(name.toUpperCase().replace(/[-_]/g, ''));
  if (charset) return charset;
  throw patternError('character set', name, 'is not one of US-ASCII, ISO-8859-1, UTF-8, UTF-16BE, UTF-16LE and UTF-16');
});

export const CHARSET_FUNCTIONS: Scalars = {
  ENCODE: {
    usage: 'ENCODE(text, character set)',
    resolve: checking(takes([text, text], notNull(BYTES)), 1, charsetOf),
    implement: () => (given: string, name: string) => charsetOf(name).encode(given).toString('latin1'),
  },
  DECODE: {
    usage: 'DECODE(bytes, character set)',
    resolve: checking(takes([bytes, text], notNull(STRING)), 1, charsetOf),
    implement: () => (given: string, name: string) => charsetOf(name).decode(Buffer.from(given, 'latin1')),
  },
};
