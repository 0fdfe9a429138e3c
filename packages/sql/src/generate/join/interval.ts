import { intervalJoinOperator, type IntervalJoinSpec, intervalJoinState, type NewStep } from '@millrace/api';
import { END_OF_TIME, type Operator, type OperatorFactory, type Output } from '@millrace/core';
import { both, type IntervalJoin, keepsUnpaired } from '../../plan/joins.ts';
import { INSERT, type Row } from '../../values/row.ts';
import { operatorStep, timeReader } from '../rows.ts';
import { type JoinSpec, lateRowHandlers, mayPairTest, onlyOn, pairedInputs, rowPairs } from './pairs.ts';

/** How often a join in processing time looks at the clock. */
const TICK_MS = 100;

export function intervalJoinStep(spec: JoinSpec<IntervalJoin>): NewStep {
  const { type, lower, upper, times } = spec.node;
  const shape = { lower, upper, outer: type === 'inner' ? undefined : (type as IntervalJoinSpec['outer']) };
  const step = operatorStep('IntervalJoin', intervalJoin(spec, shape), () => intervalJoinState(shape));
  return times ? step : { ...step, timestamps: 'none' };
}

function intervalJoin(
  spec: JoinSpec<IntervalJoin>,
  shape: Pick<IntervalJoinSpec, 'lower' | 'upper' | 'outer'>,
): OperatorFactory<Row, Row> {
  const { type, times } = spec.node;
  return (context, output) => {
    const { flow, reject, wakeAt } = context;
    const { passes, resultOf } = rowPairs(spec, reject);
    // In processing time, a row seems late only if the clock has been set back.
    const late = times
      ? lateRowHandlers(spec, context)
      : both((side) => (row: Row, _: number, reached: number) => inputs[side](row, reached));
    const emitPair = (left: Row | undefined, right: Row | undefined, timestamp: number): void =>
      output.record(resultOf(INSERT, left, right), timestamp);
    const create = intervalJoinOperator({
      ...shape,
      keepsBothTimes: true,
      ...pairedInputs(spec, emitPair, late, passes),
    });
    const join = create(context, (times ? output : withoutTime(output)) as Output);
    const inputs: readonly Operator['record'][] = [join.record, join.secondRecord!];

    const [record, secondRecord] = both((side) => {
      const mayPair = mayPairTest(spec, side, reject);
      const timeOf = times ? timeReader(spec.inputs[side], times[side], spec.context) : () => flow.now;
      return (row: Row, timestamp: number): void => {
        if (mayPair(row)) inputs[side](row, timeOf(row));
        else if (keepsUnpaired(type, side)) emitPair(...onlyOn(side, row), timestamp);
      };
    }) as readonly Operator['record'][];
    if (times) return { ...join, record, secondRecord };

    const tick = (): void => {
      wakeAt(flow.now + TICK_MS);
      join.watermark!(flow.now);
    };
    return {
      ...{ record, secondRecord, prefetch: join.prefetch, wake: tick },
      restored() {
        join.restored!();
        tick();
      },
      // The watermark of an input that has event time says nothing about the other.
      watermark() {},
      finish: () => join.watermark!(END_OF_TIME),
    };
  };
}

/** The clock is nobody else's watermark. */
function withoutTime(output: Output<Row>): Output<Row> {
  return { ...output, watermark: (watermark) => watermark === END_OF_TIME && output.watermark(watermark) };
}
