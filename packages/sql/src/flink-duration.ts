import { type Span, SqlError } from './sql-error.ts';

const MILLISECONDS: readonly (readonly [RegExp, number])[] = [
  [/^(?:|ms|millis?|milliseconds?)$/, 1],
  [/^(?:s|secs?|seconds?)$/, 1000],
  [/^(?:m|min|minutes?)$/, 60_000],
  [/^(?:h|hours?)$/, 3_600_000],
  [/^(?:d|days?)$/, 86_400_000],
];

/** In milliseconds. `what` starts the error's sentence. */
export function readDuration(text: string, what: string, at?: Span): number {
  const [, count, unit = '?'] = /^(\d+) *([a-z]*)$/.exec(text.trim().toLowerCase()) ?? [];
  const each = MILLISECONDS.find(([names]) => names.test(unit))?.[1];
  if (each) return Number(count) * each;
  throw new SqlError(`${what} must be a duration such as '500 ms', '10 s', '5 min', '2 h' or '1 d', not '${text}'`, at);
}
