import { suggest, UsageError } from '@millrace/core';

/** Offsets in the script: `script.slice(start, end)` is the text meant. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A fault in a script. Any stage throws it with a span; whoever holds the script's text calls `locate`. */
export class SqlError extends UsageError {
  /** The message without its place. */
  readonly reason: string;
  readonly at: Span | undefined;
  /** Counted from 1, and set by `locate`. */
  line: number | undefined;
  column: number | undefined;
  lineText: string | undefined;

  constructor(message: string, at?: Span) {
    super(message);
    this.reason = message;
    this.at = at;
  }
}

const SHOWN_ON_EACH_SIDE = 60;

/**
 * The error with its line, its column and the text at fault. One with no span, or already placed, is unchanged.
 * `script` must have its secrets masked.
 */
export function locate<Thrown>(error: Thrown, script: string): Thrown | SqlError {
  if (!(error instanceof SqlError) || !error.at || error.line !== undefined) return error;
  const lines = script.slice(0, error.at.start).split(/\r\n?|\n/);
  const before = lines[lines.length - 1];
  const [after] = script.slice(error.at.start).split(/[\r\n]/, 1);
  const place = { line: lines.length, column: before.length + 1, lineText: before + after };
  const excerpt = underlined(before, after, error.at.end - error.at.start);
  const located = new SqlError(`Line ${place.line}, column ${place.column}: ${error.reason}\n${excerpt}`, error.at);
  return Object.assign(located, place, { reason: error.reason }, 'cause' in error && { cause: error.cause });
}

function underlined(before: string, after: string, length: number): string {
  const left = before.length > SHOWN_ON_EACH_SIDE ? `…${before.slice(-SHOWN_ON_EACH_SIDE)}` : before;
  const right = after.length > SHOWN_ON_EACH_SIDE ? `${after.slice(0, SHOWN_ON_EACH_SIDE)}…` : after;
  const carets = '^'.repeat(Math.max(1, Math.min(length, right.length)));
  // A tab would shift the carets, and other control characters would act on the terminal.
  return `  ${(left + right).replace(/\p{Cc}/gu, ' ')}\n  ${' '.repeat(left.length)}${carets}`;
}

/** A sentence to append to a message, with its leading space: " Did you mean price?". Empty if nothing is near. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const near = suggest(word, [...candidates]);
  return near === undefined ? '' : ` Did you mean ${near}?`;
}
