// The grammar is written as data with these few functions, which lets it span files and gives each part a result
// type. `GrammarParser` hands it to Chevrotain. A choice takes the first alternative whose first token fits and whose
// gate, if it has one, agrees; nothing is tried twice.
import type { IToken, TokenType } from 'chevrotain';
import { SqlError, type Span } from '../sql-error.ts';
import { keywordType } from './tokens.ts';

/** `peek(1)` is the next token. */
export type Peek = (distance: number) => IToken;
export type Gate = (peek: Peek) => boolean;

export type Shape =
  | { readonly form: 'token'; readonly type: TokenType }
  | { readonly form: 'sequence'; readonly parts: readonly Step[]; readonly build: (...results: unknown[]) => unknown }
  | { readonly form: 'choice'; readonly alternatives: readonly Shape[]; readonly label?: string }
  | { readonly form: 'optional' | 'many'; readonly inner: Shape }
  | { readonly form: 'gated'; readonly inner: Shape; readonly gate: Gate }
  | { readonly form: 'rule'; readonly inner: Shape; readonly name: string }
  | { readonly form: 'reference'; readonly name: string };

interface Step {
  readonly shape: Shape;
  readonly kept: boolean;
}

/** `result` only carries the type. */
export type Syntax<T> = Shape & { readonly result?: () => T };

/** Keywords and signs, with spaces between them. They give no result. */
type Words = string | { readonly words: string };
type Part = Words | Syntax<unknown>;
type Results<Parts> = Parts extends readonly [infer First, ...infer Rest]
  ? First extends Syntax<infer T>
    ? [T, ...Results<Rest>]
    : Results<Rest>
  : [];

/** With nothing but words, it is their span. */
type Only<Parts> = Results<Parts> extends [infer T, ...unknown[]] ? T : Span;

export const token = (type: TokenType): Syntax<IToken> => ({ form: 'token', type });

/** Words that decide a choice only all together, since the first could also start something else. */
export const phrase = (words: string): Words => ({ words });

function ahead(words: string): Gate {
  const types = words.split(' ').map(keywordType);
  return (peek) => types.every((type, index) => peek(index + 1).tokenType === type);
}

function stepsOf(part: Part): Step[] {
  if (typeof part === 'string')
    return part.split(' ').map((word) => ({ shape: token(keywordType(word)), kept: false }));
  if ('form' in part) return [{ shape: part, kept: true }];
  return [{ shape: when(ahead(part.words), only(part.words)), kept: false }];
}

/** The parts in order. `build` gets their results and then the span of the whole. */
export function node<const Parts extends readonly Part[], T>(
  parts: Parts,
  build: (...results: [...Results<Parts>, Span]) => T,
): Syntax<T> {
  return { form: 'sequence', parts: parts.flatMap(stepsOf), build: build as (...results: unknown[]) => T };
}

/** The parts in order, for the result of the only one that is not words. */
export function only<const Parts extends readonly Part[]>(...parts: Parts): Syntax<Only<Parts>> {
  const [first] = parts;
  if (parts.length === 1 && typeof first === 'object' && 'form' in first) return first as Shape;
  return node(parts, (...results) => results[0]) as Shape;
}

export const choice = <T>(...alternatives: Syntax<T>[]): Syntax<T> => ({ form: 'choice', alternatives });

/** A choice that an error calls by this label, where it would list the possible tokens. */
export function expecting<T>(label: string, ...alternatives: Syntax<T>[]): Syntax<T> {
  return { form: 'choice', alternatives, label };
}

export function optional<const Parts extends readonly Part[]>(...parts: Parts): Syntax<Only<Parts> | undefined> {
  return { form: 'optional', inner: only(...parts) };
}

export function many<const Parts extends readonly Part[]>(...parts: Parts): Syntax<Only<Parts>[]> {
  return { form: 'many', inner: only(...parts) };
}

export const when = <T>(gate: Gate, inner: Syntax<T>): Syntax<T> => ({ form: 'gated', inner, gate });

/** Is set up once, however often it is used. */
export const rule = <T>(name: string, inner: Syntax<T>): Syntax<T> => ({ form: 'rule', name, inner });

/** The rule of that name, from within itself. Each counts as a level of nesting. */
export const reference = <T>(name: string): Syntax<T> => ({ form: 'reference', name });

export const flag = (words: Words): Syntax<boolean> => node([optional(words)], (found) => found !== undefined);

/** One of the spellings, for what it means. Of those that start alike, the longer must come first. */
export function meaning<const T>(spellings: Readonly<Record<string, T>>): Syntax<T> {
  const entries = Object.entries(spellings);
  const starts = entries.map(([words]) => words.split(' ')[0]);
  return choice(
    ...entries.map(([words, value], index) =>
      node([starts.includes(starts[index], index + 1) ? phrase(words) : words], () => value),
    ),
  );
}

export function oneOf<const T extends string>(...spellings: T[]): Syntax<T> {
  return meaning(Object.fromEntries(spellings.map((words) => [words, words])));
}

export function list<T>(item: Syntax<T>, separator = ','): Syntax<T[]> {
  return node([item, many(separator, item)], (first, rest) => [first, ...rest]);
}

export const listInParentheses = <T>(item: Syntax<T>): Syntax<T[]> => only('(', list(item), ')');

/** What follows a T and makes a larger one of it. */
export type Suffix<T> = (left: T, at: Span) => T;

/** Applies the suffixes from left to right. */
export function chain<T extends { readonly at: Span }>(first: Syntax<T>, suffix: Syntax<Suffix<T>>): Syntax<T> {
  const placed = node([suffix], (apply, at) => ({ apply, end: at.end }));
  return node([first, many(placed)], (head, suffixes, { start }) =>
    suffixes.reduce((left, { apply, end }) => apply(left, { start, end }), head),
  );
}

export function refuse(words: string, message = `${words} is not supported.`): Syntax<never> {
  return node([phrase(words)], (at) => {
    throw new SqlError(message, at);
  });
}
