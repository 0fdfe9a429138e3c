import { inspect } from 'node:util';
import { explain, type KeySelector, type OperatorFactory, UsageError } from '@millrace/core';
import type { Aggregation } from '../aggregations.ts';
import { fieldOf } from '../key-selector.ts';
import type { NewStep } from '../step.ts';
import type { Upstream } from '../upstream.ts';
import { combining } from './combine.ts';
import { type Fold, foldOperator, foldSorted } from './fold.ts';
import { groupKeeper, type Grouping } from './groups.ts';
import { Groups, writeGroupKey } from './keys/group-key.ts';
import { readTime, writeTime } from './keys/time-key.ts';
import { batchStep, withinBudget } from './results.ts';
import { Sorter } from './spill/sorter.ts';

const itself = (accumulator: unknown): unknown => accumulator;

export function foldStep(
  name: string,
  grouping: Grouping,
  aggregation: Aggregation,
  result: Fold['result'] = itself,
): NewStep {
  const fold = { ...aggregation, keyOf: grouping.keyOf, result };
  if (grouping.order) return batchStep(name, withinBudget(sortedFoldOperator(fold, grouping)));
  return batchStep(name, withinBudget(foldOperator(fold)), { halves: fold.merge && (() => combining(fold)) });
}

/** What a rolling aggregate does in batch mode: it emits each key's last result, at the time of its last record. */
export function finalResults(
  { keyOf, hasTimestamps }: Upstream,
  aggregation: Aggregation,
): Pick<NewStep, 'batchWork' | 'halves'> {
  const fold = { ...aggregation, keyOf: keyOf!, result: itself };
  if (hasTimestamps) return { batchWork: withinBudget(sortedFoldOperator(fold, 'by time')) };
  const { work, halves } = foldStep('', fold, aggregation);
  return { batchWork: work, halves };
}

/** For an aggregate that changes `field` of a group's first record. A function might take its key from that field. */
export function keepsKeyOf(keyOf: KeySelector, field: PropertyKey): Pick<NewStep, 'resultKey'> {
  const keyField = fieldOf(keyOf);
  return keyField === undefined || keyField === String(field) ? {} : { resultKey: keyOf };
}

export function requireLimit(count: number): number {
  if (Number.isSafeInteger(count) && count >= 0) return count;
  throw new UsageError(`first takes a whole number from 0, not ${inspect(count)}`);
}

function sortedFoldOperator(fold: Fold, order: Grouping | 'by time'): OperatorFactory {
  return (context, output) => {
    const { flow, reject } = context;
    const sorter = new Sorter(context, context.batch!.memoryBytes);

    function keepByTime(record: unknown, timestamp: number): void {
      try {
        const key = sorter.begin();
        writeGroupKey(key, fold.keyOf(record), flow.keyHash);
        writeTime(key, timestamp);
        sorter.add(record);
      } catch (error) {
        reject(explain(error, record), record);
      }
    }

    function* finish(): Generator<void> {
      const groups = new Groups(yield* sorter.sorted());
      const timeAt = order === 'by time' ? (): number => readTime(groups.cursor) : undefined;
      yield* foldSorted(context, fold, groups, output.record, timeAt);
      sorter.clear();
    }

    return {
      record: order === 'by time' ? keepByTime : groupKeeper(context, sorter, order),
      finish: () => flow.drive(finish()),
    };
  };
}
