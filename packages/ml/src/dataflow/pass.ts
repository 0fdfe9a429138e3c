// All training is made of passes: each subtask sums up its share of the data, and one merges the sums.

import type { DataStream } from '@millrace/api';
import { UsageError } from '@millrace/core';
import { eachPartition } from './partitions.ts';

export interface Summing<T, Total> {
  add(record: T): void;
  total(): Total;
}

export interface Conclusion<Given, Total, Result> {
  readonly name: string;
  /** It may change its arguments. */
  readonly merge: (a: Total, b: Total, given: Given) => Total;
  readonly conclude: (total: Total, given: Given) => Result;
}

export interface Pass<T, Given, Total, Result> extends Conclusion<Given, Total, Result> {
  readonly isInternal?: boolean;
  readonly start: (given: Given) => Summing<T, Total>;
}

/** `given` has one record, and so has the result. */
export function pass<T, Total, Result, Given = undefined>(
  records: DataStream<T>,
  given: DataStream<Given> | undefined,
  { name, isInternal, start, merge, conclude }: Pass<T, Given, Total, Result>,
): DataStream<Result> {
  const totals = eachPartition<T, Given, Total>(records, {
    ...{ name, given, isInternal },
    begin([value], emit) {
      let summing: Summing<T, Total> | undefined;
      return { add: (record) => (summing ??= start(value)).add(record), end: () => summing && emit(summing.total()) };
    },
  });
  return eachPartition<Total, Given, Result>(totals, {
    ...{ name: `${name}: merge`, given, isSingle: true, isInternal: true },
    begin([value], emit) {
      let merged: Total | undefined;
      return {
        add: (total) => void (merged = merged === undefined ? total : merge(merged, total, value)),
        end() {
          if (merged === undefined) throw new UsageError('The input has no records');
          emit(conclude(merged, value));
        },
      };
    },
  });
}

/** Sends one record round until it is done. */
export function untilDone<State extends { readonly isDone: boolean }>(
  first: DataStream<State>,
  maxRounds: number,
  improve: (current: DataStream<State>) => DataStream<State>,
): DataStream<State> {
  return first.iterateBulk({ maxRounds }, (current) => {
    const next = improve(current);
    return { next, continueWhile: next.filter(({ isDone }) => !isDone).name('Converged?') };
  });
}
