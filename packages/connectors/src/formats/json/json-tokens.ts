import { CR, LF } from '../../lines/line-ends.ts';
import { ALSE, ByteText, COMMA, NULL, POINT, QUOTE, SPACE, TAB, TRUE, ZERO } from '../byte-text.ts';
import { readIsoTime } from '../values/iso-time.ts';
import { exactNumber } from './exact-json.ts';

export const BACKSLASH = 0x5c;
export const OPEN_BRACKET = 0x5b;
export const CLOSE_BRACKET = 0x5d;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;
export const NINE = 0x39;

const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const IS_IN_NUMBER = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\d.eE+-]/.test(String.fromCharCode(byte))));

/** A field's name with its quotes and colon: how many bytes that is, and the bytes, four to a number. */
interface Name {
  readonly length: number;
  readonly words: readonly number[];
}

export function toName(name: string): Name {
  const bytes = Buffer.from(`${JSON.stringify(name)}:`);
  const padded = Buffer.concat([bytes], bytes.length + 3);
  return {
    length: bytes.length,
    words: Array.from({ length: padded.length >> 2 }, (_, i) => padded.readInt32LE(4 * i)),
  };
}

/** Of plain ASCII: where it lies, if a small integer can say so. */
export function lazyOrText(text: ByteText, start: number, end: number): number | string {
  return end - start < 256 && start < 1 << 22 ? (start << 8) | (end - start) : text.ascii(start, end);
}

export function isJsonSpace(byte: number): boolean {
  return byte === SPACE || byte === LF || byte === CR || byte === TAB;
}

/**
 * The tokens of JSON, for generated readers. Whatever is not as expected gives `undefined` or throws, and leaves `at`
 * anywhere: `JSON.parse` then reads the record again, and has the last word.
 */
export class JsonTokens {
  readonly text = new ByteText();
  at = 0;
  end = 0;
  /** Whether a line's end also ends the record. */
  private isLine = false;

  show(bytes: Buffer, start: number, end: number, isLine: boolean): void {
    this.text.show(bytes);
    this.at = start;
    this.end = end;
    this.isLine = isLine;
  }

  /** The first byte of the next token, which `at` then points to; -1 at the end. */
  peek(): number {
    const byte = this.at < this.end ? this.text.bytes[this.at] : -1;
    return byte > SPACE ? byte : this.peekPastSpace();
  }

  private peekPastSpace(): number {
    const { bytes } = this.text;
    for (; this.at < this.end; this.at++) {
      const byte = bytes[this.at];
      if (this.isLine ? byte !== SPACE && byte !== TAB : !isJsonSpace(byte)) return byte;
    }
    return -1;
  }

  /** Passes any comma, the name and its colon, and peeks. If they do not come next, it passes only spaces and gives -1. */
  passName({ length, words }: Name, needsComma: boolean): number {
    const first = this.peek();
    const start = this.at;
    if (needsComma) {
      if (first !== COMMA) return -1;
      this.at++;
      this.peek();
    }
    const { at } = this;
    const { view } = this.text;
    const last = words.length - 1;
    let difference = at + length < this.end && at + 4 * words.length <= this.text.size ? 0 : 1;
    for (let i = 0; i <= last && difference === 0; i++) {
      difference = (view.getInt32(at + 4 * i, true) ^ words[i]) << (i < last ? 0 : 8 * (-length & 3));
    }
    this.at = difference === 0 ? at + length : start;
    return difference === 0 ? this.peek() : -1;
  }

  /** At a token, whose first byte is given. */
  scalar(first: number): unknown {
    if (first === QUOTE) return this.string();
    if (first > NINE) return this.word();
    const value = this.shortNumber();
    if (value === value) return value;
    const text = this.numberText();
    return text === undefined ? undefined : exactNumber(text);
  }

