// The aggregates of a frame within a list of rows. Unlike `Frames`, they keep no rows, so a frame may outgrow memory.

import { type CompiledAggregates, compileAggregates } from '../../functions/aggregates/compile.ts';
import type { Accumulator } from '../../functions/aggregates/contract.ts';
import type { SqlContext } from '../../library.ts';
import type { AggregateCall } from '../../plan/aggregates.ts';
import { allOf, callOf, type Field } from '../../plan/expression.ts';
import type { Value } from '../../values/value.ts';
import { type Leaving, leavingOf } from './frames.ts';
import { reader, type RowList } from './places.ts';

/** The rows from `first` up to `next`. Until `begin`, both only ever move forward. */
export interface Span {
  begin(): void;
  /** Writes each of its calls' results to the start of that call's column. */
  write(rows: RowList, first: number, next: number): void;
}

/** A frame's older rows have a partial result at every so many, and one each only where it now begins. */
const STRIDE = 512;

/** Calls whose rows leave in the same way share one. */
export function spansOf(
  calls: readonly AggregateCall[],
  columnOf: (call: AggregateCall) => Value[],
  fields: readonly Field[],
  slides: boolean,
  sql: SqlContext,
): Span[] {
  const atEdges = calls.filter(({ name, distinct }) => slides && !distinct && /^(FIRST|LAST)_VALUE$/.test(name));
  const byLeaving = new Map<Leaving, AggregateCall[]>();
  for (const call of calls.filter((call) => !atEdges.includes(call))) {
    const leaving = leavingOf([call], fields, slides, sql);
    byLeaving.set(leaving, [...(byLeaving.get(leaving) ?? []), call]);
  }
  const totals = [...byLeaving].map(([leaving, alike]) => {
    const aggregates = compileAggregates(alike, fields, { retracts: leaving === 'retract' }, sql);
    return new Totals(aggregates, leaving, alike.map(columnOf));
  });
  return [...totals, ...atEdges.map((call) => edgeValue(call, columnOf(call), fields, sql))];
}

class Totals implements Span {
  private readonly aggregates: CompiledAggregates;
  private readonly leaving: Leaving;
  private readonly columns: readonly Value[][];
  /** Of the rows from `first` up to `next`. Where rows leave by merging, `first` is the end of the older ones. */
  private accumulator!: Accumulator;
  private first = 0;
  private next = 0;
  /** Aggregates from a row to the end of the older ones: for every `STRIDE`th, and for each of the oldest. Oldest last. */
  private strides: Accumulator[] = [];
  private oldest: Accumulator[] = [];

  constructor(aggregates: CompiledAggregates, leaving: Leaving, columns: readonly Value[][]) {
    this.aggregates = aggregates;
    this.leaving = leaving;
    this.columns = columns;
  }

  begin(): void {
    this.restartAt(0);
    this.strides.length = this.oldest.length = 0;
  }

  write(rows: RowList, first: number, next: number): void {
    const { add, retract, results, faultOf } = this.aggregates;
    if (first > this.first) {
      if (first >= this.next || this.leaving === 'repeat') this.restartAt(first);
      else if (this.leaving === 'merge') this.turnOver(rows, first);
      else while (this.first < first) retract!(this.accumulator, rows.at(this.first++)!);
    }
    while (this.next < next) add(this.accumulator, rows.at(this.next++)!);
    const total = first < this.first ? this.joined(this.olderFrom(rows, first), this.accumulator) : this.accumulator;
    const fault = faultOf?.(total);
    if (fault !== undefined) throw new Error(fault);
    for (let call = 0; call < results.length; call++) this.columns[call][0] = results[call](total);
  }

  private restartAt(at: number): void {
    this.accumulator = this.aggregates.create();
    this.first = this.next = at;
  }

  /** All the rows so far become older ones. */
  private turnOver(rows: RowList, first: number): void {
    this.strides.length = this.oldest.length = 0;
    for (let end = this.next; end - STRIDE > first; end -= STRIDE)
      this.strides.push(this.partial(rows, end - STRIDE, end, this.strides.at(-1)));
    this.restartAt(this.next);
  }

  private olderFrom(rows: RowList, first: number): Accumulator {
    const { strides, oldest } = this;
    const stride = Math.floor((this.first - 1 - first) / STRIDE);
    if (stride < strides.length) {
      strides.length = stride;
      oldest.length = 0;
    }
    const end = this.first - stride * STRIDE;
    for (let at = end - 1 - oldest.length; at >= first; at--)
      oldest.push(this.partial(rows, at, at + 1, oldest.at(-1) ?? strides.at(-1)));
    return oldest[end - 1 - first];
  }

  private partial(rows: RowList, from: number, to: number, later: Accumulator | undefined): Accumulator {
    const { create, add, merge } = this.aggregates;
    const partial = create();
    for (let at = from; at < to; at++) add(partial, rows.at(at)!);
    if (later) merge!(partial, later);
    return partial;
  }

  private joined(older: Accumulator, newer: Accumulator): Accumulator {
    const { create, merge } = this.aggregates;
    const total = create();
    merge!(total, older);
    merge!(total, newer);
    return total;
  }
}

/** FIRST_VALUE and LAST_VALUE need only the place of one row. */
function edgeValue(call: AggregateCall, column: Value[], fields: readonly Field[], sql: SqlContext): Span {
  const { name, args, filter, nulls } = call;
  const isKnown = nulls === 'RESPECT' ? [] : callOf('NOT', [callOf('IS NULL', args)]);
  const [valueOf, counts] = [args[0], allOf([isKnown, filter ?? []].flat())].map((part) => reader(part, fields, sql));
  let [seen, found] = [0, -1];
  return {
    begin: () => void ([seen, found] = [0, -1]),
    write(rows, first, next) {
      for (seen = Math.max(seen, first); seen < next && (name === 'LAST_VALUE' || found < first); seen++)
        if (counts(rows.at(seen)!) === true) found = seen;
      column[0] = found < first ? null : valueOf(rows.at(found)!);
    },
  };
}
