// Runs a keyed operator that was written for streams in batch mode, within the budget.
//
// Its records are sorted by their keys' hashes, and then by time. An instance of the operator takes key after key until
// its state is large; then its time ends, and a fresh one goes on with fresh state. Small input that has no timestamps
// goes straight to one instance.

import { END_OF_TIME, explain, type Operator, type OperatorFactory } from '@millrace/core';
import { Instances } from './instances.ts';
import { readTime, writeTime } from './keys/time-key.ts';
import { KEY_AT } from './spill/entries.ts';
import { Sorter } from './spill/sorter.ts';
import { TABLE_SHARE } from './table-folder.ts';

export interface Slicing {
  readonly hasTimestamps: boolean;
  /** If so, it is read first, and has no keys. */
  readonly isSecondBroadcast: boolean;
  /** If so, a key's records keep their order, and time stands still until they have all come. */
  readonly goesByArrival: boolean;
  /** Whether its results would show time moving on before a key's last record. */
  readonly watchesTime: boolean;
}

/** What state may take for each byte of stored input. */
const STATE_GROWTH = 16;
/** Each instance generates code, which is not worth it for less. */
const LEAST_SLICE_BYTES = 1 << 14;

/** A record, with its place in the source. */
type Kept = readonly [record: unknown, split: number, indexInSplit: number, timestamp?: number];

export function sliced(create: OperatorFactory, slicing: Slicing): OperatorFactory {
  return (context, output) => {
    const { flow, reject } = context;
    const { memoryBytes, inputs } = context.batch!;
    const instances = new Instances(create, context, output);
    const sorter = new Sorter(context, memoryBytes / 2);
    const sliceBytes = Math.max(memoryBytes * TABLE_SHARE, LEAST_SLICE_BYTES);
    const checkEvery = Math.min(Math.ceil(sliceBytes / 2048), 4096);
    const hasSecond = instances.current.secondRecord !== undefined;
    const inputBytes = (inputs.first ?? Infinity) + (hasSecond ? (inputs.second ?? Infinity) : 0);
    const isDirect = (!slicing.hasTimestamps || slicing.goesByArrival) && inputBytes * STATE_GROWTH <= memoryBytes;
    let hasTimeEnded = false;

    const keeper = (kind: number) => (record: unknown, timestamp: number) => {
      const key = sorter.begin();
      key.int32(flow.keyHash);
      writeTime(key, slicing.goesByArrival ? NaN : timestamp);
      try {
        const { split, indexInSplit } = flow;
        const kept: Kept = slicing.goesByArrival
          ? [record, split, indexInSplit, timestamp]
          : [record, split, indexInSplit];
        sorter.add(kept, kind);
      } catch (error) {
        reject(explain(error, record), record);
      }
    };

    function* replay(): Generator<void> {
      const cursor = yield* sorter.sorted();
      let [isFull, unchecked, lastHash] = [false, 0, 0];
      while (!cursor.isDone) {
        const hash = cursor.view.getInt32(cursor.at + KEY_AT, true);
        const timestamp = readTime(cursor);
        if (isFull && hash !== lastHash) {
          yield* instances.end();
          isFull = false;
        }
        if (instances.open()) yield;
        // One key fills the budget. The others have had all their records, so time can move on and free its state.
        // It stays clear of the record, which may still belong to a session that ends at its very time.
        if (isFull && !slicing.watchesTime && instances.advance(timestamp - 2) && flow.isPaused) yield;

        const { current } = instances;
        const take = cursor.kind === 0 ? current.record : current.secondRecord!;
        const kept = cursor.take() as Kept;
        flow.split = kept[1];
        flow.indexInSplit = kept[2];
        flow.keyHash = lastHash = hash;
        take(kept[0], slicing.goesByArrival ? kept[3]! : timestamp);
        if (--flow.budget < 0 && flow.mustPause()) yield;
        if (++unchecked % checkEvery === 0) isFull ||= instances.stateBytes > sliceBytes;
      }
      sorter.clear();
    }

    function* finish(): Generator<void> {
      yield* replay();
      yield* instances.end();
      instances.forget();
      if (hasTimeEnded) output.watermark(END_OF_TIME);
    }

    const takeBroadcast: Operator['record'] = (record, timestamp) => {
      instances.open();
      instances.current.secondRecord!(record, timestamp);
    };
    const { current: only } = instances;
    return {
      record: isDirect ? only.record : keeper(0),
      secondRecord: isDirect ? only.secondRecord : slicing.isSecondBroadcast ? takeBroadcast : keeper(1),
      ...(isDirect && { prefetch: only.prefetch, laneEnded: only.laneEnded, inputEnded: only.inputEnded }),
      watermark: (watermark) => void (hasTimeEnded = watermark === END_OF_TIME),
      restored: () => only.restored?.(),
      wake: () => instances.running?.wake?.(),
      flush: () => instances.running?.flush?.(),
      status: () => instances.running?.status?.() ?? {},
      finish: () => flow.drive(finish()),
      close: () => instances.running?.close?.(),
    };
  };
}
