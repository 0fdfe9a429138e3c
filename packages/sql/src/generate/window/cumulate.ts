// CUMULATE. A row is added to its step alone. When a step is complete, it joins its period's total, which is emitted.

import { type NewStep, RestoredTime, TIME_ENTRY, viewable } from '@millrace/api';
import { END_OF_TIME, NO_ROW, NO_SPLIT, NO_WATERMARK, type OperatorFactory, type PaneTable } from '@millrace/core';
import type { Accumulator } from '../../functions/aggregates/contract.ts';
import type { Row } from '../../values/row.ts';
import type { Grouping } from '../aggregate/grouping.ts';
import { operatorStep } from '../rows.ts';
import { startOf } from './grid.ts';

/** The first two go by the end of the step and of the period. The third lists the totals, which are dear to copy. */
const [STEPS, TOTALS, KEYS] = ['#steps', 'totals', '#keys'];
const ENTRY = { scope: 'panes', kind: 'accumulators', version: 1 } as const;

export type WindowRow = (key: unknown, acc: Accumulator, start: number, end: number) => Row | undefined;

interface Lengths {
  readonly size: number;
  readonly step: number;
  readonly offset: number;
}

/** How a step holds its rows. */
interface Holding<Held> {
  readonly create: () => Held;
  readonly add: (held: Held, row: Row) => void;
  readonly addTo: (total: Accumulator, held: Held) => void;
}

export function cumulateStep(lengths: Lengths, grouping: Grouping, rowOf: WindowRow): NewStep {
  const { apply, aggregates } = grouping;
  const { create, merge } = aggregates;
  const asRows: Holding<Row[]> = {
    create: () => [],
    add: (rows, row) => void rows.push({ ...row }),
    addTo: (total, rows) => rows.forEach((row) => apply(total, row)),
  };
  const entries = { [STEPS]: ENTRY, [TOTALS]: ENTRY, [KEYS]: ENTRY, ...TIME_ENTRY };
  const operator = merge
    ? cumulateOperator(lengths, grouping, { create, add: apply, addTo: merge }, rowOf)
    : cumulateOperator(lengths, grouping, asRows, rowOf);
  return operatorStep('Cumulate', operator as OperatorFactory<Row, Row>, () =>
    viewable({ kind: 'CUMULATE', entries, expires: true }),
  );
}

function cumulateOperator<Held>(
  { size, step, offset }: Lengths,
  { keyOf, apply, aggregates }: Grouping,
  holding: Holding<Held>,
  rowOf: WindowRow,
): OperatorFactory<Row, Row | undefined> {
  const stepEndAfter = (time: number): number => startOf(time, step, offset) + step;
  const periodEndAfter = (time: number): number => startOf(time, size, offset) + size;

  return (context, output) => {
    const { flow, state, reject } = context;
    const [steps, totals, keys] = [state.panes<Held>(STEPS), state.panes<Accumulator>(TOTALS), state.panes<null>(KEYS)];
    /** `due` is the last moment of the next window to fire. */
    const time = { reached: NO_WATERMARK, due: END_OF_TIME, recentStep: 0 };
    const restored = new RestoredTime(context, () => time.reached);
    time.reached = restored.least;

    function findDue(): void {
      const ofTotals = Math.max(totals.paneFrom(-Infinity) - size + step, stepEndAfter(time.reached + 1));
      time.due = Math.min(steps.paneFrom(-Infinity), ofTotals) - 1;
    }

    /** Tells whether the entry is new. */
    function change<V, With>(
      table: PaneTable<V>,
      key: unknown,
      hash: number,
      pane: number,
      create: () => V,
      how: (value: V, given: With) => void,
      given: With,
    ): boolean {
      const at = table.find(key, hash, pane);
      const value = at === NO_ROW ? create() : table.borrow(at);
      how(value, given);
      if (at === NO_ROW) table.insert(key, hash, pane, value);
      else table.giveBack(at, value);
      return at === NO_ROW;
    }

    function record(row: Row, timestamp: number): void {
      const hash = flow.keyHash;
      const reached = restored.of(hash, time.reached);
      const end = stepEndAfter(timestamp);
      if (end - 1 > reached) {
        change(steps, keyOf(row), hash, (time.recentStep = end), holding.create, holding.add, row);
        if (end - 1 < time.due) time.due = end - 1;
        return;
      }
      const period = periodEndAfter(timestamp);
      if (period - 1 <= reached) return context.dropLate(row, timestamp, reached);
      if (change(totals, keyOf(row), hash, period, aggregates.create, apply, row))
        keys.insert(keyOf(row), hash, period, null);
      findDue();
    }

    function* fire(end: number): Generator<void> {
      const period = periodEndAfter(end - 1);
      for (const { key, hash, value } of steps.entriesOf(end)) {
        if (--flow.budget < 0 && flow.mustPause()) yield;
        if (change(totals, key, hash, period, aggregates.create, holding.addTo, value))
          keys.insert(key, hash, period, null);
      }
      steps.dropPane(end);
      for (const { key, hash } of keys.entriesOf(period)) {
        if (--flow.budget < 0 && flow.mustPause()) yield;
        // After a rescale, this key may come from a subtask that had fired the window.
        if (restored.of(hash, NO_WATERMARK) >= end - 1) continue;
        flow.split = NO_SPLIT;
        output.record(rowOf(key, totals.peek(totals.find(key, hash, period)), period - size, end), end - 1);
      }
      if (end === period) for (const table of [totals, keys]) table.dropPane(period);
    }

    function* advanceTo(watermark: number): Generator<void> {
      while (time.due <= watermark && time.due < END_OF_TIME) {
        yield* fire(time.due + 1);
        time.reached = time.due;
        findDue();
      }
      output.watermark((time.reached = watermark));
    }

    return {
      prefetch: (hashes) => steps.prefetch(hashes, time.recentStep),
      restored: findDue,
      record(row, timestamp) {
        try {
          record(row, timestamp);
        } catch (error) {
          reject(error, row);
        }
      },
      watermark(watermark) {
        if (watermark >= time.due) flow.drive(advanceTo(watermark));
        else if (watermark >= time.reached) output.watermark((time.reached = watermark));
      },
      status: () => ({ nextEventTime: time.due }),
    };
  };
}
