import { type NewStep, tableJoinOperator, type TableJoinSpec, tableJoinState } from '@millrace/api';
import type { Operator, OperatorFactory, Output } from '@millrace/core';
import { both, LEFT, RIGHT, type TemporalJoin } from '../../plan/joins.ts';
import { propertiesOf } from '../../plan/properties.ts';
import { DELETE, isRetraction, type Row, UPDATE_BEFORE } from '../../values/row.ts';
import type { Answer } from '../remembered.ts';
import { operatorStep, timeReader } from '../rows.ts';
import { AFTER_TABLE_ENTRIES, afterTable } from './after-table.ts';
import { type JoinSpec, lateRowHandlers, mayPairTest, pairedInputs, rowPairs } from './pairs.ts';

type Shape = Pick<TableJoinSpec, 'time' | 'ttl'>;

/** For a left that is updating, it emits an `Answer` for each row. */
export function temporalJoinStep(spec: JoinSpec<TemporalJoin>): NewStep {
  // A time to live goes by the clock, which must not decide what was valid in event time.
  const shape: Shape = spec.node.times
    ? { time: 'event', ttl: Infinity }
    : { time: 'processing', ttl: spec.context.settings.stateTtl || Infinity };
  const create = temporalJoin(spec, shape);
  const state = tableJoinState(shape);
  const step = waitsForTable(spec.node)
    ? operatorStep(
        'TemporalJoin',
        (context, output) => afterTable(create(context, output), spec.keyOf[LEFT], context, output),
        () => ({ ...state, entries: { ...state.entries, ...AFTER_TABLE_ENTRIES } }),
      )
    : operatorStep('TemporalJoin', create, () => state);
  return { ...step, timestamps: 'first', goesByArrival: !goesByTimes(spec.node) };
}

/** Whether its inputs may be put in order of their times. That of a deletion says nothing about its place. */
export function goesByTimes({ times, inputs }: TemporalJoin): boolean {
  return times !== undefined && !inputs.some((input) => propertiesOf(input).isUpdating);
}

function waitsForTable({ times, inputs }: TemporalJoin): boolean {
  return !times && propertiesOf(inputs[RIGHT]).isBounded;
}

function temporalJoin(spec: JoinSpec<TemporalJoin>, shape: Shape): OperatorFactory<Row, Row> {
  const { type, times, inputs } = spec.node;
  const isUpdating = both((side) => propertiesOf(inputs[side]).isUpdating);
  return (context, output) => {
    const { reject } = context;
    const { passes, resultOf } = rowPairs(spec, reject);
    const mayPair = both((side) => mayPairTest(spec, side, reject));
    const late = lateRowHandlers(spec, context);
    const emit = (output as Output).record;

    function emitPair(row: Row | undefined, version: Row | undefined, timestamp: number): void {
      const isPaired = version !== undefined && mayPair[LEFT](row!) && mayPair[RIGHT](version) && passes(row!, version);
      const result = isPaired || type === 'left' ? resultOf(row!.op, row, isPaired ? version : undefined) : undefined;
      if (isUpdating[LEFT]) emit({ row: row!, results: result ? [result] : [] } satisfies Answer, timestamp);
      else if (result) emit(result, timestamp);
    }

    // What is taken back has the time that it came with, which has usually passed.
    const lateLeft: (typeof late)[number] = (row, timestamp, watermark) =>
      isRetraction(row.op) ? emitPair(row, undefined, timestamp) : late[LEFT](row, timestamp, watermark);
    const join = tableJoinOperator({
      ...shape,
      ...pairedInputs(spec, emitPair, [lateLeft, late[RIGHT]]),
      isOuter: true,
      joinsLate: true,
      isDelete: isUpdating[RIGHT] ? (row) => (row as Row).op === DELETE : undefined,
    })(context, output as Output);

    const timeOf = times && both((side) => timeReader(spec.inputs[side], times[side], spec.context));
    const timed: Operator<Row> = {
      ...join,
      record: (row, timestamp) => join.record(row, timeOf ? timeOf[LEFT](row) : timestamp),
      secondRecord(record, timestamp) {
        const row = record as Row;
        // It has the time of the version that it replaces, which stays valid until the next begins.
        if (row.op === UPDATE_BEFORE) return;
        const time = timeOf ? timeOf[RIGHT](row) : timestamp;
        // A DELETE may have the columns of the row that it ends, and the time of the deletion as its timestamp.
        join.secondRecord!(row, row.op === DELETE && timestamp > time ? timestamp : time);
      },
    };
    // In SQL, a row that is exactly as far behind as WATERMARK allows has the time of the watermark itself.
    return times ? { ...timed, watermark: (watermark) => join.watermark!(watermark - 1) } : timed;
  };
}
