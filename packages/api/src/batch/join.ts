// The input that is read first goes into a sorter. If it is all still in memory at its end, it becomes a hash table,
// which the other input probes. If not, the other input follows it into the sorter, and they meet as they come out.

import { type KeySelector, type OperatorFactory, recordCopier, type Side } from '@millrace/core';
import type { Outer } from '../joins/join.ts';
import { keeps } from '../joins/options.ts';
import { GROUP_SHARE, groupKeeper } from './groups.ts';
import { otherSide, SORT_MERGE } from './join-choice.ts';
import { Groups } from './keys/group-key.ts';
import { type PairFunction, pairing } from './pairing.ts';
import { mustPause } from './results.ts';
import { EntryIndex, NONE } from './spill/entry-index.ts';
import { RecordList } from './spill/record-list.ts';
import { Sorter } from './spill/sorter.ts';

export interface JoinSpec {
  readonly keyOf: Readonly<Record<Side, KeySelector>>;
  readonly fn: PairFunction;
  readonly where: PairFunction | undefined;
  readonly outer: Outer | undefined;
  /** Whether the functions leave their records as they are, so that they need no copies. */
  readonly onlyReads?: boolean;
  /** Whether a record of the input that is read last is done at its first partner. */
  readonly wantsOnePartner?: boolean;
}

const [STORED, PROBE] = [0, 1];

export function isKept(outer: Outer | undefined, side: Side): boolean {
  return keeps(outer, side === 'first' ? 'left' : 'right');
}

export function joinOperator(spec: JoinSpec): OperatorFactory {
  return (context, output) => {
    const { flow } = context;
    const batch = context.batch!;
    const storedSide = batch.choice!.readsFirst!;
    const probeSide = otherSide(storedSide);
    const [keepsStored, keepsProbes] = [storedSide, probeSide].map((side) => isKept(spec.outer, side));
    const keyOfProbe = spec.keyOf[probeSide];
    const { meet, emit } = pairing(context, output, spec, storedSide === 'first');
    const { onlyReads = false, wantsOnePartner = false } = spec;
    const copy = recordCopier();
    const sorter = new Sorter(context, batch.memoryBytes * (1 - GROUP_SHARE));
    const store = groupKeeper(context, sorter, { keyOf: spec.keyOf[storedSide] }, STORED);
    const storeProbe = groupKeeper(context, sorter, { keyOf: keyOfProbe }, PROBE);
    const partners = new RecordList(batch, batch.memoryBytes * GROUP_SHARE);
    let index: EntryIndex | undefined;

    function probe(record: unknown): void {
      if (index === undefined) storeProbe(record);
      else meetFrom(index.find(keyOfProbe(record), flow.keyHash), record, false);
    }

    function meetFrom(at: number, record: unknown, hasPartner: boolean): void {
      const table = index!;
      for (let next; at !== NONE; at = next) {
        next = table.after(at);
        const isLastUse = next === NONE && (hasPartner || !keepsProbes || spec.where === undefined);
        if (meet(isLastUse || onlyReads ? record : copy(record), table.recordAt(at))) {
          hasPartner = true;
          if (keepsStored) table.setMarked(at, true);
        }
        if (hasPartner && (next === NONE || wantsOnePartner)) return;
        if (--flow.budget < 0 && flow.mustPause()) return flow.defer(meetFrom.bind(null, next, record, hasPartner));
      }
      if (keepsProbes && !hasPartner) emit(record, undefined);
    }

    function* emitUnmatched(table: EntryIndex): Generator<void> {
      for (const at of table.offsets) {
        if (mustPause(flow)) yield;
        if (!table.isMarked(at)) emit(undefined, table.recordAt(at));
        table.setMarked(at, false);
      }
    }

    function* mergeSorted(): Generator<void> {
      const groups = new Groups(yield* sorter.sorted());
      const { cursor } = groups;
      while (groups.nextGroup()) {
        for (partners.clear(); groups.hasMore() && cursor.kind === STORED; partners.push(cursor.take()))
          if (mustPause(flow)) yield;
        // Without a condition, one probe is the partner of all.
        const haveMet = keepsStored && spec.where ? new Uint8Array(partners.length) : undefined;
        const hasProbes = groups.hasMore();
        for (; groups.hasMore(); cursor.advance()) {
          let hasPartner = false;
          const shared = onlyReads && partners.length > 0 ? cursor.peek() : undefined;
          partners.rewind();
          for (let i = 0; partners.hasNext; i++) {
            if (mustPause(flow)) yield;
            if (!meet(shared ?? cursor.peek(), partners.next())) continue;
            hasPartner = true;
            if (wantsOnePartner) break;
            if (haveMet) haveMet[i] = 1;
          }
          if (hasPartner) continue;
          if (mustPause(flow)) yield;
          if (keepsProbes) emit(cursor.peek(), undefined);
        }
        if (!keepsStored || (hasProbes && !haveMet)) continue;
        partners.rewind();
        for (let i = 0; partners.hasNext; i++) {
          if (mustPause(flow)) yield;
          const stored = partners.next();
          if (!haveMet?.[i]) emit(undefined, stored);
        }
      }
      partners.clear();
    }

    function* finish(): Generator<void> {
      if (index === undefined) yield* mergeSorted();
      else if (keepsStored) yield* emitUnmatched(index);
      if (index !== undefined && batch.isConstant[storedSide]) return;
      index = undefined;
      sorter.clear();
    }

    return {
      record: storedSide === 'first' ? store : probe,
      secondRecord: storedSide === 'first' ? probe : store,
      prefetch: (hashes) => void index?.prefetch(hashes),
      inputEnded(side) {
        if (side === storedSide && !sorter.hasSpilled && batch.choice!.strategy !== SORT_MERGE)
          index = new EntryIndex(sorter, STORED);
      },
      keepsInput: (side) => side === storedSide && index !== undefined,
      finish: () => flow.drive(finish()),
    };
  };
}
