import type { DataStream } from '@millrace/api';
import type { OperatorFactory } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import type { Lateral } from '../../plan/joins.ts';
import { rowToExternal } from '../../values/external.ts';
import type { Row } from '../../values/row.ts';
import { Code, columnsOf, outputCode } from '../code.ts';
import { nullColumns } from '../join/pairs.ts';
import { chained, type GenerateContext, operatorStep } from '../rows.ts';

export function generateLateral(node: Lateral, context: GenerateContext): DataStream<Row> {
  const { stream, fields } = context.rowsOf(node.inputs[0]);
  return chained(stream, operatorStep('Lateral', lateral(node, fields, context)));
}

/** A function's results are asked for only as fast as they can be taken. */
function lateral(node: Lateral, input: readonly Field[], context: SqlContext): OperatorFactory<Row, Row> {
  return ({ flow, reject }, output) => {
    const code = new Code(context);
    const fn = code.bind(context.library.tableFunctions.get(node.call.name)!.implement(node.call, context));
    const [emit, pace] = [code.bind(output.record), code.bind(flow)];
    const rejectRow = `catch (error) { return ${code.bind(reject)}(error, ${code.bind(rowToExternal(input))}(row)); }`;
    const ofRow = columnsOf(input, 'row');
    const columns = new Map([...ofRow, ...node.results.map(({ id }, i) => [id, `values[${i}]`] as const)]);
    if (node.ordinality) columns.set(node.ordinality.id, 'place');
    const alone = outputCode('row.op', node.fields, new Map([...nullColumns(node.fields), ...ofRow]));

    const emitRest = code.function(
      'emitRest',
      'row, timestamp, results, place, isAlone',
      () => `
      for (;;) {
        let result;
        try {
          const { done, value: values } = results.next();
          if (done) break;
          place++;
          if (${code.expression(node.condition, columns)} === true) result = ${outputCode('row.op', node.fields, columns)};
        } ${rejectRow}
        if (result !== undefined) {
          isAlone = false;
          ${emit}(result, timestamp);
        }
        if (--${pace}.budget < 0 && ${pace}.mustPause())
          return ${pace}.defer(emitRest.bind(undefined, row, timestamp, results, place, isAlone));
      }
      ${node.isOuter ? `if (isAlone) ${emit}(${alone}, timestamp);` : ''}`,
    );
    const record = code.function(
      'lateral',
      'row, timestamp',
      () => `
      let results;
      try {
        results = ${fn}(${node.call.args.map((arg) => code.expression(arg, ofRow)).join(', ')})[Symbol.iterator]();
      } ${rejectRow}
      emitRest(row, timestamp, results, 0, true);`,
    );
    return {
      record: code.compile(`${emitRest}\nreturn ${record}`),
      watermark: (watermark) => flow.inOrder(output.watermark.bind(undefined, watermark)),
      idle: (isIdle) => flow.inOrder(() => output.idle(isIdle)),
    };
  };
}
