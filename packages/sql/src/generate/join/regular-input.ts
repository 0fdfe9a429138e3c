// One input of a regular join. A row meets the other side's stored rows, and is then stored itself.
//
// A side whose rows may be results by themselves counts each row's partners, and shows or hides the row when that
// count leaves 0 or comes back to it. The changelog stays complete when state expires: two rows that are both still
// stored have been paired, and a row that is no longer stored is not taken back.

import type { Flow, Output } from '@millrace/core';
import { DELETE, INSERT, isRetraction, type Op, type Row } from '../../values/row.ts';
import type { Meeting, SidePlan } from './regular-sides.ts';
import type { StoredSide } from './stored-side.ts';

export interface InputParts {
  readonly plan: SidePlan;
  readonly otherPlan: SidePlan;
  readonly own: StoredSide;
  readonly other: StoredSide;
  readonly keyOf: (row: Row) => unknown;
  readonly mayPair: (row: Row) => boolean;
  readonly meeting: Meeting;
  /** Whether the other input has ended, so that nothing will look for this one's rows. */
  readonly isLastInput: () => boolean;
}

const UNKNOWN = -1;

export function regularInput(parts: InputParts, flow: Flow, emit: Output<Row>['record']): (row: Row) => void {
  const { plan, otherPlan, own, other, keyOf, mayPair, isLastInput } = parts;
  const { passes, pairOf, rowAlone, entryAlone } = parts.meeting;
  const { cursor } = other;
  const givesPairs = !plan.isSet && !otherPlan.isSet;
  const expires = plan.ttl > 0 || otherPlan.ttl > 0;
  /** A row that is taken back finds again the partners that it had, unless some have expired. */
  const canForget = !plan.isSet && !(plan.isUpdating && expires);
  /** For the left of a semi or anti join: a partner that cannot be taken back decides for good. */
  const onePartnerDecides = otherPlan.isSet && !otherPlan.isUpdating && canForget;

  // Where the current row is, so that it can pause at any result.
  let partners = 0;
  let storedPartners = UNKNOWN;
  let pairsOwed = 0;
  let entriesOwed = 0;

  function take(row: Row): void {
    const isTakenBack = isRetraction(row.op);
    if (!mayPair(row)) return showAlone(row, 0);
    const key = keyOf(row);
    const { keyHash, now } = flow;
    partners = 0;
    storedPartners = UNKNOWN;
    if (!isTakenBack) {
      if (plan.isSet && !own.add(key, keyHash, now, row, 0)) return;
    } else if (!canForget || !isLastInput()) {
      if (own.find(key, keyHash, now, row)) {
        if (plan.showsAlone) storedPartners = own.cursor.partners;
        if (!own.takeBack() && plan.isSet) return;
        if (otherPlan.isSet) return showAlone(row, storedPartners);
      } else if (!onePartnerDecides) return;
    }
    cursor.begin(key, keyHash, now);
    meet(row, now);
  }

  function meet(row: Row, now: number): void {
    const isTakenBack = isRetraction(row.op);
    const op = pairOp(row.op);
    for (;;) {
      // What is taken back goes first, so that a key of the result never has two rows.
      if (entriesOwed > 0 && (!isTakenBack || pairsOwed === 0)) {
        entriesOwed--;
        const isShown = isTakenBack === (otherPlan.showsAlone === 'unpaired');
        emit(entryAlone(isShown ? INSERT : DELETE, row, cursor.values, cursor.at), NaN);
      } else if (pairsOwed > 0) {
        pairsOwed--;
        emit(pairOf(op, row, cursor.values, cursor.at), NaN);
      } else if ((onePartnerDecides && partners > 0) || !cursor.next()) {
        break;
      } else if (passes(row, cursor.values, cursor.at)) {
        countPartner(isTakenBack);
        continue;
      }
      if (--flow.budget < 0 && flow.mustPause()) return flow.defer(meet.bind(undefined, row, now));
    }
    const isForgotten = (canForget && isLastInput()) || (onePartnerDecides && partners > 0);
    if (!isTakenBack && !plan.isSet && !isForgotten)
      own.add(cursor.key, cursor.hash, now, row, otherPlan.isUpdating ? partners : Math.min(partners, 1));
    showAlone(row, storedPartners === UNKNOWN ? partners : storedPartners);
  }

  function countPartner(isTakenBack: boolean): void {
    const { times } = cursor;
    partners += otherPlan.isSet ? 1 : times;
    if (givesPairs) pairsOwed = times;
    if (!otherPlan.showsAlone) return;
    const before = cursor.partners;
    if (before === (isTakenBack ? 1 : 0)) entriesOwed = times;
    // Where none is ever taken back, it is enough to know that there is one.
    if (before === 0 || plan.isUpdating) cursor.set(otherPlan.layout.partnersAt, before + (isTakenBack ? -1 : 1));
  }

  function showAlone(row: Row, partners: number): void {
    if (plan.showsAlone === (partners > 0 ? 'paired' : 'unpaired'))
      emit(rowAlone(otherPlan.isSet ? row.op : plainOp(row.op), row), NaN);
  }

  /** As in Flink, an update stays one only where it cannot turn a pair into a row with NULLs, or back. */
  function pairOp(op: Op): Op {
    return plan.showsAlone || (otherPlan.showsAlone && !isRetraction(op)) ? plainOp(op) : op;
  }

  return take;
}

function plainOp(op: Op): Op {
  return isRetraction(op) ? DELETE : INSERT;
}
