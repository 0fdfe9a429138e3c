// The results of OVER for rows that come in order of time, from what their partition has kept of the earlier ones.

import type { SqlContext } from '../../library.ts';
import type { AggregateCall } from '../../plan/aggregates.ts';
import type { Field } from '../../plan/expression.ts';
import { distanceOf } from '../../plan/frames.ts';
import { hasFrame, isUnbounded, type Over } from '../../plan/orders.ts';
import type { Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { type Compare, type Project, projection, rowComparator } from '../rank/order.ts';
import { timeReader } from '../rows.ts';
import { type Frame, Frames } from './frames.ts';
import { neighbourOf } from './places.ts';

export interface Progress {
  readonly frame: Frame;
  rowCount: number;
  /** Of the latest row. */
  rank: number;
  denseRank: number;
  /** For each LAG, the latest values that count. */
  readonly recent: Value[][];
}

export class Running {
  /** How far back the frame reaches, in rows or in milliseconds. */
  readonly reach: number;
  private readonly node: Over;
  private readonly frames: Frames;
  private readonly compare: Compare;
  private readonly project: Project;
  private readonly timeOf: (row: Row) => number;
  private readonly lags: readonly AggregateCall[];
  private readonly ofPlaces: readonly ((progress: Progress, row: Row) => Value)[];
  /** The current row's results, each alone in its column: first the aggregates, then the functions of its place. */
  private readonly results: Value[][];

  constructor(node: Over, inputFields: readonly Field[], sql: SqlContext) {
    const aggregates = node.calls.filter(hasFrame);
    const others = node.calls.filter((call) => !hasFrame(call));
    const slides = aggregates.length > 0 && !isUnbounded(node.frame.start);
    this.node = node;
    this.reach = slides ? -Number(distanceOf(node.frame.start, node)) : Infinity;
    this.frames = new Frames(aggregates, inputFields, slides, sql);
    this.compare = rowComparator(node.orderBy, inputFields, sql);
    this.timeOf = timeReader(inputFields, node.orderBy[0].column, sql);
    this.lags = others.filter(({ name }) => name === 'LAG');
    this.ofPlaces = others.map((call) => this.placeFunction(call, inputFields, sql));
    this.results = node.calls.map(() => [null]);
    const resultFields = [...aggregates, ...others].map(({ field }) => field);
    this.project = projection(node.fields, inputFields, sql, resultFields);
  }

  create(): Progress {
    return { frame: this.frames.create(), rowCount: 0, rank: 0, denseRank: 0, recent: this.lags.map(() => []) };
  }

  /** Gives the results for a partition's rows of one time, which it may keep. */
  take(progress: Progress, rows: Row[]): Row[] {
    const { compare, results, ofPlaces } = this;
    if (rows.length > 1) rows.sort(compare);
    const output: Row[] = [];
    for (let start = 0, end = 1; start < rows.length; start = end++) {
      while (end < rows.length && compare(rows[start], rows[end]) === 0) end++;
      progress.rank = progress.rowCount + 1;
      progress.denseRank++;
      if (this.node.frame.unit === 'RANGE') this.moveRange(progress.frame, rows, start, end);
      for (let at = start; at < end; at++) {
        if (this.node.frame.unit === 'ROWS') this.moveRows(progress.frame, rows[at]);
        progress.rowCount++;
        for (let i = 0; i < ofPlaces.length; i++)
          results[results.length - ofPlaces.length + i][0] = ofPlaces[i](progress, rows[at]);
        output.push(this.project(rows[at], results, 0));
      }
    }
    return output;
  }

  private moveRows(frame: Frame, row: Row): void {
    if (frame.rows.length - frame.gone > this.reach) this.frames.leave(frame);
    this.frames.enter(frame, row);
    this.frames.write(frame, this.results, 0);
  }

  private moveRange(frame: Frame, rows: readonly Row[], start: number, end: number): void {
    const { frames, timeOf } = this;
    const earliest = this.node.frame.start.offset ? timeOf(rows[start]) - this.reach : Infinity;
    while (frame.gone < frame.rows.length && timeOf(frame.rows[frame.gone]) < earliest) frames.leave(frame);
    for (let at = start; at < end; at++) frames.enter(frame, rows[at]);
    frames.write(frame, this.results, 0);
  }

  private placeFunction(call: AggregateCall, fields: readonly Field[], sql: SqlContext): Running['ofPlaces'][number] {
    if (call.name === 'ROW_NUMBER') return ({ rowCount }) => rowCount;
    if (call.name === 'RANK') return ({ rank }) => rank;
    if (call.name === 'DENSE_RANK') return ({ denseRank }) => denseRank;
    const { valueOf, offsetOf, defaultOf } = neighbourOf(call, fields, sql);
    const index = this.lags.indexOf(call);
    return ({ recent }, row) => {
      const offset = offsetOf(row) as number | null;
      const own = valueOf(row);
      if (offset === null || offset === 0) return offset === 0 ? own : null;
      const values = recent[index];
      const result = values.length < offset ? defaultOf(row) : values[values.length - offset];
      if (own !== null || call.nulls !== 'IGNORE') values.push(own);
      if (values.length >= 2 * offset) values.splice(0, offset);
      return result;
    };
  }
}
