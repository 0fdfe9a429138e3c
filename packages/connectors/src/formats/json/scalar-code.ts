// Code for the usual spellings of scalars. Whatever else may stand in their place is left to general code.

import type { Generator } from '@millrace/core';
import { EXACT_DIGITS, MINUS, POINT, POWERS_OF_TEN, QUOTE, ZERO } from '../byte-text.ts';
import { readIsoTime } from '../values/iso-time.ts';
import { BACKSLASH, lazyOrText } from './json-tokens.ts';

/**
 * Reading one leaves it in `held`. A `number` has up to 15 digits, of which `scale` follow the point. A `time` is in
 * milliseconds. A `lazyString` is for `tokens.stringOf`.
 */
export type Token =
  | 'string'
  | 'lazyString'
  | 'skippedString'
  | 'time'
  | 'zonedTime'
  | 'number'
  | 'skippedNumber'
  | 'numberText'
  | 'boolean'
  | 'null';

/** If the token comes next and the test holds, this is the value. */
export type Quick = readonly [token: Token, test: string, value: string];

/** What a function that holds this code starts with. */
export const LOCALS = `const { end, text } = tokens, { view } = text, wordsEnd = end < text.size - 3 ? end : text.size - 3;
  let at, byte, held, scale;`;

const [N, T, F, E] = Array.from('ntfe', (letter) => letter.charCodeAt(0));
const fourOf = (byte: number): number => byte * 0x01010101;

const CALLS: Readonly<Record<Token, string>> = {
  string: `byte === ${QUOTE} && (held = tokens.string()) !== undefined`,
  lazyString: `byte === ${QUOTE} && (held = tokens.lazyString()) !== undefined`,
  skippedString: `byte === ${QUOTE} && (held = tokens.skipString()) !== undefined`,
  time: `byte === ${QUOTE} && (held = tokens.isoTime(false)) === held`,
  zonedTime: `byte === ${QUOTE} && (held = tokens.isoTime(true)) === held`,
  number: '(held = tokens.shortNumber(), scale = text.scale, held === held)',
  skippedNumber: '(held = tokens.shortNumber()) === held',
  numberText: '(held = tokens.numberText()) !== undefined',
  boolean: `(byte === ${T} || byte === ${F}) && (held = tokens.word()) !== undefined`,
  null: `byte === ${N} && (held = tokens.word()) !== undefined`,
};

/** An expression for the value that starts with `byte`. */
export function scalarExpression(quicks: readonly Quick[], general: string): string {
  const tries = quicks.reduceRight(
    (rest, [token, test, value]) => `${CALLS[token]} && ${test} ? ${value} : (tokens.at = at, ${rest})`,
    general,
  );
  return `(at = tokens.at, ${tries})`;
}

/**
 * Statements that pass the token with no call, and then run `use`; or else do nothing. V8 would inline the methods of
 * `tokens` for only the first few fields of a record. Empty for a token that is not worth it.
 */
export function scanStatements(
  generator: Generator,
  [token, test, value]: Quick,
  use: (value: string) => string,
): string {
  const finish = (after: string): string => `if (${test}) { tokens.at = ${after}; ${use(value)} }`;
  const ofString = (held: string, isFit = 'true'): string =>
    plainString(`held = ${held}; if (${isFit}) ${finish('at + 1')}`);
  switch (token) {
    case 'string':
      return ofString('text.ascii(from, at)');
    case 'lazyString':
      return ofString(`${generator.bind(lazyOrText)}(text, from, at)`);
    case 'skippedString':
      return ofString('true');
    case 'time':
    case 'zonedTime':
      return ofString(
        `${generator.bind(readIsoTime)}(text.bytes, from, at, ${token === 'zonedTime'})`,
        'held === held',
      );
    case 'number':
    case 'skippedNumber':
      return shortNumber(generator, finish('at'), token === 'number');
    default:
      return '';
  }
}

/** As `ByteText.passPlain`. */
function plainString(then: string): string {
  return `if (byte === ${QUOTE}) {
    const from = tokens.at + 1;
    for (at = from; at < wordsEnd; at += 4) {
      const word = view.getInt32(at, true);
      const isStop = ((word ^ ${fourOf(QUOTE)}) - ${fourOf(1)}) | ((word ^ ${fourOf(BACKSLASH)}) - ${fourOf(1)});
      const found = (word | (word - ${fourOf(0x20)}) | isStop) & ${fourOf(0x80) | 0};
      if (found !== 0) { at += (32 - Math.clz32(~found & (found - 1))) >> 3; break; }
    }
    if (at < end && view.getUint8(at) === ${QUOTE}) { ${then} }
  }`;
}

/** As `ByteText.number`. Any other byte that a number may have is a fault, which the next token shows. */
function shortNumber(generator: Generator, then: string, isWanted: boolean): string {
  const digits = `for (; at < end && (digit = view.getUint8(at) - ${ZERO}) >>> 0 < 10; at++)
    ${isWanted ? 'held = held * 10 + digit' : ''};`;
  return `{
    const from = byte === ${MINUS} ? tokens.at + 1 : tokens.at;
    let digit = held = scale = 0;
    at = from;
    ${digits}
    const whole = at - from, hasPoint = digit === ${POINT - ZERO};
    if (hasPoint) { at++; ${digits} scale = at - from - whole - 1; }
    if (whole > 0 && (scale > 0 || !hasPoint) && whole + scale <= ${EXACT_DIGITS} && (digit | 32) !== ${E - ZERO} &&
        (view.getUint8(from) !== ${ZERO} || whole === 1)) {
      ${isWanted ? `if (hasPoint) held /= ${generator.bind(POWERS_OF_TEN)}[scale]; if (byte === ${MINUS}) held = -held;` : ''}
      ${then}
    }
  }`;
}
