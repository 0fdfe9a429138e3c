// Functions of whole groups. Records are sorted by key, and decoded as the function asks for them.

import { explain, type KeySelector, type OperatorContext, type OperatorFactory } from '@millrace/core';
import { Groups, writeGroupKey } from './keys/group-key.ts';
import type { SortOrder } from './keys/sort-order.ts';
import { emitResults, LazyRecords, mustPause } from './results.ts';
import { RecordList } from './spill/record-list.ts';
import { Sorter } from './spill/sorter.ts';

export interface Grouping {
  readonly keyOf: KeySelector;
  /** Within a group. */
  readonly order?: SortOrder;
}

type Records = Iterable<unknown>;

/** The part of an operator's memory for one side of one key. */
export const GROUP_SHARE = 1 / 8;
const [RIGHT, LEFT] = [0, 1];

/** Makes the function that adds a record of this kind to the sorter. Within a group, lesser kinds come first. */
export function groupKeeper(
  { flow, reject }: OperatorContext,
  sorter: Sorter,
  { keyOf, order }: Grouping,
  kind?: number,
): (record: unknown) => void {
  return (record) => {
    try {
      const key = sorter.begin();
      writeGroupKey(key, keyOf(record), flow.keyHash);
      if (kind !== undefined) key.uint8(kind);
      order?.(key, record);
      sorter.add(record, kind);
    } catch (error) {
      reject(explain(error, record), record);
    }
  };
}

export function reduceGroupOperator(
  grouping: Grouping,
  fn: (records: Records, key: unknown) => unknown,
): OperatorFactory {
  return (context, { record: emit }) => {
    const sorter = new Sorter(context, context.batch!.memoryBytes);

    function* emitAll(): Generator<void> {
      const groups = new Groups(yield* sorter.sorted());
      const [hasMore, take] = [() => groups.hasMore(), () => groups.cursor.take()];
      while (groups.nextGroup()) {
        if (mustPause(context.flow)) yield;
        const key = grouping.keyOf(groups.cursor.peek());
        const records = new LazyRecords(hasMore, take);
        yield* emitResults(context, emit, () => fn(records, key), "reduceGroup's function", { key });
        records.close();
      }
      sorter.clear();
    }

    return { record: groupKeeper(context, sorter, grouping), finish: () => context.flow.drive(emitAll()) };
  };
}

/** Both inputs share one sort. A key's right records come out first, and are set aside. */
export function coGroupOperator(
  left: Grouping,
  right: Grouping,
  fn: (lefts: Records, rights: Records, key: unknown) => unknown,
): OperatorFactory {
  return (context, { record: emit }) => {
    const { flow, batch } = context;
    const sorter = new Sorter(context, batch!.memoryBytes * (1 - GROUP_SHARE));
    const setAside = new RecordList(batch!, batch!.memoryBytes * GROUP_SHARE);

    function* emitAll(): Generator<void> {
      const groups = new Groups(yield* sorter.sorted());
      const { cursor } = groups;
      const [hasLeft, takeLeft] = [() => groups.hasMore(), () => cursor.take()];
      const [hasRight, takeRight] = [() => setAside.hasNext, () => setAside.next()];
      while (groups.nextGroup()) {
        if (mustPause(flow)) yield;
        const key = (cursor.kind === LEFT ? left : right).keyOf(cursor.peek());
        while (groups.hasMore() && cursor.kind === RIGHT) {
          setAside.push(cursor.take());
          if (mustPause(flow)) yield;
        }
        setAside.rewind();
        const [lefts, rights] = [new LazyRecords(hasLeft, takeLeft), new LazyRecords(hasRight, takeRight)];
        yield* emitResults(context, emit, () => fn(lefts, rights, key), "coGroup's function", { key });
        lefts.close();
        rights.close();
        setAside.clear();
      }
      sorter.clear();
    }

    return {
      record: groupKeeper(context, sorter, left, LEFT),
      secondRecord: groupKeeper(context, sorter, right, RIGHT),
      finish: () => flow.drive(emitAll()),
    };
  };
}
