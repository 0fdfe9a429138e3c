// Folds records where they are, so that fewer cross the exchange. What crosses is pairs of a key and an accumulator.

import { byShape, Generator, leavesOf, type OperatorFactory, putTogether } from '@millrace/core';
import type { Halves } from '../step.ts';
import { type Fold, foldOperator } from './fold.ts';
import { ShortKeys } from './keys/short-keys.ts';
import { readAhead } from './read-ahead.ts';
import { withinBudget } from './results.ts';
import { besideYoungHeap, TABLE_SHARE, tableFolder } from './table-folder.ts';

type Pair = readonly [key: unknown, accumulator: unknown];

/** A larger table no longer fits the processor's cache, so by then it must have shown that it pays. */
const TRIAL_KEYS = 1 << 16;
/** With more keys than this for each record, combining costs more than it saves. */
const MOST_KEYS_PER_RECORD = 0.8;
/** V8 makes a substring of this length or more a view that keeps its whole parent alive. */
const SHORTEST_VIEW = 13;

export function combining(fold: Fold): Halves {
  const { merge, sum, result } = fold;
  const keyOf = (pair: unknown): unknown => (pair as Pair)[0];
  const first = (pair: unknown): unknown => (pair as Pair)[1];
  const termOf = sum?.path.length ? (pair: unknown) => sum.termOf((pair as Pair)[1]) : (first as () => number);
  const add = (total: unknown, pair: unknown): unknown => merge!(total, (pair as Pair)[1]);
  return {
    before: { name: 'combine', work: withinBudget(combineOperator(fold)) },
    partitioning: { strategy: 'HASH', keyOf },
    after: withinBudget(foldOperator({ keyOf, first, add, result, sum: sum && { path: sum.path, termOf } })),
  };
}

function combineOperator(fold: Fold): OperatorFactory {
  return (context, { record: emit }) => {
    const { flow, reject } = context;
    const memoryBytes = besideYoungHeap(context.batch!.memoryBytes);
    const table = context.batch!.openTable();
    const shortKeys = new ShortKeys();
    const add = tableFolder(context, fold, { table, shortKeys, own: withOwnStrings(), check });
    const mode = { pays: true };
    let records = 0;

    function check(more: number): void {
      records += more;
      const isFull = table.memoryBytes() + shortKeys.memoryBytes > memoryBytes * TABLE_SHARE;
      if (isFull || table.size >= TRIAL_KEYS) mode.pays = table.size <= MOST_KEYS_PER_RECORD * records;
      if (isFull || !mode.pays) flow.drive(emitAll());
    }

    function* emitAll(): Iterator<void> {
      for (let row = 0; row < table.size; row++) {
        emit([table.keys[row], table.peek(row)], NaN);
        if (--flow.budget < 0 && flow.mustPause()) yield;
      }
      table.clear();
      shortKeys.clear();
      records = 0;
    }

    const generator = new Generator();
    const bind = (value: unknown): string => generator.bind(value);
    const combine = generator.compile<typeof add>(`return function combine(record, hash) {
        if (${bind(mode)}.pays) return ${bind(add)}(record, hash);
        let pair;
        try {
          pair = [${bind(fold.keyOf)}(record), ${bind(fold.first)}(record)];
        } catch (error) {
          return ${bind(reject)}(error, record);
        }
        ${bind(emit)}(pair, NaN);
      }`);
    const { record, flush } = readAhead(flow, table, fold.keyOf, combine);
    return {
      record,
      finish() {
        flow.drive(flush());
        flow.inOrder(() => flow.drive(emitAll()));
      },
    };
  };
}

/** Straight from a source, a word may be a view of the whole chunk that it was read in. */
function withOwnStrings(): (value: unknown) => unknown {
  const own = (text: string): string => (text.length < SHORTEST_VIEW ? text : [text[0], text.slice(1)].join(''));
  return byShape(
    (value) => value,
    (generator, shape, leaves) => {
      const owned = leavesOf(shape).map((kind, i) =>
        kind === 'string' ? `${generator.bind(own)}(${leaves[i]})` : leaves[i],
      );
      return `return ${putTogether(generator, shape, owned)};`;
    },
  );
}
