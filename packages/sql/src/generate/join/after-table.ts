// A table that ends is read whole before any row is joined to its latest versions. Otherwise the answer would depend on
// which of the two inputs is the quicker to start.

import { appendTo, ENDED_INPUTS_ENTRY, EndedInputs, internalEntry } from '@millrace/api';
import { type KeySelector, NO_SPLIT, NO_WATERMARK, type Operator, type OperatorContext } from '@millrace/core';
import type { Output } from '@millrace/core';
import { RIGHT } from '../../plan/joins.ts';
import type { Row } from '../../values/row.ts';

const EARLY = '#early rows';
export const AFTER_TABLE_ENTRIES = { [EARLY]: internalEntry('panes'), ...ENDED_INPUTS_ENTRY };

/** `join`, with its left rows and its watermarks held until its right input has ended. */
export function afterTable(
  join: Operator<Row>,
  keyOf: KeySelector,
  context: OperatorContext,
  output: Output<Row>,
): Operator<Row> {
  const { flow, state, batch } = context;
  // Batch mode reads the right input first by itself.
  if (batch) return join;
  const ended = new EndedInputs(context);
  /** By the time of their arrival. */
  const early = state.panes<(readonly [Row, number])[]>(EARLY);
  const held = { watermark: NO_WATERMARK };

  function* release(): Generator<void> {
    for (let pane; (pane = early.paneFrom(-Infinity)) < Infinity; early.dropPane(pane)) {
      for (const { hash, value } of early.entriesOf(pane)) {
        for (const [row, timestamp] of value) {
          flow.split = NO_SPLIT;
          flow.keyHash = hash;
          join.record(row, timestamp);
          if (--flow.budget < 0 && flow.mustPause()) yield;
        }
      }
    }
    if (held.watermark > NO_WATERMARK) output.watermark(held.watermark);
  }

  return {
    ...join,
    record(row, timestamp) {
      if (ended.has(RIGHT)) join.record(row, timestamp);
      else appendTo(early, keyOf(row), flow.keyHash, flow.now, [row, timestamp]);
    },
    watermark(watermark) {
      if (ended.has(RIGHT)) output.watermark(watermark);
      else held.watermark = watermark;
    },
    // Rows that wait here must go on holding back the time of what follows.
    idle: (isIdle) => output.idle(isIdle && ended.has(RIGHT)),
    laneEnded(lane) {
      const hadEnded = ended.has(RIGHT);
      ended.laneEnded(lane);
      if (!hadEnded && ended.has(RIGHT)) flow.drive(release());
    },
  };
}