  /** At a quote, for a field that nobody wants. */
  skipString(): unknown {
    const start = this.at + 1;
    const at = this.text.passPlain(start, this.end, QUOTE, BACKSLASH);
    return this.passQuote(at) || this.restOfString(start, at, false);
  }

  /** As `scalar`, for a field that nobody wants and that is no string. */
  skipScalar(first: number): unknown {
    const { text, end } = this;
    if (first > NINE) return this.word();
    const at = text.passDigits(this.at, end);
    const isWhole = first > ZERO && (at === end || !IS_IN_NUMBER[text.bytes[at]]);
    if (!isWhole) return this.shortNumber() >= -Infinity || this.numberText();
    this.at = at;
    return true;
  }

  /** NaN, with nothing passed, unless a double holds the number for sure. */
  shortNumber(): number {
    const { text } = this;
    const value = text.number(this.at, this.end, POINT);
    if (value !== value || (text.numberEnd < this.end && IS_IN_NUMBER[text.bytes[text.numberEnd]])) return NaN;
    this.at = text.numberEnd;
    return value;
  }

  numberText(): string | undefined {
    const start = this.at;
    while (this.at < this.end && IS_IN_NUMBER[this.text.bytes[this.at]]) this.at++;
    const text = this.text.ascii(start, this.at);
    return NUMBER.test(text) ? text : undefined;
  }

  /** At a quote. NaN, with nothing passed, unless the string is a time as `readIsoTime` takes it. */
  isoTime(needsZone: boolean): number {
    const quoteAt = this.at;
    const at = this.text.passPlain(quoteAt + 1, this.end, QUOTE, BACKSLASH);
    const time = this.passQuote(at) ? readIsoTime(this.text.bytes, quoteAt + 1, at, needsZone) : NaN;
    if (time !== time) this.at = quoteAt;
    return time;
  }

  /** At a quote. */
  string(): string | undefined {
    const start = this.at + 1;
    const at = this.text.passPlain(start, this.end, QUOTE, BACKSLASH);
    return this.passQuote(at) ? this.text.ascii(start, at) : this.restOfString(start, at, true);
  }

  /** At a quote. As `string`, but a short and plain one is only a number, for `stringOf` to make it if it is needed. */
  lazyString(): number | string | undefined {
    const start = this.at + 1;
    const at = this.text.passPlain(start, this.end, QUOTE, BACKSLASH);
    if (!this.passQuote(at)) return this.restOfString(start, at, true);
    return lazyOrText(this.text, start, at);
  }

  stringOf(lazy: unknown): unknown {
    return typeof lazy === 'number' ? this.text.ascii(lazy >> 8, (lazy >> 8) + (lazy & 255)) : lazy;
  }

  private passQuote(at: number): boolean {
    this.at = at + 1;
    return at < this.end && this.text.bytes[at] === QUOTE;
  }

  /** For a string that is plain ASCII only up to `from`. */
  private restOfString(start: number, from: number, isWanted: boolean): string | undefined {
    const { end, text } = this;
    const { bytes } = text;
    let hasEscape = false;
    for (let at = from; at < end && bytes[at] >= SPACE; at++) {
      if (bytes[at] === QUOTE) {
        this.at = at + 1;
        // Lines are known to be UTF-8.
        if (!isWanted && !hasEscape && this.isLine) return '';
        const content = text.utf8(start, at);
        return hasEscape && content !== undefined ? (JSON.parse(`"${content}"`) as string) : content;
      }
      if (bytes[at] === BACKSLASH) {
        hasEscape = true;
        at++;
      }
    }
    return undefined;
  }

  word(): boolean | null | undefined {
    const isFalse = this.text.bytes[this.at] === 0x66;
    this.at += isFalse ? 5 : 4;
    const letters = this.at <= this.end ? this.text.view.getInt32(this.at - 4, true) : 0;
    if (isFalse) return letters === ALSE ? false : undefined;
    return letters === TRUE ? true : letters === NULL ? null : undefined;
  }
}
