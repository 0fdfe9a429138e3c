// Before the exchange, drops the rows that cannot be in the top because this subtask alone has sent enough better ones.
// It goes by the first sort key, where that is a number. It is in no checkpoint: forgetting only lets more rows through.

import { hashKey, type KeySelector, NO_ROW, type OperatorFactory } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import type { Rank } from '../../plan/orders.ts';
import type { Row } from '../../values/row.ts';
import { hasScores, scorer } from './order.ts';

const LONGEST_TOP = 1024;
/** With more keys or scores than this it would miss the processor's cache, and cost more than the exchange. */
const MOST_KEYS = 1 << 12;
const MOST_SCORES = 1 << 16;
/** If it drops few rows in a trial, it rests. While it has room for all keys it can only get better, so few will do. */
const TRIAL_ROWS = 1 << 16;
const RESTING_ROWS = 32 * TRIAL_ROWS;

export function suitsSieve({ orderBy: [first], last }: Rank): boolean {
  return first !== undefined && hasScores(first) && last <= LONGEST_TOP;
}

export function sieveOperator(
  { orderBy, last: size, by }: Rank,
  fields: readonly Field[],
  keyOf: KeySelector,
  sql: SqlContext,
): OperatorFactory<Row, Row> {
  const mostKeys = Math.min(MOST_KEYS, Math.floor(MOST_SCORES / size));

  return ({ state }, { record: emit }) => {
    const scoreOf = scorer(orderBy, fields, sql);
    /** By key, where its best scores start. They are in order, and the least is the best. */
    const starts = state.scratch<number>();
    const scores = new Float64Array(mostKeys * size);
    let keyCount = 0;
    /** It counts up from below zero during a rest. */
    let tried = 0;
    let dropped = 0;
    let hasOverflowed = false;

    function startOf(key: unknown): number {
      const hash = hashKey(key);
      const entry = starts.find(key, hash, 0);
      if (entry !== NO_ROW) return starts.peek(entry);
      if (keyCount === mostKeys) {
        starts.dropPane(0);
        keyCount = 0;
        hasOverflowed = true;
      }
      const start = size * keyCount++;
      starts.insert(key, hash, 0, start);
      scores.fill(Infinity, start, start + size);
      return start;
    }

    function loses(row: Row): boolean {
      const score = scoreOf(row);
      if (Number.isNaN(score)) return false;
      const start = startOf(keyOf(row));
      const end = start + size - 1;
      if (score >= scores[end]) return score > scores[end];
      let at = end;
      while (at > start && scores[at - 1] > score) at--;
      if (by === 'DENSE_RANK' && at > start && scores[at - 1] === score) return false;
      for (let moved = end; moved > at; moved--) scores[moved] = scores[moved - 1];
      scores[at] = score;
      return false;
    }

    return {
      record(row, timestamp) {
        if (++tried > TRIAL_ROWS) {
          tried = (hasOverflowed ? 2 : 32) * dropped < TRIAL_ROWS ? -RESTING_ROWS : 0;
          dropped = 0;
          hasOverflowed = false;
        }
        if (tried > 0 && loses(row)) dropped++;
        else emit(row, timestamp);
      },
    };
  };
}
