// The latest row of each key, for what a log does not tell: the rows of a truncated table, and values that it leaves out.

import { type NewStep, viewable } from '@millrace/api';
import { lostTrack } from '@millrace/connectors/change-capture';
import { hashKey, keysEqual, NO_ROW, type OperatorFactory } from '@millrace/core';
import { type GenerateContext, operatorStep } from '../../generate/rows.ts';
import { sameness } from '../../generate/upserts/pairs.ts';
import type { Scan } from '../../plan/relation.ts';
import { DELETE, type Row, UPDATE_AFTER, UPDATE_BEFORE } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { metadataSlots } from '../reading.ts';
import type { KeyedChange } from './row-changes.ts';
import { METADATA } from './settings.ts';

const ROWS = 'rows';
/** All rows are in one pane, from which they can be taken one by one. */
const PANE = 0;
const STATE = viewable({ kind: 'captured rows', entries: { [ROWS]: { scope: 'panes', kind: ROWS, version: 1 } } });

/** It runs in the source's one subtask, which has every key. */
export function keptRowsStep(scan: Scan, context: GenerateContext): NewStep {
  const members = scan.fields.map((_, position) => `c${position}` as const);
  const metadata = metadataSlots(scan, METADATA, context).map(({ position }) => members[position]);

  const create: OperatorFactory<KeyedChange, Row> = ({ flow, state }, { record: emit }) => {
    const rows = state.panes<Row>(ROWS);
    const areSame = sameness(scan.fields, scan.fields, context);

    function take(key: Value): Row | undefined {
      const at = rows.find(key, hashKey(key), PANE);
      if (at === NO_ROW) return undefined;
      const row = rows.read(at);
      rows.remove(at);
      return row;
    }

    function retract(row: Row, op: Row['op'], cause: Row, timestamp: number): void {
      for (const member of metadata) row[member] = cause[member];
      row.op = op;
      emit(row, timestamp);
    }

    function* truncate(cause: Row, timestamp: number): Generator<void> {
      while (rows.paneFrom(PANE) === PANE) {
        if (--flow.budget < 0 && flow.mustPause()) yield;
        retract(rows.takeFrom(PANE).value, DELETE, cause, timestamp);
      }
    }

    /** Goes to an earlier row and back, which takes from a sink whatever a run that crashed had made of that row. */
    function revisit(key: Value, earlier: Row, timestamp: number): void {
      const at = rows.find(key, hashKey(key), PANE);
      const kept = at === NO_ROW ? undefined : rows.read(at);
      const update = (from: Row, to: Row): Row[] => [
        { ...from, op: UPDATE_BEFORE },
        { ...to, op: UPDATE_AFTER },
      ];
      const changes: Row[] = kept
        ? [...update(kept, earlier), ...update(earlier, kept)]
        : [earlier, { ...earlier, op: DELETE }];
      for (const change of changes) flow.inOrder(() => emit(change, timestamp));
    }

    return {
      record({ oldKey, newKey, before, after, isOvertaken }, timestamp) {
        if (isOvertaken) return revisit(newKey, after!, timestamp);
        if (oldKey === null && newKey === null) return flow.drive(truncate(before!, timestamp));
        const old = oldKey === null ? undefined : take(oldKey);
        if (!after) return old && retract(old, DELETE, before!, timestamp);
        for (const member of members) {
          if (after[member] !== undefined) continue;
          if (!old) throw lostTrack(neverSeen(scan));
          after[member] = old[member];
        }
        const isUpdate = keysEqual(oldKey, newKey);
        // Its delete was not logged, as with a cascade that is ignored.
        const stale = isUpdate ? undefined : take(newKey);
        rows.insert(newKey, hashKey(newKey), PANE, after);
        if (!old && !stale) return emit(after, timestamp);
        // With a time to live, what follows must hear of the key again, or its own state expires.
        if (isUpdate && context.settings.stateTtl === 0 && areSame(old!, after)) return;
        if (stale) retract(stale, DELETE, after, timestamp);
        if (old) flow.inOrder(() => retract(old, isUpdate ? UPDATE_BEFORE : DELETE, before!, timestamp));
        if (isUpdate) after.op = UPDATE_AFTER;
        flow.inOrder(() => emit(after, timestamp));
      },
    };
  };
  return operatorStep('KeepRows', create as OperatorFactory<unknown, Row>, () => STATE);
}

function neverSeen({ table }: Scan): string {
  return `The log left a large value out of an update of ${table.name}, whose old row the job does not have. With REPLICA IDENTITY FULL, none is left out`;
}
