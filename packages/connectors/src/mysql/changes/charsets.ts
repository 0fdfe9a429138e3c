import { TextDecoder } from 'node:util';

type Decode = (bytes: Buffer) => string;

/** MySQL's latin1 is Windows-1252, in which these stand for the bytes from 0x80 on. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Only those of which every character is decoded as the server does it. */
const ENCODINGS = new Map([
  ['ucs2', 'utf-16be'],
  ['utf16', 'utf-16be'],
  ['utf16le', 'utf-16le'],
  ['latin2', 'iso-8859-2'],
  ['cp1250', 'windows-1250'],
  ['cp1251', 'windows-1251'],
  ['koi8r', 'koi8-r'],
  ['gbk', 'gbk'],
]);

/** Undefined for a character set that cannot be read. */
export function textDecoderOf(charset: string): Decode | undefined {
  if (charset.startsWith('utf8') || charset === 'ascii' || charset === 'binary') return (bytes) => bytes.toString();
  if (charset === 'latin1')
    return (bytes) =>
      bytes.toString('latin1').replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252[char.charCodeAt(0) - 0x80]);
  if (!ENCODINGS.has(charset)) return undefined;
  const decoder = new TextDecoder(ENCODINGS.get(charset), { ignoreBOM: true });
  return (bytes) => decoder.decode(bytes);
}
