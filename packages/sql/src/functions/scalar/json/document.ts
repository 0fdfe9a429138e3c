// JSON as the JSON functions see it. `JSON.parse` will not do: it rounds numbers, and drops the zero of 1.50.

import { quoteJson } from '../../../values/json.ts';

export class JsonNumber {
  readonly written: string;

  constructor(written: string) {
    this.written = written;
  }

  /** As Java prints a BigDecimal. */
  toString(): string {
    if (/^-?[1-9][\d.]*$/.test(this.written)) return this.written;
    const [mantissa, power = 0] = this.written.split(/e/i);
    const [whole, fraction = ''] = mantissa.replace('-', '').split('.');
    const digits = (whole + fraction).replace(/^0+(?=\d)/, '');
    const sign = mantissa.startsWith('-') && digits !== '0' ? '-' : '';
    const scale = fraction.length - Number(power);
    const exponent = digits.length - 1 - scale;
    if (scale >= 0 && exponent >= -6) return sign + withPoint(digits.padStart(scale + 1, '0'), scale);
    return `${sign}${withPoint(digits, digits.length - 1)}E${exponent > 0 ? '+' : ''}${exponent}`;
  }
}

function withPoint(digits: string, scale: number): string {
  return scale === 0 ? digits : `${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

export type Json = null | boolean | string | JsonNumber | Json[] | Map<string, Json>;

const DEEPEST = 1000;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d{1,9})?/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const WORDS = [true, false, null];
const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,:[]{}');

let text = '';
let at = 0;
let last: Json | undefined;

/** Undefined if it is not JSON. The last is remembered, since a query often asks several things of one. */
export function parseJson(given: string): Json | undefined {
  if (given === text) return last;
  [text, at] = [given, 0];
  const value = readValue(0);
  return (last = peek() < 0 ? value : undefined);
}

/** The next character that is not white space, or -1. */
function peek(): number {
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code !== 0x20 && code !== 0x0a && code !== 0x0d && code !== 0x09) return code;
  }
  return -1;
}

function skip(code: number): boolean {
  return peek() === code && ++at > 0;
}

function readValue(depth: number): Json | undefined {
  if (skip(QUOTE)) return readString();
  if (depth < DEEPEST && skip(OPEN_OBJECT)) return readObject(depth + 1);
  if (depth < DEEPEST && skip(OPEN_ARRAY)) return readArray(depth + 1);
  NUMBER.lastIndex = at;
  if (NUMBER.test(text)) return new JsonNumber(text.slice(at, (at = NUMBER.lastIndex)));
  const word = WORDS.find((each) => text.startsWith(String(each), at));
  if (word !== undefined) at += String(word).length;
  return word;
}

function readString(): string | undefined {
  const start = at;
  for (let isEscaped = false; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE)
      return isEscaped ? (JSON.parse(text.slice(start - 1, ++at)) as string) : text.slice(start, at++);
    if (code < 0x20) break;
    if (code !== BACKSLASH) continue;
    ESCAPE.lastIndex = at++;
    if (!ESCAPE.test(text)) break;
    isEscaped = true;
  }
  return undefined;
}

function readArray(depth: number): Json | undefined {
  const elements: Json[] = [];
  if (skip(CLOSE_ARRAY)) return elements;
  do {
    const value = readValue(depth);
    if (value === undefined) return undefined;
    elements.push(value);
  } while (skip(COMMA));
  return skip(CLOSE_ARRAY) ? elements : undefined;
}

function readObject(depth: number): Json | undefined {
  const members = new Map<string, Json>();
  if (skip(CLOSE_OBJECT)) return members;
  do {
    const name = skip(QUOTE) ? readString() : undefined;
    const value = name !== undefined && skip(COLON) ? readValue(depth) : undefined;
    if (value === undefined) return undefined;
    members.set(name!, value);
  } while (skip(COMMA));
  return skip(CLOSE_OBJECT) ? members : undefined;
}

export function isScalar(value: Json): value is null | boolean | string | JsonNumber {
  return !Array.isArray(value) && !(value instanceof Map);
}

export function writeJson(value: Json): string {
  if (isScalar(value)) return typeof value === 'string' ? quoteJson(value) : String(value);
  if (Array.isArray(value)) return `[${value.map(writeJson).join(',')}]`;
  return objectText(Array.from(value, ([name, member]) => [name, writeJson(member)]));
}

/** From names and the JSON of their values. As in Flink, they are sorted, and the last of one name wins. */
export function objectText(members: Iterable<readonly [string, string]>): string {
  const sorted = [...new Map(members)].sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${sorted.map(([name, json]) => `${quoteJson(name)}:${json}`).join(',')}}`;
}
