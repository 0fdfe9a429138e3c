// A window function by itself: each row once for each of its windows.

import type { DataStream } from '@millrace/api';
import type { Operator, OperatorFactory } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import { boundsOf, knownWindow, type Window } from '../../plan/aggregates.ts';
import { showWindow } from '../../plan/explain.ts';
import { type KnownWindow, propertiesOf } from '../../plan/properties.ts';
import { INSERT, type Row } from '../../values/row.ts';
import { Code, columnsOf, outputCode } from '../code.ts';
import { chained, type GenerateContext, keyedBy, operatorStep, timedRows, timeReader } from '../rows.ts';
import { boundColumns } from './bounds.ts';
import { windowClock } from './clock.ts';
import { type RegularShape, startOf, stepOf } from './grid.ts';
import { onClock } from './on-clock.ts';
import { sessionStep } from './sessions.ts';

export function generateWindow(node: Window, context: GenerateContext): DataStream<Row> {
  const { shape, time } = node;
  const [input] = node.inputs;
  const window = knownWindow(node, propertiesOf(input));
  const rows = window.isProcessingTime ? context.rowsOf(input) : timedRows(input, time, context);
  const name = showWindow(shape);
  if (shape.kind !== 'SESSION')
    return chained(rows.stream, operatorStep(name, assigning(node, shape, window, context)));

  const keyed = keyedBy(rows, node.partitionBy, context);
  const code = new Code(context);
  const body = (): string => `return ${windowedRow(INSERT, node, window, code)};`;
  const rowOf = code.compileFunction<(row: Row, start: number, end: number) => Row>(
    'inWindow',
    'row, start, end',
    body,
  );
  const [timeOf, clock] = [timeReader(rows.fields, time, context), windowClock(window, context.settings)];
  const wallTimeOf = propertiesOf(input).isUpdating ? (row: Row): number => clock.wallTimeOf(timeOf(row)) : undefined;
  const step = sessionStep({ gap: shape.gap, keyOf: keyed.keyOf!, wallTimeOf }, ({ rows, start, end }) =>
    rows.map((row) => rowOf(row, start, end)),
  );
  return keyed.add({ ...onClock(step, { window, inputFields: rows.fields }, context), name });
}

function windowedRow(op: string | number, node: Window, window: KnownWindow, code: Code): string {
  const columns = [...columnsOf(node.inputs[0].fields, 'row'), ...boundColumns(boundsOf(node), window, code)];
  return outputCode(op, node.fields, new Map(columns));
}

function assigning(node: Window, shape: RegularShape, window: KnownWindow, sql: SqlContext): OperatorFactory<Row, Row> {
  return (context, output) => {
    const code = new Code(sql);
    const [size, step, offset, flow, emit] = [shape.size, stepOf(shape), shape.offset, context.flow, output.record].map(
      (value) => code.bind(value),
    );
    const latestStart = (length: string): string => `${code.bind(startOf)}(time, ${length}, ${offset})`;
    const { wallTimeOf } = windowClock(window, sql.settings);
    // A row's windows end one step apart, from the first end after its time up to `last`.
    const isCumulative = shape.kind === 'CUMULATE';
    const record = code.compile<Operator<Row>['record']>(`
      function emitFrom(row, timestamp, first, last) {
        for (let end = first; end <= last; end += ${step}) {
          if (end > first && --${flow}.budget < 0 && ${flow}.mustPause()) return defer(row, timestamp, end, last);
          const start = ${isCumulative ? 'last' : 'end'} - ${size};
          ${emit}(${windowedRow('row.op', node, window, code)}, timestamp);
        }
      }
      function defer(row, timestamp, end, last) {
        const own = { ...row };
        ${flow}.defer(() => emitFrom(own, timestamp, end, last));
      }
      return function assignWindows(row, timestamp) {
        const time = ${code.bind(wallTimeOf)}(${window.isProcessingTime ? `${flow}.now` : 'timestamp'});
        const last = ${latestStart(isCumulative ? size : step)} + ${size};
        emitFrom(row, timestamp, last - Math.floor((last - time - 1) / ${step}) * ${step}, last);
      };`);
    return {
      record,
      watermark: (watermark) => context.flow.inOrder(() => output.watermark(watermark)),
      idle: (isIdle) => context.flow.inOrder(() => output.idle(isIdle)),
    };
  };
}
