import {
  type DataStream,
  libraryWindowStep,
  type NewStep,
  session,
  sliding,
  tumbling,
  type Window,
} from '@millrace/api';
import type { Accumulator } from '../../functions/aggregates/contract.ts';
import type { SqlContext } from '../../library.ts';
import type { WindowAggregate } from '../../plan/aggregates.ts';
import { showWindow } from '../../plan/explain.ts';
import { propertiesOf } from '../../plan/properties.ts';
import { INSERT, type Row } from '../../values/row.ts';
import { combined, type Slices } from '../aggregate/combiner.ts';
import { type Grouping, groupingOf } from '../aggregate/grouping.ts';
import { Code, outputCode } from '../code.ts';
import { type GenerateContext, keyedBy, type Rows, timedRows, timeReader } from '../rows.ts';
import { boundColumns } from './bounds.ts';
import { windowClock } from './clock.ts';
import { cumulateStep, type WindowRow } from './cumulate.ts';
import { sliceOf, startOf, stepOf } from './grid.ts';
import { onClock } from './on-clock.ts';
import { sessionStep } from './sessions.ts';

export function generateWindowAggregate(node: WindowAggregate, context: GenerateContext): DataStream<Row> {
  const { window, by } = node;
  const [input] = node.inputs;
  const rows = by.kind === 'time' ? timedRows(input, by.column, context) : context.rowsOf(input);
  const endOf = by.kind === 'end' ? timeReader(rows.fields, by.column, context) : undefined;
  const clocking = { window, inputFields: rows.fields, wallTimeOf: endOf && ((row: Row): number => endOf(row) - 1) };
  const step = onClock(stepFor(node, groupingOf(node, context), context), clocking, context);
  return keyedBy(inSlices(rows, node, context), node.keys, context).add({
    ...step,
    name: `${showWindow(window.shape)} aggregate`,
  });
}

function inSlices(rows: Rows, node: WindowAggregate, sql: SqlContext): Rows {
  const { shape } = node.window;
  if (shape.kind === 'SESSION' || node.by.kind === 'end') return rows;
  if (node.by.kind === 'clock') return combined(rows, node, sql);
  const { wallTimeOf, deadlineOf } = windowClock(node.window, sql.settings);
  const slice = sliceOf(shape);
  const slices: Slices = {
    endAt: (timestamp) => startOf(wallTimeOf(timestamp), slice, shape.offset) + slice,
    deadlineOf,
  };
  return combined(rows, node, sql, slices);
}

function stepFor(node: WindowAggregate, grouping: Grouping, sql: SqlContext): NewStep {
  const { window, by } = node;
  const { shape } = window;
  const rowOf = windowRow(node, grouping, sql);
  if (by.kind !== 'end' && shape.kind === 'CUMULATE') return cumulateStep(shape, grouping, rowOf);
  const [input] = node.inputs;
  const { keyOf, apply, aggregates } = grouping;

  if (by.kind === 'time' && shape.kind === 'SESSION' && propertiesOf(input).isUpdating) {
    const [timeOf, clock] = [timeReader(input.fields, by.column, sql), windowClock(window, sql.settings)];
    const options = { gap: shape.gap, keyOf, wallTimeOf: (row: Row): number => clock.wallTimeOf(timeOf(row)) };
    return sessionStep(options, ({ key, start, end, rows }) => {
      const acc = aggregates.create();
      for (const row of rows) apply(acc, row);
      return [rowOf(key, acc, start, end)];
    });
  }

  // Rows that have their window wait in a pane of their own for its last moment.
  const assigner =
    by.kind === 'end'
      ? tumbling(1)
      : shape.kind === 'SESSION'
        ? session(shape.gap)
        : sliding(shape.size, stepOf(shape), { offset: shape.offset % stepOf(shape) });
  const finish = (acc: unknown, { key, start, end }: Window<unknown>): Row | undefined =>
    rowOf(key, acc as Accumulator, start, end);
  return libraryWindowStep(assigner, keyOf, aggregationOf(grouping, sql), finish);
}

function aggregationOf({ apply, aggregates }: Grouping, sql: SqlContext): Parameters<typeof libraryWindowStep>[2] {
  const code = new Code(sql);
  const { create, merge, grows } = aggregates;
  return code.compile(`
    const add = (acc, row) => (${code.bind(apply)}(acc, row), acc);
    return {
      kind: 'aggregates', code: '', isBuiltIn: ${!grows}, add,
      first: (row) => add(${code.bind(create)}(), row),
      merge: ${merge ? `(acc, other) => (${code.bind(merge)}(acc, other), acc)` : 'undefined'},
    };`);
}

function windowRow({ fields, bounds, window }: WindowAggregate, grouping: Grouping, sql: SqlContext): WindowRow {
  const code = new Code(sql);
  const { faultOf } = grouping.aggregates;
  function requireSound(acc: Accumulator): void {
    const fault = faultOf!(acc);
    if (fault !== undefined) throw new RangeError(fault);
  }
  const columns = new Map([...grouping.columnsIn(code), ...boundColumns(bounds, window, code)]);
  return code.compile(`return function windowRow(key, acc, start, end, pages) {
    if (${code.bind(grouping.isEmpty)}(acc)) return undefined;
    ${faultOf ? `${code.bind(requireSound)}(acc);` : ''}
    return ${outputCode(INSERT, fields, columns)};
  };`);
}
