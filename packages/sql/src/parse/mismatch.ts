import { suggest } from '@millrace/core';
import type { IToken } from 'chevrotain';
import { SqlError } from '../sql-error.ts';
import { END_OF_STATEMENT, type Mismatch } from './grammar-parser.ts';
import * as Tokens from './tokens.ts';
import { endOf, is, isReserved, keywordType, knownKeywords, retyped, spanOf } from './tokens.ts';

/** The index of the first of these tokens that does not fit, or Infinity if all do. */
type Progress = (tokens: IToken[]) => number;

interface Repair {
  readonly tokens: IToken[];
  readonly advice: string;
}

const MAX_TOKENS_TO_REPAIR = 5000;
/** How much further a repair must let the parser go to be believed. */
const CONVINCING_PROGRESS = 4;
const STATEMENT_STARTS = ['SELECT', 'CREATE', 'INSERT', 'DROP', 'ALTER', 'SET', 'SHOW', 'USE', 'EXPLAIN', 'DESCRIBE'];

export function describeMismatch(tokens: IToken[], mismatch: Mismatch, progress: Progress): SqlError {
  const found = tokens.at(mismatch.index);
  const stray = found && strayText(found);
  if (stray) return new SqlError(stray, spanOf(found));
  const end = tokens.length === 0 ? 0 : endOf(tokens[tokens.length - 1]);
  const shown = found && (found.image.length > 40 ? `${found.image.slice(0, 40)}…` : found.image);
  const what = shown === undefined ? 'the statement ends here' : `found ${/^['`]/.test(shown) ? shown : `"${shown}"`}`;
  const advice = guess(tokens, mismatch, progress);
  const message = `Expected ${mismatch.expected}, but ${what}.${advice ? ` ${advice}` : ''}`;
  return new SqlError(message.replace(/\p{Cc}/gu, ' '), found ? spanOf(found) : { start: end, end });
}

function strayText({ tokenType, image }: IToken): string | undefined {
  if (tokenType === Tokens.DoubleQuoted) {
    return "Double quotes mean nothing in Flink SQL. Write a string as 'text' and a name as `name`.";
  }
  if (tokenType === Tokens.Digits)
    return 'A number runs into a word here. A name that starts with a digit needs back-quotes.';
  if (tokenType !== Tokens.Unclosed) return undefined;
  return `This ${{ "'": 'string', '`': 'name in back-quotes' }[image[0]] ?? 'comment'} is never closed.`;
}

/** Tries small repairs near the fault, and tells of the one with which the parser gets furthest. */
function guess(tokens: IToken[], { index, expected }: Mismatch, progress: Progress): string | undefined {
  if (expected === END_OF_STATEMENT && is(tokens[index], ...STATEMENT_STARTS))
    return 'Is a semicolon missing before it?';
  if (tokens.length > MAX_TOKENS_TO_REPAIR) return undefined;
  let best: { reached: number; advice?: string } = { reached: index + CONVINCING_PROGRESS - 1 };
  for (const repair of repairs(tokens, index)) {
    const reached = progress(repair.tokens);
    if (reached > best.reached) best = { reached, advice: repair.advice };
  }
  return best.advice;
}

/** The likelier come first. */
function* repairs(tokens: IToken[], index: number): Generator<Repair> {
  if (index > 0 && is(tokens[index - 1], ',')) {
    yield { tokens: tokens.toSpliced(index - 1, 1), advice: 'Remove the comma before it.' };
  }
  // A misspelt keyword passes for an alias, so the fault shows a token or two later.
  const near = [index, index - 1, index - 2].filter((place) => place >= 0 && place < tokens.length);
  for (const place of near) {
    const token = tokens[place];
    for (const keyword of keywordsLike(token)) {
      const advice = place === index ? `Did you mean ${keyword}?` : `Did you mean ${keyword} for "${token.image}"?`;
      yield { tokens: tokens.with(place, retyped(token, keywordType(keyword))), advice };
    }
  }
  for (const place of near) {
    const token = tokens[place];
    const advice = `${token.image.toUpperCase()} is a reserved word: as a name, write it \`${token.image}\`.`;
    if (isReserved(token)) yield { tokens: tokens.with(place, retyped(token, Tokens.Word)), advice };
  }
  for (const place of near.slice(0, 2)) {
    const comma = retyped(tokens[place], keywordType(','));
    yield { tokens: tokens.toSpliced(place, 0, comma), advice: 'Is a comma missing?' };
  }
}

/** The nearest first. */
function keywordsLike({ tokenType, image }: IToken): string[] {
  if (tokenType !== Tokens.Word || image.length < 2) return [];
  const candidates = new Set(knownKeywords().filter((keyword) => keyword[0] === image[0].toUpperCase()));
  const found: string[] = [];
  for (let near; found.length < 5 && (near = suggest(image, [...candidates])); candidates.delete(near))
    found.push(near);
  return found;
}
