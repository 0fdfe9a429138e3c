import type { DataStream } from '@millrace/api';
import { END_OF_TIME, NO_ROW, NO_SPLIT, type OperatorFactory, type StateSpec } from '@millrace/core';
import type { FinalRows } from '../plan/relation.ts';
import { INSERT, isRetraction, type Row } from '../values/row.ts';
import { Code, outputCode } from './code.ts';
import { type GenerateContext, keyedBy, operatorStep } from './rows.ts';

const COUNTS = 'counts';
const STATE: StateSpec = { kind: 'final rows', entries: { [COUNTS]: { scope: 'panes', kind: COUNTS, version: 1 } } };

/** Counts each different row, and emits it so many times at the end. */
export function generateFinalRows(node: FinalRows, sql: GenerateContext): DataStream<Row> {
  const rows = sql.rowsOf(node.inputs[0]);
  const upstream = keyedBy(rows, rows.fields, sql);
  const keyOf = upstream.keyOf!;
  const columns = new Map(rows.fields.map(({ id }, i) => [id, rows.fields.length === 1 ? 'key' : `key[${i}]`]));

  const create: OperatorFactory<Row, Row> = ({ flow, state }, output) => {
    const counts = state.panes<number>(COUNTS);
    const body = (): string => `return ${outputCode(INSERT, node.fields, columns)};`;
    const rowOf = new Code(sql).compileFunction<(key: unknown) => Row>('rowOf', 'key', body);

    function* finish(): Generator<void> {
      while (counts.paneFrom(0) === 0) {
        const { key, value } = counts.takeFrom(0);
        for (let times = 0; times < value; times++) {
          flow.split = NO_SPLIT;
          output.record(rowOf(key), NaN);
          if (--flow.budget < 0 && flow.mustPause()) yield;
        }
      }
      output.watermark(END_OF_TIME);
    }

    return {
      prefetch: (hashes) => counts.prefetch(hashes, 0),
      record(row) {
        const key = keyOf(row);
        const entry = counts.find(key, flow.keyHash, 0);
        if (entry === NO_ROW) return isRetraction(row.op) ? undefined : counts.insert(key, flow.keyHash, 0, 1);
        const count = counts.peek(entry) + (isRetraction(row.op) ? -1 : 1);
        if (count === 0) counts.remove(entry);
        else counts.write(entry, count);
      },
      watermark() {},
      finish: () => flow.drive(finish()),
    };
  };
  return upstream.add({ ...operatorStep('FinalRows', create, () => STATE), timestamps: 'none', goesByArrival: true });
}
