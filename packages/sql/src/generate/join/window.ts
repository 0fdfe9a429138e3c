// Both sides' rows wait under their key, at the time when their window is complete, and are paired then.

import { EventTime, internalEntry, type NewStep, TIME_ENTRY, Timeline, timelineEntries, Timers } from '@millrace/api';
import { NO_SPLIT, type Operator, type OperatorFactory, type StateSpec } from '@millrace/core';
import { both, givesLeftOnly, keepsUnpaired, LEFT, RIGHT, type WindowJoin } from '../../plan/joins.ts';
import { type KnownWindow, propertiesOf } from '../../plan/properties.ts';
import { INSERT, type Row } from '../../values/row.ts';
import { operatorStep, timeReader } from '../rows.ts';
import { windowDeadline } from '../window/clock.ts';
import { type JoinSpec, lateRowHandlers, mayPairTest, onlyOn, rowPairs, SIDE_NAMES } from './pairs.ts';

const KEYS = '#keys';
const STATE: StateSpec = {
  kind: 'window join',
  entries: { ...timelineEntries('left'), ...timelineEntries('right'), [KEYS]: internalEntry('panes'), ...TIME_ENTRY },
  expires: true,
};

export function windowJoinStep(spec: JoinSpec<WindowJoin>): NewStep {
  return operatorStep('WindowJoin', windowJoin(spec), () => STATE);
}

function windowJoin(spec: JoinSpec<WindowJoin>): OperatorFactory<Row, Row> {
  const { type, ends, inputs } = spec.node;
  const { window } = propertiesOf(inputs[LEFT]).roles.get(ends[LEFT].id) as { window: KnownWindow };
  const deadlineOf = windowDeadline(window, spec.context.settings);
  const givesPairs = !givesLeftOnly(type);
  const isOuter = both((side) => keepsUnpaired(type, side));

  return (context, output) => {
    const { flow, state, reject } = context;
    const time = new EventTime(context);
    const keys = new Timers(state.panes(KEYS));
    const stored = both((side) => new Timeline(state, SIDE_NAMES[side], 1));
    const late = lateRowHandlers(spec, context);
    const { passes, resultOf } = rowPairs(spec, reject);

    const [record, secondRecord] = both((side) => {
      const mayPair = mayPairTest(spec, side, reject);
      const endOf = timeReader(spec.inputs[side], ends[side], spec.context);
      return (row: Row, timestamp: number): void => {
        if (!mayPair(row)) {
          if (!isOuter[side]) return;
          return output.record(resultOf(INSERT, ...onlyOn(side, row)), timestamp);
        }
        const [key, hash, deadline] = [spec.keyOf[side](row), flow.keyHash, deadlineOf(endOf(row))];
        if (!time.admits(row, deadline)) return;
        if (deadline <= time.reachedFor(hash)) return late[side](row, deadline, time.reachedFor(hash));
        stored[side].add(key, hash, deadline, row, false);
        if (side === LEFT || isOuter[RIGHT]) keys.set(key, hash, deadline);
      };
    }) as readonly Operator['record'][];

    function* pairUp(key: unknown, hash: number, deadline: number): Generator<void> {
      const emit = (left: unknown, right: unknown): void => {
        flow.split = NO_SPLIT;
        output.record(resultOf(INSERT, left as Row, right as Row), deadline);
      };
      for (const lefts = stored[LEFT].scan(key, hash, deadline, deadline); lefts.next();) {
        let isPaired = false;
        const rights = stored[RIGHT].scan(key, hash, deadline, deadline);
        while ((givesPairs || !isPaired) && rights.next()) {
          if (passes(lefts.record as Row, rights.record as Row)) {
            isPaired = true;
            if (isOuter[RIGHT] && !rights.isMatched) rights.markMatched();
            if (givesPairs) emit(lefts.record, rights.record);
          }
          if (--flow.budget < 0 && flow.mustPause()) yield;
        }
        if (isPaired ? type === 'semi' : isOuter[LEFT]) emit(lefts.record, undefined);
        if (--flow.budget < 0 && flow.mustPause()) yield;
      }
      if (!isOuter[RIGHT]) return;
      for (const rights = stored[RIGHT].scan(key, hash, deadline, deadline); rights.next();) {
        if (!rights.isMatched) emit(undefined, rights.record);
        if (--flow.budget < 0 && flow.mustPause()) yield;
      }
    }

    function* advanceTo(watermark: number): Generator<void> {
      while (keys.hasDue(watermark)) {
        const deadline = keys.due;
        const { key, hash } = keys.take();
        flow.keyHash = hash;
        yield* pairUp(key, hash, deadline);
      }
      for (const rows of stored) {
        while (rows.hasPeriodBefore(watermark + 1)) {
          rows.freeEarliestPeriod();
          if (--flow.budget < 0 && flow.mustPause()) yield;
        }
      }
      output.watermark(watermark);
    }

    return {
      ...{ record, secondRecord },
      restored() {
        for (const rows of stored) rows.restored();
        keys.hasDue(-Infinity);
      },
      status: () => ({ nextEventTime: keys.due }),
      watermark: time.onWatermark((watermark) => {
        if (stored.some((rows) => rows.hasPeriodBefore(watermark + 1))) flow.drive(advanceTo(watermark));
        else output.watermark(watermark);
      }),
      idle: (isIdle) => flow.inOrder(() => output.idle(isIdle)),
    };
  };
}
