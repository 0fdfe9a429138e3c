// Adds up a batch's rows before the exchange, so that few keys, or none, do not send every row to one subtask. It
// holds nothing across a checkpoint, and stands aside while it finds too little to add up.

import { hashKey, NO_WATERMARK, type OperatorFactory, type StateSpec } from '@millrace/core';
import type { Accumulator } from '../../functions/aggregates/contract.ts';
import type { SqlContext } from '../../library.ts';
import type { Aggregate, WindowAggregate } from '../../plan/aggregates.ts';
import type { Field } from '../../plan/expression.ts';
import { propertiesOf } from '../../plan/properties.ts';
import { rowToExternal } from '../../values/external.ts';
import { isRetraction, type Row } from '../../values/row.ts';
import { Code, columnsOf, outputCode } from '../code.ts';
import { chained, operatorStep, type Rows } from '../rows.ts';
import { FURTHEST_ENTRY, furthestRestored } from '../window/furthest.ts';
import { type Grouped, GroupIndex } from './group-index.ts';
import { groupingOf, type PartialRow } from './grouping.ts';

/** It is judged after so many rows, and is of use if they made no more than this share of groups. */
const TRIAL_ROWS = 32_768;
const USEFUL_SHARE = 0.4;
const REST_ROWS = 32 * TRIAL_ROWS;

/** Of windows in event time: rows may be added up if the same windows have them. */
export interface Slices {
  readonly endAt: (timestamp: number) => number;
  /** The watermark that completes the slice with this end. */
  readonly deadlineOf: (end: number) => number;
}

interface Held extends Grouped {
  readonly row: Row;
  readonly timestamp: number;
  /** Undefined while `row` is the only one. */
  acc: Accumulator | undefined;
}

export function combined(rows: Rows, node: Aggregate | WindowAggregate, sql: SqlContext, slices?: Slices): Rows {
  // A sum of changes cannot tell which of them are about rows that state has forgotten. With no keys, none are.
  if (propertiesOf(node.inputs[0]).isUpdating && (node.kind !== 'aggregate' || node.keys.length > 0)) return rows;
  const { merge, grows, rounds } = groupingOf(node, sql).aggregates;
  // The digits of a DOUBLE would depend on where batches end. With no keys, that is the price of several subtasks.
  if (!merge || grows || (rounds && node.keys.length > 0)) return rows;
  const step = operatorStep('Combine', combiner(node, sql, slices));
  const state = (): StateSpec => ({ kind: 'combining', entries: FURTHEST_ENTRY, expires: true });
  return { ...rows, stream: chained(rows.stream, slices ? { ...step, state } : step) };
}

function combiner(node: Aggregate | WindowAggregate, sql: SqlContext, slices?: Slices): OperatorFactory<Row, Row> {
  const toExternal = rowToExternal(node.inputs[0].fields);
  return (context, output) => {
    const { flow } = context;
    const { keyOf, aggregates } = groupingOf(node, sql);
    if (aggregates.rounds && context.parallelism === 1) return { record: output.record };
    const { create, add, retract } = aggregates;
    const apply = (acc: Accumulator, row: Row): void => (isRetraction(row.op) ? retract!(acc, row) : add(acc, row));
    const [copy, withPartial] = rowMakers(node.inputs[0].fields, sql);
    const index = new GroupIndex<Held>();
    const trial = { rows: 0, groups: 0, resting: 0 };
    // A late row must arrive whole. Past `closed`, the windows downstream are sure to be open; `due` is for what is held.
    const time = { watermark: NO_WATERMARK, closed: NO_WATERMARK, due: Infinity };
    if (slices) time.closed = furthestRestored(context, () => time.watermark);

    /** Tells whether it took the row. */
    function hold(row: Row, timestamp: number, pane: number): boolean {
      const key = keyOf(row);
      const hash = hashKey(key);
      const held = index.find(key, hash, pane);
      trial.rows++;
      if (held === undefined) {
        if (slices) {
          const deadline = slices.deadlineOf(pane);
          if (!(deadline > time.closed)) return false;
          if (deadline < time.due) time.due = deadline;
        }
        index.add({ key, hash, pane, row: copy(row), timestamp, acc: undefined });
        return true;
      }
      if (held.acc === undefined) apply((held.acc = create()), held.row);
      apply(held.acc, row);
      return true;
    }

    function* release(): Generator<void> {
      trial.groups += index.size;
      if (trial.rows >= TRIAL_ROWS) {
        trial.resting = trial.groups > USEFUL_SHARE * trial.rows ? REST_ROWS : 0;
        trial.rows = trial.groups = 0;
      }
      time.due = Infinity;
      for (const { row, timestamp, acc } of index.takeAll()) {
        if (--flow.budget < 0 && flow.mustPause()) yield;
        output.record(acc === undefined ? row : withPartial(row, acc), timestamp);
      }
    }

    function afterRelease(action: () => void): void {
      flow.inOrder(() => {
        flow.drive(release());
        flow.inOrder(action);
      });
    }

    return {
      record(row, timestamp) {
        if (trial.resting > 0) {
          trial.resting--;
          return output.record(row, timestamp);
        }
        const pane = slices ? slices.endAt(timestamp) : 0;
        let isHeld;
        try {
          isHeld = hold(row, timestamp, pane);
        } catch (error) {
          return context.reject(error, toExternal(row));
        }
        if (!isHeld) output.record(row, timestamp);
        else if (index.isFull) flow.drive(release());
      },
      endBatch: () => flow.drive(release()),
      watermark(watermark) {
        time.watermark = watermark;
        if (watermark > time.closed) time.closed = watermark;
        if (watermark >= time.due || flow.isPaused) afterRelease(output.watermark.bind(undefined, watermark));
        else output.watermark(watermark);
      },
      idle(isIdle) {
        // Time goes on downstream without this subtask, which is never told how far.
        if (isIdle) time.closed = Infinity;
        afterRelease(() => output.idle(isIdle));
      },
    };
  };
}

/** Literals, since V8 gives each spread copy that gains a field a hidden class of its own. */
function rowMakers(
  fields: readonly Field[],
  sql: SqlContext,
): [(row: Row) => Row, (row: Row, partial: Accumulator) => PartialRow] {
  const copy = outputCode('row.op', fields, columnsOf(fields, 'row'));
  return new Code(sql).compile(`return [(row) => (${copy}), (row, partial) => ({ partial, ${copy.slice(1)})];`);
}
