// `iterateDelta`: only the work goes round. The solution stays where it is, as keyed state.

import {
  explain,
  hashKey,
  type KeySelector,
  keysEqual,
  NO_ROW,
  NO_SPLIT,
  type OperatorFactory,
  refusePromise,
  requireFunction,
  UsageError,
} from '@millrace/core';
import { internalEntry } from '../state/versioning.ts';
import { LOOP_EXIT, type Step } from '../step.ts';
import type { DataStream, KeyedStream } from '../streams.ts';
import { isStream, type Upstream } from '../upstream.ts';
import { exitOf, iterateBulk, type RoundOptions, type Rounds } from './rounds.ts';

export interface SolutionSet<S, K> {
  /**
   * Calls `change` for each record, with the entry that has its key, if there is one. A result replaces that entry at
   * once, and is emitted; undefined leaves it as it is. A loop has one such step.
   */
  update<R>(records: KeyedStream<R, K>, change: (record: R, entry: S | undefined) => S | undefined): DataStream<S>;
}

/** Gives the work of the next round. The loop ends when there is none. */
export type DeltaBody<S, K, W> = (workset: DataStream<W>, solution: SolutionSet<S, K>, loop: Rounds) => DataStream<W>;

type Change = (record: unknown, entry: unknown) => unknown;

const SOLUTION = '#solution';
const ONE_UPDATE = "iterateDelta's function must call solution.update() once, on a keyed stream of the loop";

export function iterateDelta<S, K, W>(
  initial: Upstream,
  firstWork: DataStream<W>,
  options: RoundOptions,
  body: DeltaBody<S, K, W>,
): DataStream<S> {
  if (!isStream(firstWork)) throw new UsageError('iterateDelta takes a stream, the work of its first round');
  requireFunction(body, 'iterateDelta');
  let updating: Step | undefined;
  const solution: SolutionSet<S, K> = {
    update(records, change) {
      if (updating || !isStream(records) || !records.upstream.keyOf) throw new UsageError(ONE_UPDATE);
      const create = solutionSet(initial.keyOf!, records.upstream.keyOf, requireFunction(change, 'update'));
      const changed = records.upstream.add<S>(
        {
          ...{ name: 'update', timestamps: 'none', needsBatch: true, sideOutputs: [LOOP_EXIT] },
          work: { kind: 'operator', create },
          state: () => ({ kind: 'solution set', entries: { [SOLUTION]: internalEntry('table') } }),
        },
        initial,
      );
      updating = changed.upstream.step;
      return changed;
    },
  };
  iterateBulk<W>('iterateDelta', firstWork.upstream, options, (workset, loop) => {
    const next = body(workset, solution, loop);
    if (!isStream(next)) throw new UsageError("iterateDelta's function must return a stream, the next round's work");
    return { next, continueWhile: next };
  });
  if (!updating?.loop) throw new UsageError(ONE_UPDATE);
  return exitOf(initial, updating);
}

function solutionSet(keyOfEntry: KeySelector, keyOf: KeySelector, change: Change): OperatorFactory {
  return ({ flow, state, reject, sideOutput }, output) => {
    const entries = state.table<unknown>(SOLUTION);
    const exit = sideOutput(LOOP_EXIT);

    function* emitAll(emit: NonNullable<typeof exit>): Iterator<void> {
      // The table may not be searched while its keys are listed.
      for (const key of Array.from(entries.allKeys(), ({ key }) => key)) {
        flow.split = NO_SPLIT;
        emit(entries.read(entries.find(key, hashKey(key))), NaN);
        if (--flow.budget < 0 && flow.mustPause()) yield;
      }
    }

    return {
      prefetch: (hashes) => entries.prefetch(hashes),
      secondRecord(entry) {
        const key = keyOfEntry(entry);
        if (entries.find(key, flow.keyHash) === NO_ROW) entries.insert(key, flow.keyHash, entry);
        else reject(new Error('The solution set has another entry with this key'), entry);
      },
      keepsInput: (side) => side === 'second',
      record(record) {
        let entry: unknown;
        try {
          const key = keyOf(record);
          const row = entries.find(key, flow.keyHash);
          entry = refusePromise(change(record, row === NO_ROW ? undefined : entries.read(row)));
          if (entry === undefined) return;
          if (!keysEqual(keyOfEntry(entry), key)) throw new Error('The new entry must have the key of its record');
          if (row === NO_ROW) entries.insert(key, flow.keyHash, entry);
          else entries.write(row, entry);
        } catch (error) {
          return reject(explain(error, entry, 'result'), record);
        }
        output.record(entry, NaN);
      },
      loopEnded: () => exit && flow.drive(emitAll(exit)),
    };
  };
}
