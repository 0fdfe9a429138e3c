// A whole sort has two halves. Each subtask sorts what it has, and sends it on as pages that are still encoded; one
// subtask merges those, which is little more than decoding them.

import {
  explain,
  type Flow,
  type OperatorContext,
  type OperatorFactory,
  type Output,
  recordDecoder,
} from '@millrace/core';
import type { Halves } from '../step.ts';
import type { SortOrder } from './keys/sort-order.ts';
import { mustPause, withinBudget } from './results.ts';
import type { Decoder } from './spill/codec.ts';
import type { Cursor } from './spill/cursor.ts';
import { type Pages, setKind, sizeOf, viewOf } from './spill/entries.ts';
import { fewRuns, mergedCursor } from './spill/merge.ts';
import { PageStore, type StoredPage } from './spill/page-store.ts';
import { Sorter } from './spill/sorter.ts';

type SentPage = readonly [layout: string, entries: Uint8Array];

/** With a `limit`, only so many of the first records are wanted. */
export function sortOperator(order: SortOrder, limit = Infinity): OperatorFactory {
  return sorting(order, limit, function* (context, sorter, emit) {
    yield* emitSorted(context, yield* sorter.sorted(), limit, emit);
  });
}

export function sortInHalves(order: SortOrder, limit: number): Halves {
  const sendPages = sorting(order, limit, function* ({ flow }, sorter, emit) {
    const layout = sorter.codecs[0].layout.toString();
    for (const page of yield* sorter.sortedPages()) {
      emit([layout, new Uint8Array(page.buffer, page.byteOffset, page.length)] satisfies SentPage, NaN);
      if (flow.mustPause()) yield;
    }
  });
  return {
    before: { name: 'each part', work: withinBudget(sendPages) },
    partitioning: { strategy: 'GLOBAL' },
    after: { ...withinBudget(mergeOperator(limit)), pullsInput: true },
    whole: withinBudget(sortOperator(order, limit)),
  };
}

function sorting(
  order: SortOrder,
  limit: number,
  emitAll: (context: OperatorContext, sorter: Sorter, emit: Output['record']) => Generator<void>,
): OperatorFactory {
  return (context, output) => {
    const sorter = new Sorter(context, context.batch!.memoryBytes, limit);

    function* finish(): Generator<void> {
      yield* emitAll(context, sorter, output.record);
      sorter.clear();
    }

    return {
      record(record) {
        try {
          order(sorter.begin(), record);
          sorter.add(record);
        } catch (error) {
          context.reject(explain(error, record), record);
        }
      },
      finish: () => context.flow.drive(finish()),
    };
  };
}

function mergeOperator(limit: number): OperatorFactory {
  return (context, output) => {
    const { flow, batch, lanes } = context;
    // A page that waits in a file is read back as quickly as fresh memory is found for it.
    const store = new PageStore(batch!, Math.min(batch!.memoryBytes / 2, 1 << 24));
    const layouts: string[] = [];
    const decoders: Decoder[] = [];
    let runsByLane: StoredPage[][] = [];

    function pageOf(sent: unknown): Uint8Array {
      const [layout, page] = sent as SentPage;
      let kind = layouts.indexOf(layout);
      if (kind < 0) decoders[(kind = layouts.push(layout) - 1)] = recordDecoder(layout);
      if (kind > 0)
        for (let view = viewOf(page), at = 0; at < page.length; at += sizeOf(view, at)) setKind(view, at, kind);
      return page;
    }

    function* pagesOf(lane: Iterable<unknown>): Pages {
      for (const sent of lane) yield pageOf(sent);
    }

    function* finish(): Generator<void> {
      const runs = lanes.pull?.().map(pagesOf) ?? Object.values(runsByLane).map((run) => store.read(run));
      const cursor = mergedCursor(yield* fewRuns(runs, store, batch!.memoryBytes, flow), decoders);
      yield* emitSorted(context, cursor, limit, output.record);
      runsByLane = [];
      store.clear();
    }

    return {
      record: (sent) => void (runsByLane[flow.lane] ??= []).push(store.keep(pageOf(sent), true)),
      finish: () => flow.drive(finish()),
    };
  };
}

function* emitSorted(
  { flow }: OperatorContext,
  cursor: Cursor,
  limit: number,
  emit: Output['record'],
): Generator<void> {
  for (let count = 0; (count = emitSome(flow, cursor, count, limit, emit)) < limit && !cursor.isDone;) yield;
}

/** Apart from the generator, in which V8 would keep the variables on the heap. Gives the new count. */
function emitSome(flow: Flow, cursor: Cursor, count: number, limit: number, emit: Output['record']): number {
  for (; count < limit && !cursor.isDone && !mustPause(flow); count++) emit(cursor.take(), NaN);
  return count;
}
