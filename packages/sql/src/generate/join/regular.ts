import { EndedInputs, ENDED_INPUTS_ENTRY, type NewStep } from '@millrace/api';
import type { OperatorFactory } from '@millrace/core';
import { type Both, both, LEFT, otherSide, type RegularJoin, RIGHT } from '../../plan/joins.ts';
import type { Row } from '../../values/row.ts';
import { operatorStep } from '../rows.ts';
import { entryCode } from './entries.ts';
import { type JoinSpec, mayPairTest, SIDE_NAMES } from './pairs.ts';
import { regularInput } from './regular-input.ts';
import { meetingOf, type SidePlan, sidePlan } from './regular-sides.ts';
import { StoredSide, storedSideEntries } from './stored-side.ts';

export function regularJoinStep(spec: JoinSpec<RegularJoin>): NewStep {
  const plans = both((side) => sidePlan(spec, side));
  const [left, right] = both((side) => storedSideEntries(SIDE_NAMES[side], plans[side]));
  const state = {
    // An entry's numbers depend on more than the node.
    kind: `${spec.node.type} join of ${plans.map(describe).join(' with ')}`,
    entries: { ...left, ...right, ...ENDED_INPUTS_ENTRY },
    expires: plans.every(({ ttl }) => ttl > 0),
  };
  return { ...operatorStep('Join', regularJoin(spec, plans), () => state), timestamps: 'none' };
}

function describe({ isUpdating, ttl }: SidePlan): string {
  return `${isUpdating ? 'changes' : 'inserts'}${ttl > 0 ? ' that expire' : ''}`;
}

function regularJoin(spec: JoinSpec<RegularJoin>, plans: Both<SidePlan>): OperatorFactory<Row, Row> {
  return (context, output) => {
    const { flow, reject, wakeAt } = context;
    const ended = new EndedInputs(context);
    const stored = both((side) => {
      const code = entryCode(plans[side].layout, spec.inputs[side], spec.context);
      return new StoredSide(context, SIDE_NAMES[side], plans[side], code);
    });
    const take = both((side) => {
      const other = otherSide(side);
      const parts = {
        ...{ plan: plans[side], otherPlan: plans[other], own: stored[side], other: stored[other] },
        keyOf: spec.keyOf[side],
        mayPair: mayPairTest(spec, side, reject),
        meeting: meetingOf(spec, side, plans[other].layout, reject),
        isLastInput: () => ended.has(other),
      };
      return regularInput(parts, flow, output.record);
    });

    function* sweep(): Generator<void> {
      for (const { expiry } of stored) {
        if (!expiry) continue;
        yield* expiry.sweep(flow.now);
        wakeAt(expiry.due);
      }
    }

    return {
      record: take[LEFT],
      secondRecord: take[RIGHT] as (row: unknown) => void,
      prefetch(hashes) {
        const side = ended.sendingInput();
        if (!ended.has(otherSide(side))) stored[side].bag.heads.prefetch(hashes);
        return stored[otherSide(side)].bag.heads.prefetch(hashes);
      },
      laneEnded: ended.laneEnded,
      restored: () => wakeAt(flow.now),
      wake: () => flow.drive(sweep()),
    };
  };
}
