import type { Generator } from '@millrace/core';
import { COMMA, QUOTE } from '../byte-text.ts';
import { NumberText, type OwnType } from './json-columns.ts';
import { CLOSE_BRACE, CLOSE_BRACKET, type JsonTokens, NINE, OPEN_BRACE, OPEN_BRACKET } from './json-tokens.ts';

export const COLON = 0x3a;

/** An expression for the next value, whatever its shape. */
export function convertedCode(type: OwnType, generator: Generator): string {
  return `(held = ${generator.bind(parsedValue)}(tokens)) === undefined ? undefined : ${generator.bind(type)}.convert(held)`;
}

/** Tells whether the next value is valid. */
export function skipValue(tokens: JsonTokens): boolean {
  const first = tokens.peek();
  if (first === QUOTE) return tokens.skipString() !== undefined;
  if (first !== OPEN_BRACE && first !== OPEN_BRACKET) return tokens.skipScalar(first) !== undefined;
  const close = first === OPEN_BRACE ? CLOSE_BRACE : CLOSE_BRACKET;
  tokens.at++;
  if (passes(tokens, close)) return true;
  do {
    if (first === OPEN_BRACE && !(tokens.peek() === QUOTE && skipValue(tokens) && passes(tokens, COLON))) return false;
    if (!skipValue(tokens)) return false;
  } while (passes(tokens, COMMA));
  return passes(tokens, close);
}

/** The next value, of any shape, with `NumberText` for its numbers. Undefined if it is not valid. */
function parsedValue(tokens: JsonTokens): unknown {
  const first = tokens.peek();
  if (first === QUOTE) return tokens.string();
  if (first === OPEN_BRACE) return parsedObject(tokens);
  if (first === OPEN_BRACKET) return parsedList(tokens);
  if (first > NINE) return tokens.word();
  const text = tokens.numberText();
  return text === undefined ? undefined : new NumberText(text);
}

function parsedList(tokens: JsonTokens): unknown {
  const items: unknown[] = [];
  tokens.at++;
  if (passes(tokens, CLOSE_BRACKET)) return items;
  do {
    const item = parsedValue(tokens);
    if (item === undefined) return undefined;
    items.push(item);
  } while (passes(tokens, COMMA));
  return passes(tokens, CLOSE_BRACKET) ? items : undefined;
}

function parsedObject(tokens: JsonTokens): unknown {
  const fields: Record<string, unknown> = {};
  tokens.at++;
  if (passes(tokens, CLOSE_BRACE)) return fields;
  do {
    const name = tokens.peek() === QUOTE ? tokens.string() : undefined;
    // Assigning to that name would make no field.
    if (name === undefined || name === '__proto__' || !passes(tokens, COLON)) return undefined;
    if ((fields[name] = parsedValue(tokens)) === undefined) return undefined;
  } while (passes(tokens, COMMA));
  return passes(tokens, CLOSE_BRACE) ? fields : undefined;
}

export function passes(tokens: JsonTokens, byte: number): boolean {
  if (tokens.peek() !== byte) return false;
  tokens.at++;
  return true;
}
