// The aggregates of a frame that rows enter at one end and leave at the other.

import { type CompiledAggregates, compileAggregates } from '../../functions/aggregates/compile.ts';
import type { Accumulator } from '../../functions/aggregates/contract.ts';
import type { SqlContext } from '../../library.ts';
import type { AggregateCall } from '../../plan/aggregates.ts';
import type { Field } from '../../plan/expression.ts';
import type { Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';

/** Plain data, so that state can hold it. */
export interface Frame {
  /** Of all its rows but those that `older` covers. */
  accumulator: Accumulator;
  /** Its rows are those from `gone` on. A frame that none ever leaves keeps none. */
  readonly rows: Row[];
  gone: number;
  /** For each of its older rows, the aggregate from there to the newest of those. The oldest row's is last. */
  readonly older: Accumulator[];
}

/**
 * How a row leaves. To `retract` is quickest, but MIN must then keep all values, and a sum of doubles goes wrong after
 * a huge one. To `merge` two stacks of partial results is constant work too, on average. The rest must `repeat`.
 */
export type Leaving = 'never' | 'retract' | 'merge' | 'repeat';

export function leavingOf(
  calls: readonly AggregateCall[],
  fields: readonly Field[],
  slides: boolean,
  sql: SqlContext,
): Leaving {
  if (!slides) return 'never';
  const [plain, reversible] = [false, true].map((retracts) => compileAggregates(calls, fields, { retracts }, sql));
  const merges = plain.merge && !plain.grows && (!reversible.retract || reversible.grows || plain.rounds);
  return merges ? 'merge' : reversible.retract ? 'retract' : 'repeat';
}

export class Frames {
  private readonly aggregates: CompiledAggregates;
  private readonly leaving: Leaving;

  constructor(calls: readonly AggregateCall[], fields: readonly Field[], slides: boolean, sql: SqlContext) {
    this.leaving = leavingOf(calls, fields, slides, sql);
    this.aggregates = compileAggregates(calls, fields, { retracts: this.leaving === 'retract' }, sql);
  }

  create(): Frame {
    return { accumulator: this.aggregates.create(), rows: [], gone: 0, older: [] };
  }

  /** It may keep `row` itself. */
  enter(frame: Frame, row: Row): void {
    if (this.leaving !== 'repeat') this.aggregates.add(frame.accumulator, row);
    if (this.leaving !== 'never') frame.rows.push(row);
  }

  /** The oldest row leaves. */
  leave(frame: Frame): void {
    const { rows, older } = frame;
    if (this.leaving === 'retract') this.aggregates.retract!(frame.accumulator, rows[frame.gone]);
    if (this.leaving === 'merge' && older.length === 0) this.turnOver(frame);
    older.pop();
    if (2 * ++frame.gone < rows.length) return;
    rows.splice(0, frame.gone);
    frame.gone = 0;
  }

  /** Writes each call's result to the `at`th place of its column. */
  write(frame: Frame, columns: readonly Value[][], at: number): void {
    const { results, faultOf } = this.aggregates;
    const total = this.totalOf(frame);
    const fault = faultOf?.(total);
    if (fault !== undefined) throw new Error(fault);
    for (let call = 0; call < results.length; call++) columns[call][at] = results[call](total);
  }

  private totalOf({ accumulator, rows, gone, older }: Frame): Accumulator {
    if (older.length === 0 && this.leaving !== 'repeat') return accumulator;
    const { create, add, merge } = this.aggregates;
    const total = create();
    if (this.leaving === 'repeat') {
      for (let at = gone; at < rows.length; at++) add(total, rows[at]);
    } else {
      merge!(total, older[older.length - 1]);
      merge!(total, accumulator);
    }
    return total;
  }

  private turnOver(frame: Frame): void {
    const { create, add, merge } = this.aggregates;
    const { rows, older } = frame;
    for (let at = rows.length - 1; at >= frame.gone; at--) {
      const partial = create();
      add(partial, rows[at]);
      if (older.length > 0) merge!(partial, older[older.length - 1]);
      older.push(partial);
    }
    frame.accumulator = create();
  }
}
