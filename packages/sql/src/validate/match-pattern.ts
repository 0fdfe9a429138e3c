// The PATTERN of MATCH_RECOGNIZE. It may be what Flink's may: variables one after another, each with a quantifier.

import type { RowPattern } from '../parse/query-nodes.ts';
import type { PatternVariable } from '../plan/match.ts';
import { type Span, SqlError } from '../sql-error.ts';

type Written = PatternVariable & { readonly at: Span };

const MAX_REPEATS = 10_000;
const UNSUPPORTED = {
  alternation: 'Alternatives (A | B) are not supported in a pattern. Define one variable with OR.',
  permute: 'PERMUTE is not supported.',
  exclude: 'Exclusion ({- A -}) is not supported.',
  start: 'The anchor ^ is not supported.',
  end: 'The anchor $ is not supported.',
};

export function variablesOf(pattern: RowPattern): PatternVariable[] {
  const written = flatten(pattern);
  written.forEach(({ name, least, most, isGreedy, at }, i) => {
    if (written.findIndex((other) => other.name === name) < i)
      throw new SqlError(`${name} stands twice in the pattern. Define a second variable like it.`, at);
    if (isGreedy && i === written.length - 1)
      throw new SqlError(
        `A pattern cannot end with a greedy quantifier. Make it reluctant with ?, or add a variable for the row that ends ${name}.`,
        at,
      );
    if (least === 0 && (most ?? 1) === 1 && written[i - 1]?.isGreedy)
      throw new SqlError(`${name} cannot be optional right after ${written[i - 1].name}, which is greedy.`, at);
  });
  if (written.every(({ least }) => least === 0))
    throw new SqlError('A pattern that can match no rows is not supported. Let one variable need a row.', pattern.at);
  return written.map(({ name, least, most, isGreedy }) => ({ name, least, most, isGreedy }));
}

function flatten(pattern: RowPattern): Written[] {
  const { at } = pattern;
  if (pattern.kind === 'variable') return [{ name: pattern.name, least: 1, most: 1, isGreedy: false, at }];
  if (pattern.kind === 'sequence') return pattern.parts.flatMap(flatten);
  if (pattern.kind !== 'repeat') throw new SqlError(UNSUPPORTED[pattern.kind], at);

  const { min: least, max, reluctant, pattern: repeated } = pattern;
  if (repeated.kind !== 'variable') {
    flatten(repeated);
    throw new SqlError('A quantifier on a group is not supported. It may follow only a variable.', at);
  }
  const most = max < Infinity ? max : undefined;
  if (max < Math.max(1, least) || (most ?? least) > MAX_REPEATS)
    throw new SqlError(`A quantifier's bounds must be in order, allow a row, and be at most ${MAX_REPEATS}.`, at);
  const isOptional = least === 0 && max === 1;
  if (isOptional && reluctant) throw new SqlError('The reluctant quantifier ?? is not supported.', at);
  return [{ name: repeated.name, least, most, isGreedy: !reluctant && !isOptional && least < max, at }];
}
