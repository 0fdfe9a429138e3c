// One result for each key. Accumulators are kept in a hash table; if that outgrows the budget, they and all further
// records are sorted by key, and folded as they come out.

import {
  copyValue,
  explain,
  type KeySelector,
  type OperatorContext,
  type OperatorFactory,
  type Output,
  refusePromise,
} from '@millrace/core';
import type { Aggregation } from '../aggregations.ts';
import { Groups, writeGroupKey } from './keys/group-key.ts';
import { mustPause } from './results.ts';
import { Sorter } from './spill/sorter.ts';
import { besideYoungHeap, TABLE_SHARE, tableFolder } from './table-folder.ts';

export interface Fold extends Pick<Aggregation, 'first' | 'add' | 'merge' | 'sum'> {
  readonly keyOf: KeySelector;
  readonly result: (accumulator: unknown, key: unknown) => unknown;
}

const [RECORD, ACCUMULATOR] = [0, 1];

export function foldOperator(fold: Fold): OperatorFactory {
  return (context, { record: emit }) => {
    const { flow, reject } = context;
    const memoryBytes = besideYoungHeap(context.batch!.memoryBytes);
    const sorter = new Sorter(context, memoryBytes / 2);
    const table = context.batch!.openTable();
    const add = tableFolder(context, fold, { table, check: spillIfFull });
    let hasSpilled = false;

    function spillIfFull(): void {
      if (table.memoryBytes() <= memoryBytes * TABLE_SHARE) return;
      for (let row = 0; row < table.size; row++) {
        writeGroupKey(sorter.begin(), table.keys[row], table.hashes[row]);
        sorter.add([table.keys[row], table.peek(row)], ACCUMULATOR);
      }
      table.clear();
      hasSpilled = true;
    }

    function keep(record: unknown): void {
      try {
        writeGroupKey(sorter.begin(), fold.keyOf(record), flow.keyHash);
        sorter.add(record, RECORD);
      } catch (error) {
        reject(explain(error, record), record);
      }
    }

    function* emitAll(): Generator<void> {
      for (let row = 0; row < table.size; row++) {
        if (mustPause(flow)) yield;
        emitResult(context, fold, emit, table.peek(row), table.keys[row], NaN);
      }
      table.clear();
      if (hasSpilled) yield* foldSorted(context, fold, new Groups(yield* sorter.sorted()), emit);
      sorter.clear();
      hasSpilled = false;
    }

    return {
      prefetch: (hashes) => table.prefetch(hashes),
      record: (record) => (hasSpilled ? keep(record) : add(record)),
      finish: () => flow.drive(emitAll()),
    };
  };
}

/** The sort is stable, so a key's accumulator comes before its records. `timeAt` reads the next entry's timestamp. */
export function* foldSorted(
  context: OperatorContext,
  fold: Fold,
  groups: Groups,
  emit: Output['record'],
  timeAt = (): number => NaN,
): Generator<void> {
  const { flow, reject, skipsFailures } = context;
  const { cursor } = groups;
  while (groups.nextGroup()) {
    let hasAny = cursor.kind === ACCUMULATOR;
    let [key, total] = hasAny ? (cursor.take() as [unknown, unknown]) : [];
    let timestamp = NaN;
    do {
      if (mustPause(flow)) {
        // The function may use the same object for another subtask meanwhile.
        total = ownCopy(context, total);
        yield;
      }
      if (!groups.hasMore()) break;
      timestamp = timeAt();
      const record = cursor.take();
      const input = skipsFailures ? copyValue(record) : record;
      try {
        if (!hasAny) key = copyValue(fold.keyOf(record));
        total = refusePromise(hasAny ? fold.add(skipsFailures ? copyValue(total) : total, record) : fold.first(record));
        hasAny = true;
      } catch (error) {
        reject(explain(error, total, 'result'), input);
      }
    } while (groups.hasMore());
    if (hasAny) emitResult(context, fold, emit, total, key, timestamp);
  }
}

function ownCopy({ reject }: OperatorContext, total: unknown): unknown {
  try {
    return copyValue(total);
  } catch (error) {
    return reject(explain(error, total, 'result'), total);
  }
}

function emitResult(
  { reject }: OperatorContext,
  fold: Fold,
  emit: Output['record'],
  total: unknown,
  key: unknown,
  timestamp: number,
): void {
  let result: unknown;
  try {
    result = refusePromise(fold.result(total, key));
  } catch (error) {
    return reject(error, total);
  }
  emit(result, timestamp);
}
