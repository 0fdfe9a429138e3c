// A column's value, from the text that a server writes for it in UTC. What no value of the usual class can hold is kept
// so that it can be written back: NaN and infinities as numbers, and anything else, such as a zero date, as its text.

import { Decimal, Timestamp } from '@millrace/core';
import type { ColumnType } from './table.ts';

const MOMENT = /^(\d{4,})-(\d\d)-(\d\d)(?: (\d\d):(\d\d):(\d\d)(?:\.(\d{1,6}))?(?:\+00)?)?( BC)?$/;
const ESCAPED = /\\(.)/gs;

export type TextParser = (text: string) => unknown;

/** Bytes and arrays are in PostgreSQL's spelling. */
export function textParser(type: ColumnType): TextParser {
  switch (type.kind) {
    case 'boolean':
      return (text) => text === 't';
    case 'integer':
    case 'double':
      return Number;
    case 'float':
      return (text) => Math.fround(Number(text));
    case 'bigint':
      return BigInt;
    case 'decimal':
      return parseDecimal;
    case 'text':
    case 'json':
      return (text) => text;
    case 'time':
      return (text) => (text.includes('.') ? text.replace(/\.?0*$/, '') : text);
    case 'bytes':
      return (text) => new Uint8Array(Buffer.from(text.slice(2), 'hex'));
    case 'date':
    case 'timestamp':
    case 'instant':
      return parseMoment;
    case 'array':
      return arrayParser(textParser(type.element), type.delimiter);
  }
}

function parseDecimal(text: string): unknown {
  if (!/\d$/.test(text)) return Number(text);
  try {
    return Decimal.parse(text);
  } catch {
    return text;
  }
}

function parseMoment(text: string): unknown {
  if (text.endsWith('infinity')) return text === 'infinity' ? Infinity : -Infinity;
  const [, year, month, day, hour = 0, minute = 0, second = 0, fraction = '', era] = MOMENT.exec(text) ?? [];
  const date = new Date(0);
  date.setUTCFullYear(era ? 1 - Number(year) : Number(year), Number(month) - 1, Number(day));
  if (date.getUTCMonth() !== Number(month) - 1) return text;
  const microseconds = Number(fraction.padEnd(6, '0'));
  const time = date.setUTCHours(Number(hour), Number(minute), Number(second), Math.floor(microseconds / 1000));
  if (Number.isNaN(time)) return text;
  return microseconds % 1000 === 0 ? date : new Timestamp(time, (microseconds % 1000) * 1000);
}

function arrayParser(parse: TextParser, delimiter: string): TextParser {
  return (text) => {
    // One whose first index is not 1 starts with its bounds.
    if (text[0] !== '{') return text;
    const open: unknown[][] = [[]];
    for (let at = 0; at < text.length; at++) {
      const start = at;
      const items = open.at(-1)!;
      if (text[at] === '{') items.push(open[open.push([]) - 1]);
      else if (text[at] === '}') open.pop();
      else if (text[at] === '"') {
        for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
        items.push(parse(text.slice(start + 1, at).replace(ESCAPED, '$1')));
      } else if (text[at] !== delimiter) {
        while (at + 1 < text.length && text[at + 1] !== delimiter && text[at + 1] !== '}') at++;
        const item = text.slice(start, at + 1);
        items.push(item === 'NULL' ? null : parse(item));
      }
    }
    return open[0][0];
  };
}
