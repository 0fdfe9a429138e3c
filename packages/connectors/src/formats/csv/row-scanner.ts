// Finds the fields of a row, by RFC 4180. As in spreadsheets, a quote is text unless it starts its field.

import { UsageError } from '@millrace/core';
import { CR, LF } from '../../lines/line-ends.ts';
import { NOT_UTF8 } from '../../lines/utf8.ts';
import { ByteText, SPACE, TAB } from '../byte-text.ts';
import type { CsvSettings } from './csv-options.ts';
import { unguarded } from './formulas.ts';

/** Four times what a spreadsheet has. */
const MAX_FIELDS = 65_536;
const QUOTED = 1;
const HAS_QUOTES_INSIDE = 2;
const NOT_ASCII = 0x80;
const HASH = 0x23;

export const NEVER_CLOSES = 'opens a quote that never closes';
const TEXT_AFTER_QUOTE = 'has a quote that is not closed where its field ends. A quote inside quotes must be doubled';
const TOO_WIDE = `has more than ${MAX_FIELDS} fields`;

export class RowScanner {
  readonly text = new ByteText();
  /** Of the last row: how many fields it has, and where the content of each lies. */
  count = 0;
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  /** Where it ends without its line ending, and with it, and how many lines it takes. */
  end = 0;
  next = 0;
  lines = 0;
  private readonly flags: number[] = [];
  /** Where the last bad quote showed. A later row that is inside quotes on the way there would end the same way. */
  private faultAt = 0;
  private fault = NEVER_CLOSES;
  private readonly delimiter: number;
  private readonly quote: number;
  private readonly padding: number;
  private readonly guardsFormulas: boolean;
  private readonly hasComments: boolean;

  constructor(delimiter: string, { quote = '"', trim = true, guardFormulas = true, hasComments = false }: CsvSettings) {
    this.hasComments = hasComments;
    this.delimiter = delimiter.charCodeAt(0);
    this.quote = quote ? quote.charCodeAt(0) : -1;
    this.padding = trim && this.delimiter !== SPACE ? SPACE : -1;
    this.guardsFormulas = guardFormulas;
  }

  show(bytes: Buffer): void {
    this.text.show(bytes);
    this.faultAt = 0;
  }

  /**
   * Scans the row at `start`, and gives its fault if it has one. A row with a bad quote is taken to be its first line alone,
   * so that a stray quote cannot swallow those that follow.
   */
  scan(start: number, limit: number): string | undefined {
    const { text, delimiter, quote, padding, starts, ends, flags } = this;
    const { bytes, view } = text;
    if (this.hasComments && bytes[start] === HASH) return void this.passLine(start, limit);
    const delimiters = Math.imul(delimiter, 0x01010101);
    const end = limit | 0;
    let at = start | 0;
    let count = 0;
    let lines = 1;
    for (; ; at++) {
      // The byte at `at`. The end counts as a line's.
      let byte = at < end ? bytes[at] : LF;
      while (byte === padding) byte = ++at < end ? bytes[at] : LF;
      let from = at;
      let to: number;
      let allBits = 0;
      let flag = 0;
      if (byte === quote) {
        flag = QUOTED;
        for (from = ++at; ; at++) {
          if (at >= end) return this.fail(start, end, NEVER_CLOSES, at);
          byte = bytes[at];
          if (byte === quote) {
            if (at + 1 === end || bytes[at + 1] !== quote) break;
            flag |= HAS_QUOTES_INSIDE;
            at++;
          } else if (byte <= CR && (byte === CR || (byte === LF && bytes[at - 1] !== CR))) {
            if (at < this.faultAt) return this.fail(start, end, this.fault, this.faultAt);
            lines++;
          }
          allBits |= byte;
        }
        to = at;
        do byte = ++at < end ? bytes[at] : LF;
        while (byte === padding);
        if (byte !== delimiter && byte !== LF && byte !== CR) return this.fail(start, end, TEXT_AFTER_QUOTE, at);
      } else {
        for (at = passField(view, at, end, delimiters); ; at++) {
          byte = at < end ? bytes[at] : LF;
          if (byte === delimiter || byte === LF || byte === CR) break;
          allBits |= byte;
        }
        for (to = at; to > from && bytes[to - 1] === padding;) to--;
      }
      starts[count] = from;
      ends[count] = to;
      flags[count] = flag | (allBits & NOT_ASCII);
      if (count <= MAX_FIELDS) count++;
      if (byte !== delimiter) break;
    }
    this.count = count;
    this.endAt(at, end, lines);
    return count > MAX_FIELDS ? TOO_WIDE : undefined;
  }

  isQuoted(index: number): boolean {
    return (this.flags[index] & QUOTED) !== 0;
  }

  /** Whether the fields from this one on hold nothing. `""` is a string, unless the file quotes every field. */
  isBlankFrom(first: number, quotesAll: boolean): boolean {
    const { bytes } = this.text;
    for (let index = first; index < this.count; index++) {
      if (!quotesAll && this.isQuoted(index)) return false;
      for (let at = this.starts[index]; at < this.ends[index]; at++) {
        if (bytes[at] !== SPACE && bytes[at] !== TAB) return false;
      }
    }
    return true;
  }

  /** Throws a `UsageError` if it is not UTF-8. */
  string(index: number): string {
    return this.flags[index] === 0 ? this.text.ascii(this.starts[index], this.ends[index]) : this.unusualString(index);
  }

  private unusualString(index: number): string {
    const flag = this.flags[index];
    const start = this.starts[index];
    let text = flag & NOT_ASCII ? this.text.utf8(start, this.ends[index]) : this.text.ascii(start, this.ends[index]);
    if (text === undefined) throw new UsageError(NOT_UTF8);
    if (flag & HAS_QUOTES_INSIDE) {
      const quote = String.fromCharCode(this.quote);
      text = text.replaceAll(quote + quote, quote);
    }
    return this.guardsFormulas && flag & QUOTED ? unguarded(text) : text;
  }

  /** Passes a line, whatever it holds. */
  passLine(start: number, end: number): void {
    const { bytes } = this.text;
    let at = start;
    while (at < end && bytes[at] !== LF && bytes[at] !== CR) at++;
    this.count = 0;
    this.endAt(at, end, 1);
  }

  private fail(start: number, end: number, fault: string, at: number): string {
    if (at > this.faultAt) [this.fault, this.faultAt] = [fault, at];
    this.passLine(start, end);
    return fault;
  }

  private endAt(at: number, end: number, lines: number): void {
    const { bytes } = this.text;
    this.end = at;
    this.next = Math.min(end, at + (at + 1 < end && bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1));
    this.lines = lines;
  }
}

/** As `passPlain`, but quicker: it has one stop, given four times over, and leaves the last three bytes to its caller. */
function passField(view: DataView, start: number, end: number, delimiters: number): number {
  let at = start;
  for (const wordsEnd = (end - 3) | 0; at < wordsEnd; at = (at + 4) | 0) {
    const word = view.getInt32(at, true);
    const found = (word | (word - 0x20202020) | ((word ^ delimiters) - 0x01010101)) & 0x80808080;
    if (found !== 0) return (at + ((31 - Math.clz32(found & -found)) >> 3)) | 0;
  }
  return at;
}
