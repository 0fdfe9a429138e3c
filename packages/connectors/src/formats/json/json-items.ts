// Reads the items of a file that is one array, or values that follow each other, without holding more than one.

import { isUtf8 } from 'node:buffer';
import { Unreadable, UsageError, type Batch } from '@millrace/core';
import { LF } from '../../lines/line-ends.ts';
import { bomBytes, notUtf8, NOT_UTF8 } from '../../lines/utf8.ts';
import { COMMA, faultOf } from '../byte-text.ts';
import type { Input } from '../file-format.ts';
import { LEFT_OUT } from '../format.ts';
import { windows } from '../windows.ts';
import type { JsonDecoder } from './json-decoder.ts';
import { CLOSE_BRACKET, OPEN_BRACE, OPEN_BRACKET } from './json-tokens.ts';
import { skipSpace, valueEnd } from './value-ends.ts';

/** Items may share a line, so they are counted themselves. Their offsets start here, to be told from those of lines. */
export const FIRST_ITEM_OFFSET = 2 ** 31;

export interface ItemCursor {
  readonly place: 'before array' | 'in array' | 'after array' | 'between values';
  readonly byte: number;
  /** How many of each come before `byte`. */
  readonly items: number;
  readonly lines: number;
}

export async function* readItems<T>(
  input: Input,
  cursor: ItemCursor,
  decoder: JsonDecoder<T>,
): AsyncGenerator<Batch<T, ItemCursor>, void> {
  let { place, items, lines } = cursor;
  for await (const window of windows(input, cursor.byte, Infinity, () => FIRST_ITEM_OFFSET + items)) {
    const { bytes, position, isEnd } = window;
    const records: (T | Unreadable)[] = [];
    const offsets: number[] = [];
    let counted = 0;
    const lineAt = (at: number): number => {
      for (; counted < at; counted++) if (bytes[counted] === LF) lines++;
      return lines + 1;
    };
    const fault = (at: number, what: string): UsageError =>
      new UsageError(`Line ${lineAt(at)} of ${input.name} ${what}`);

    // A byte order mark may come in pieces.
    if (position === 0 && bytes.length < 3 && !isEnd) continue;
    let at = bomBytes(bytes, position);
    while ((at = skipSpace(bytes, at)) < bytes.length) {
      const byte = bytes[at];
      if (place === 'after array') throw fault(at, `goes on after the array. ${IF_NOT_ITEMS}`);
      if (place === 'before array' && byte !== OPEN_BRACKET)
        throw fault(at, `does not start an array. ${IF_NOT_ITEMS}`);
      if (place === 'before array' || byte === COMMA || (place === 'in array' && byte === CLOSE_BRACKET)) {
        if (byte !== COMMA) place = byte === OPEN_BRACKET ? 'in array' : 'after array';
        at++;
        continue;
      }
      let end = valueEnd(bytes, at);
      if (end < 0 && !isEnd) break;
      if (end < 0 && (byte === OPEN_BRACE || byte === OPEN_BRACKET)) throw fault(at, NEVER_CLOSES);
      if (end < 0) end = bytes.length;
      try {
        const record = decoder.value(bytes, at, end);
        if (record !== LEFT_OUT) records.push(record);
      } catch (error) {
        const own = bytes.subarray(at, end);
        const [why, raw] = isUtf8(own) ? [faultOf(error), own.toString()] : [NOT_UTF8, notUtf8(own).raw];
        records.push(new Unreadable(why, raw, { file: input.name, line: lineAt(at), item: items + 1 }));
      }
      if (offsets.length < records.length) offsets.push(FIRST_ITEM_OFFSET + items);
      items++;
      at = end;
    }
    if (isEnd && place === 'in array') throw fault(at, 'ends the file inside its array: the file is cut short');
    lineAt((window.used = at));
    if (at > 0) yield { records, offsets, next: { place, byte: position + at, items, lines } };
  }
}

const IF_NOT_ITEMS =
  "If the records are not the items of one array, set the option layout of json() to 'lines' or 'concatenated'";
const NEVER_CLOSES = 'opens a bracket that never closes: the file is cut short, or a bracket is missing';
