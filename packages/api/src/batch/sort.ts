// A whole sort has two halves. Each subtask sorts what it has, and sends it on as pages that are still encoded; one
// subtask merges those, which is little more than decoding them.

import { explain, type OperatorContext, type OperatorFactory, type Output, recordDecoder } from '@millrace/core';
import type { Halves } from '../step.ts';
import type { SortOrder } from './keys/sort-order.ts';
import { mustPause, withinBudget } from './results.ts';
import type { Decoder } from './spill/codec.ts';
import { Cursor } from './spill/cursor.ts';
import { setKind, sizeOf, viewOf } from './spill/entries.ts';
import { merged } from './spill/merge.ts';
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
    after: withinBudget(mergeOperator(limit)),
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
    const { flow, batch } = context;
    // A page that waits in a file is read back as quickly as fresh memory is found for it.
    const store = new PageStore(batch!, Math.min(batch!.memoryBytes / 2, 1 << 24));
    const layouts: string[] = [];
    const decoders: Decoder[] = [];
    let runsByLane: StoredPage[][] = [];

    function* finish(): Generator<void> {
      const runs = Object.values(runsByLane).map((run) => store.read(run));
      const cursor = new Cursor(yield* merged(runs, store, batch!.memoryBytes, flow), decoders);
      yield* emitSorted(context, cursor, limit, output.record);
      runsByLane = [];
      store.clear();
    }

    return {
      record(sent) {
        const [layout, page] = sent as SentPage;
        let kind = layouts.indexOf(layout);
        if (kind < 0) decoders[(kind = layouts.push(layout) - 1)] = recordDecoder(layout);
        if (kind > 0)
          for (let view = viewOf(page), at = 0; at < page.length; at += sizeOf(view, at)) setKind(view, at, kind);
        (runsByLane[flow.lane] ??= []).push(store.keep(page, true));
      },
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
  for (let count = 0; count < limit && !cursor.isDone; count++) {
    if (mustPause(flow)) yield;
    emit(cursor.take(), NaN);
  }
}
