import { SqlError, type Span } from '../../sql-error.ts';
import { node, optional, rule, token, type Syntax } from '../syntax.ts';
import { Text } from '../tokens.ts';

const C_ESCAPES: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

function character(digits: string, radix: number, at: Span): string {
  const code = /^[\da-f]+$/i.test(digits) ? parseInt(digits, radix) : NaN;
  if (code <= 0x10ffff) return String.fromCodePoint(code);
  throw new SqlError('This string has an escape that stands for no character.', at);
}

/** `E'a\tb'`. */
function withCEscapes(body: string, at: Span): string {
  return body.replace(/''|\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2}|u.{4}|U.{8}|[^])/g, (escape) => {
    if (/\d/.test(escape[1]) && escape[1] < '8') return character(escape.slice(1), 8, at);
    if (escape.length > 2 || /u/i.test(escape[1])) return character(escape.slice(2), 16, at);
    return C_ESCAPES[escape[1]] ?? escape[1];
  });
}

/** `U&'\00e9'`, where `mark` is the backslash. */
function withUnicodeEscapes(body: string, mark: string, at: Span): string {
  if (mark.length !== 1 || /[\da-f+\s"']/i.test(mark)) throw new SqlError('UESCAPE cannot be this.', at);
  const quoted = `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return body.replace(new RegExp(`${quoted}(${quoted}|\\+.{6}|.{4}|)`, 'g'), (_, code: string) =>
    code === mark ? mark : character(code.replace(/^\+(?=.{6})/, ''), 16, at),
  );
}

export const string: Syntax<string> = rule(
  'string',
  node([token(Text), optional('UESCAPE', token(Text))], ({ image }, mark, at) => {
    const quote = image.indexOf("'");
    const prefix = image.slice(0, quote).toUpperCase();
    const body = image.slice(quote + 1, -1);
    if (mark && prefix !== 'U&') throw new SqlError("UESCAPE belongs to a string written as U&'…'.", at);
    if (prefix === 'E') return withCEscapes(body, at);
    const plain = body.replaceAll("''", "'");
    return prefix === 'U&' ? withUnicodeEscapes(plain, mark?.image.slice(1, -1) ?? '\\', at) : plain;
  }),
);
