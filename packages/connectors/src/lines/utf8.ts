import { isAscii, transcode } from 'node:buffer';
import { Unreadable } from '@millrace/core';
import { anyNewline } from './line-ends.ts';

/** Goes on from "The record". */
export const NOT_UTF8 =
  "is not UTF-8 text. If the file has another encoding, name it in fileSource's encoding option, " +
  "such as 'windows-1252' or 'utf-16le'";

/** For many lines of valid UTF-8 at once, where it is over twice as fast as `toString`. A BOM is kept. */
export function decodeBlock(bytes: Buffer): string {
  return isAscii(bytes) ? bytes.toString('latin1') : transcode(bytes, 'utf8', 'utf16le').toString('utf16le');
}

/** Lines in ASCII get one byte to a unit, whatever is around them. Splitting and searching them is quicker so. */
export function decodeLines(bytes: Buffer): string[] {
  const text = decodeBlock(bytes);
  const lines = anyNewline.split(text);
  if (text.length === bytes.length) return lines;
  const undecoded = anyNewline.split(bytes.toString('latin1'));
  for (let i = 0; i < lines.length; i++) if (lines[i].length === undecoded[i].length) lines[i] = undecoded[i];
  return lines;
}

export function notUtf8(record: Uint8Array): Unreadable {
  return new Unreadable(NOT_UTF8, Uint8Array.from(record));
}

/** The size of the byte order mark at the start of these bytes, if they are at the start of a file. */
export function bomBytes(bytes: Buffer, position: number): number {
  return position === 0 && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
}
